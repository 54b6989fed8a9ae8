package dev.kiln.compact;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileBytes;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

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
        this.chunks = List.copyOf(KilnContainer.readTable(
                reader.apply(KilnContainer.tableEnd(reader.apply(KilnContainer.HEADER_BYTES)))));
        for (Chunk chunk : chunks) {
            if (chunk.required() && !chunk.isKnown()) {
                String problem = "chunk " + chunk.tag() + " is required, and this Kiln does not know it";
                throw new AssetException(Rule.FEATURE_UNSUPPORTED, where(chunk), problem, KilnContainer.NEWER);
            }
        }
    }

    /** Opens a file on disk. Embedded images are not read until their pixels are wanted. */
    public static KilnFile open(Path file) {
        return new KilnFile(file, length -> FileBytes.readHead(file, file, length));
    }

    /** Opens a whole file that is in memory, and checks its length. */
    public static KilnFile of(Source source) {
        KilnFile opened = new KilnFile(source.file(), length -> source);
        int end = KilnContainer.tableEnd(source);
        for (Chunk chunk : opened.chunks) {
            end = chunk.end();
            KilnContainer.requireLength(source, end, "chunk " + chunk.tag());
        }
        if (source.bytes().length > end) {
            String problem =
                    "the last chunk is followed by " + Decimals.count(source.bytes().length - end, "more byte");
            throw KilnContainer.fault(source, Rule.CHUNK_INVALID, end, problem, KilnContainer.DAMAGED);
        }
        return opened;
    }

    /** Whether content starts as a {@code .kiln} does. */
    @Internal
    public static boolean recognizes(Source head) {
        // The high byte of the version tells it from text that starts with the same word.
        return head.hasSignature(0, KilnContainer.MAGIC) && head.hasSignature(KilnContainer.MAGIC.length() + 1, "\0");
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

    /** The bytes of a page's image file, embedded or beside this file, for the game's own image decoder. */
    public byte[] pageImage(int page) {
        Atlas atlas = atlas();
        if (embedsImages()) {
            return embeddedImages(atlas).get(page).get();
        }
        Path image = pagePath(atlas.pages().get(page));
        return FileBytes.read(image, image).bytes();
    }

    /** Where a page's image lies if it is not embedded. */
    public Path pagePath(Page page) {
        return FileNames.resolveInside(FileNames.folder(file), page.file(), Location.of(file));
    }

    /** The path that this file was opened with. */
    public Path path() {
        return file;
    }

    /** A reader for the image of each of the atlas's pages; empty if they are not embedded. */
    @Internal
    public List<Supplier<byte[]>> embeddedImages(Atlas atlas) {
        List<Chunk> embedded = all(Chunk.PAGE);
        if (!embedded.isEmpty() && embedded.size() != atlas.pages().size()) {
            String problem = "the file embeds " + Decimals.count(embedded.size(), "image") + " for "
                    + Decimals.count(atlas.pages().size(), "page");
            throw new AssetException(Rule.CHUNK_INVALID, where(embedded.get(0)), problem, KilnContainer.DAMAGED);
        }
        return embedded.stream()
                .<Supplier<byte[]>>map(chunk -> () -> Arrays.copyOfRange(checked(chunk), chunk.offset(), chunk.end()))
                .toList();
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

    /** The file's bytes as far as the chunk's end. Throws if the chunk is damaged. */
    private byte[] checked(Chunk chunk) {
        Source source = reader.apply(chunk.end());
        KilnContainer.check(source, chunk);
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
                    Location.atByte(file, KilnContainer.HEADER_BYTES),
                    "the file has " + found.size() + " " + tag + " chunks, and must have one",
                    KilnContainer.DAMAGED);
        }
        return found.get(0);
    }

    private Location where(Chunk chunk) {
        return Location.atByte(file, chunk.offset());
    }
}
