package dev.kiln.compact;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.image.ImageSource;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.io.Inputs;
import dev.kiln.io.Source;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * A {@code .kiln} file. Opening it checks the header and the chunk table; each other part is checked and decoded only
 * when it is asked for. Every fault is an {@link AssetException}. Safe to share between threads.
 */
public final class KilnFile {
    private final Path file;
    private final List<Chunk> chunks;

    /** Gives the file's bytes from the start, as far as a given length at least if it is that long. */
    private final IntFunction<Source> reader;

    private KilnFile(Path file, IntFunction<Source> reader) {
        this.file = file;
        this.reader = reader;
        this.chunks = List.copyOf(
                Container.readTable(reader.apply(Container.tableEnd(reader.apply(Container.HEADER_BYTES)))));
        for (Chunk chunk : chunks) {
            if (chunk.required() && !chunk.isKnown()) {
                String problem = "chunk " + chunk.tag() + " is required, and this Kiln does not know it";
                throw new AssetException(Rule.FEATURE_UNSUPPORTED, where(chunk), problem, Container.NEWER);
            }
        }
    }

    /** Opens a file on disk. Embedded images are not read until their pixels are wanted. */
    public static KilnFile open(Path file) {
        Inputs inputs = new Inputs();
        return new KilnFile(file, length -> inputs.readHead(file, length));
    }

    /** Opens a whole file that is in memory, and checks its length. */
    public static KilnFile of(Source source) {
        KilnFile opened = new KilnFile(source.file(), length -> source);
        int end = Container.tableEnd(source);
        for (Chunk chunk : opened.chunks) {
            end = chunk.end();
            Container.requireLength(source, end, "chunk " + chunk.tag());
        }
        if (source.bytes().length > end) {
            String problem =
                    "the last chunk is followed by " + Decimals.count(source.bytes().length - end, "more byte");
            throw Container.fault(source, Rule.CHUNK_INVALID, end, problem, Container.DAMAGED);
        }
        return opened;
    }

    /** Whether content starts as a {@code .kiln} does. */
    @Internal
    public static boolean recognizes(Source head) {
        // The high byte of the version tells it from text that starts with the same word.
        return head.hasSignature(0, Container.MAGIC) && head.hasSignature(Container.MAGIC.length() + 1, "\0");
    }

    /** The chunk table, in the file's order. */
    @Internal
    public List<Chunk> chunks() {
        return chunks;
    }

    /** The names and counts of what the rig has, read without decoding it. */
    public KilnContents contents() {
        return decode(only(Chunk.CONTENTS), coder -> ContentsCodec.code(coder, ContentsCodec.BLANK));
    }

    /** Decodes the rig anew, and checks that it is safe to pose. */
    public Rig rig() {
        KilnContents contents = contents();
        Rig rig = decode(only(Chunk.RIG), coder -> RigCodec.code(coder, contents, RigCodec.BLANK));
        requireSound(rig, file);
        return rig;
    }

    /** Decodes the atlas anew. It is {@link Atlas#EMPTY} if the file was written without textures. */
    public Atlas atlas() {
        return all(Chunk.ATLAS).isEmpty()
                ? Atlas.EMPTY
                : decode(only(Chunk.ATLAS), coder -> AtlasCodec.code(coder, Atlas.EMPTY));
    }

    /** Whether the pages' images are inside the file. If not, each page names a file beside it. */
    public boolean embedsImages() {
        return !all(Chunk.PAGE).isEmpty();
    }

    /** The atlas with its pages' images, which are read when they are first decoded. */
    public Textures textures() {
        return textures(new Inputs());
    }

    /** As {@link #textures()}, reading the pages that are not embedded through {@code inputs}. */
    @Internal
    public Textures textures(Inputs inputs) {
        Atlas atlas = atlas();
        List<Chunk> embedded = all(Chunk.PAGE);
        if (!embedded.isEmpty() && embedded.size() != atlas.pages().size()) {
            String problem = "the file embeds " + Decimals.count(embedded.size(), "image") + " for "
                    + Decimals.count(atlas.pages().size(), "page");
            throw new AssetException(Rule.CHUNK_INVALID, where(embedded.get(0)), problem, Container.DAMAGED);
        }
        List<ImageSource> images = new ArrayList<>();
        for (Page page : atlas.pages()) {
            if (embedded.isEmpty()) {
                Path image = FileNames.resolveInside(FileNames.folder(file), page.file(), Location.of(file));
                images.add(ImageSource.onDisk(inputs.locate(image), inputs));
            } else {
                Chunk chunk = embedded.get(images.size());
                images.add(ImageSource.within(
                        file, () -> Arrays.copyOfRange(checked(chunk), chunk.offset(), chunk.end())));
            }
        }
        return new Textures(atlas, images, new Places(file));
    }

    /**
     * Checks every chunk against its checksum, and warns of each that is skipped as unknown.
     *
     * @param imagesNeeded if not, a damaged embedded image is only a warning
     */
    @Internal
    public void check(Diagnostics diagnostics, boolean imagesNeeded) {
        for (Chunk chunk : chunks) {
            try {
                checked(chunk);
            } catch (AssetException e) {
                boolean harmless = !imagesNeeded && chunk.tag().equals(Chunk.PAGE);
                diagnostics.add(e.diagnostic().withSeverity(harmless ? Severity.WARNING : Severity.ERROR));
            }
            if (!chunk.isKnown()) {
                String problem = "the optional chunk " + chunk.tag() + " is unknown to this Kiln, and was skipped";
                diagnostics.add(Rule.CHUNK_UNKNOWN, where(chunk), problem, "");
            }
        }
    }

    /** Throws the first fault that {@link RigIntegrity} finds. */
    static void requireSound(Rig rig, Path file) {
        Diagnostics faults = new Diagnostics();
        if (!RigIntegrity.check(rig, new Places(file), faults)) {
            throw new AssetException(faults.list().get(0));
        }
    }

    private <T> T decode(Chunk chunk, Function<Coder, T> codec) {
        Decoder decoder = new Decoder(checked(chunk), chunk.offset(), chunk.size(), where(chunk));
        T value = codec.apply(decoder);
        decoder.finish();
        return value;
    }

    /** The file's bytes as far as the end of a chunk that is intact. */
    private byte[] checked(Chunk chunk) {
        Source source = reader.apply(chunk.end());
        Container.check(source, chunk);
        return source.bytes();
    }

    private List<Chunk> all(String tag) {
        return chunks.stream().filter(chunk -> chunk.tag().equals(tag)).toList();
    }

    private Chunk only(String tag) {
        List<Chunk> found = all(tag);
        if (found.size() != 1) {
            throw new AssetException(
                    Rule.CHUNK_INVALID,
                    Location.atByte(file, Container.HEADER_BYTES),
                    "the file has " + found.size() + " " + tag + " chunks, and must have one",
                    Container.DAMAGED);
        }
        return found.get(0);
    }

    private Location where(Chunk chunk) {
        return Location.atByte(file, chunk.offset());
    }
}
