package dev.kiln.flax.container;

import dev.kiln.Internal;
import dev.kiln.flax.container.FlaxContainer.Header;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;

/**
 * Writes a {@link FlaxContainer} in the editor's order: tables, headers, then chunks, with no gaps. Nothing is
 * compressed.
 */
@Internal
public final class ContainerWriter {
    private ContainerWriter() {}

    public static byte[] write(FlaxContainer container) {
        int version = container.storageVersion();
        List<ByteSlice> headers =
                container.assets().stream().map(it -> header(it, version)).toList();
        List<ByteSlice> bodies = container.chunks().stream()
                .map(it -> Objects.requireNonNull(it.data()))
                .toList();

        FlaxOutput tables = new FlaxOutput();
        tables.bytes(ByteSlice.ofText(FlaxContainer.MAGIC)).i32(version).bytes(container.keyBlock());
        int entryBytes = 20 + 2 * FlaxContainer.typeNameUnits(version);
        int rowBytes = version >= 8 ? 12 : 8;
        int offset = tables.size() + 4 + entryBytes * headers.size() + 4 + rowBytes * bodies.size();
        tables.i32(headers.size());
        for (int i = 0; i < headers.size(); i++) {
            identity(container.assets().get(i), version, tables).i32(offset);
            offset += headers.get(i).size();
        }
        tables.i32(bodies.size());
        for (int i = 0; i < bodies.size(); i++) {
            tables.i32(offset).i32(bodies.get(i).size());
            if (version >= 8) {
                tables.i32(container.chunks().get(i).flags());
            }
            offset += bodies.get(i).size();
        }

        ByteBuffer file = ByteBuffer.allocate(offset).put(tables.toBytes().buffer());
        headers.forEach(header -> file.put(header.buffer()));
        bodies.forEach(body -> file.put(body.buffer()));
        return file.array();
    }

    private static FlaxOutput identity(Header header, int storageVersion, FlaxOutput out) {
        int padding =
                FlaxContainer.typeNameUnits(storageVersion) - header.typeName().length();
        return out.guid(header.id()).units16(header.typeName(), TextMask.PLAIN).zeros(2 * padding);
    }

    private static ByteSlice header(Header header, int storageVersion) {
        FlaxOutput out = identity(header, storageVersion, new FlaxOutput()).i32(header.version());
        header.slots().stream().forEach(out::i32);
        out.blob(header.customData()).i32(header.hash()).blob(header.metadata());
        if (storageVersion >= 9) {
            out.list(header.dependencies(), it -> out.guid(it.id()).i64(it.time()));
        }
        return out.toBytes();
    }
}
