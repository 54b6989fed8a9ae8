package dev.kiln.compact;

import dev.kiln.atlas.Atlas;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Rig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Writes {@code .kiln} files. The same input always gives the same bytes. */
public final class KilnWriter {
    private KilnWriter() {}

    /**
     * A file that holds exactly this rig and atlas; it is decoded again to make sure. Throws an {@link AssetException}
     * if the rig is unsound or too large.
     *
     * @param source the file to name in a diagnostic
     * @param atlas {@link Atlas#EMPTY} for none
     * @param images the image file of each page, to embed them; empty if the pages are files beside this one
     */
    public static byte[] write(Path source, Rig rig, Atlas atlas, List<byte[]> images) {
        if (!images.isEmpty() && images.size() != atlas.pages().size()) {
            throw new IllegalArgumentException(
                    images.size() + " images for " + atlas.pages().size() + " pages");
        }
        KilnFile.requireSound(rig, source);
        KilnContents contents = KilnContents.of(rig);
        List<KilnContainer.Part> parts = new ArrayList<>();
        parts.add(new KilnContainer.Part(Chunk.CONTENTS, true, encode(source, it -> ContentsCodec.code(it, contents))));
        parts.add(new KilnContainer.Part(Chunk.RIG, true, encode(source, it -> RigCodec.code(it, contents, rig))));
        if (!atlas.equals(Atlas.EMPTY)) {
            parts.add(new KilnContainer.Part(Chunk.ATLAS, false, encode(source, it -> AtlasCodec.code(it, atlas))));
        }
        images.forEach(image -> parts.add(new KilnContainer.Part(Chunk.PAGE, false, image)));
        Limit.COUNT.check(parts.size(), Location.of(source));
        Limit.FILE_BYTES.check(
                parts.stream().mapToLong(part -> part.data().length + 32L).sum(), Location.of(source));
        boolean early = rig.behaviours().stream().anyMatch(it -> it.compareTo(Behaviour.SCALE_NEVER_SKEWS) >= 0);
        byte[] bytes = KilnContainer.write(parts, early ? 2 : 1);
        KilnFile written = KilnFile.of(new Source(source, bytes));
        if (!written.rig().equals(rig) || !written.atlas().equals(atlas)) {
            throw new IllegalStateException("The .kiln of " + source + " does not decode to what was written");
        }
        return bytes;
    }

    private static byte[] encode(Path source, Consumer<Coder> codec) {
        Encoder encoder = new Encoder(Location.of(source));
        codec.accept(encoder);
        return encoder.finish();
    }
}
