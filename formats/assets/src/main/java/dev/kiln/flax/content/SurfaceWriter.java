package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.FlaxOutput;
import dev.kiln.flax.container.TextMask;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a {@link Surface}. */
@Internal
public final class SurfaceWriter {
    private static final int META_NODE_PLACE = 11;

    /** Nodes stand in a row in the editor, each this far to the left of the one that it feeds. */
    private static final float NODE_SPACING = 400;

    private SurfaceWriter() {}

    public static ByteSlice write(Surface surface) {
        FlaxOutput out = new FlaxOutput().i32(Surface.MAGIC).i32(Surface.VERSION);
        out.i32(surface.nodes().size()).i32(surface.parameters().size());
        for (Surface.Node node : surface.nodes()) {
            out.i32(node.id()).u16(node.kind().type()).u16(node.kind().group());
        }
        for (Surface.Parameter parameter : surface.parameters()) {
            GraphValue.writeType(parameter.type(), out).guid(parameter.id());
            out.text16(parameter.name(), TextMask.PARAMETER).bool(parameter.isPublic());
            parameter.value().write(out);
            out.i32(0);
        }
        float x = NODE_SPACING;
        for (Surface.Node node : surface.nodes()) {
            out.list(node.values(), value -> value.write(out)).u16(node.boxes().size());
            node.boxes().forEach(box -> writeBox(box, out));
            out.i32(1)
                    .i32(META_NODE_PLACE)
                    .i64(0)
                    .blob(new FlaxOutput().floats(x, 0).i32(0).toBytes());
            x -= NODE_SPACING;
        }
        return out.i32(0).u8(SurfaceReader.END_MARK).toBytes();
    }

    private static void writeBox(Surface.Box box, FlaxOutput out) {
        GraphValue.writeType(box.type(), out.u8(box.id())).u16(box.links().size());
        box.links().forEach(link -> out.i32(link.node()).u8(link.box()));
    }

    /** Boxes numbered from 0 with the given types, and the links of those that have any. */
    static List<Surface.Box> boxes(Map<Integer, Surface.Link> links, int... types) {
        return IntStream.range(0, types.length)
                .mapToObj(id -> new Surface.Box(
                        id, types[id], Stream.ofNullable(links.get(id)).toList()))
                .toList();
    }
}
