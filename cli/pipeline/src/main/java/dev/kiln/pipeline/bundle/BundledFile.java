package dev.kiln.pipeline.bundle;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.compact.KilnFile;
import dev.kiln.compact.KilnWriter;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A file's content, and the other files that it names. */
final class BundledFile {
    private final Source source;
    private final @Nullable KilnFile kiln;
    private final List<ReferenceSyntax.Reference> references;
    private final boolean premultiplied;

    /** Throws an {@link AssetException} if it is a kind of file that names others, and is damaged. */
    BundledFile(Source source) {
        this.source = source;
        kiln = KilnFile.recognizes(source) ? KilnFile.of(source) : null;
        Optional<ReferenceSyntax> syntax = kiln == null ? ReferenceSyntax.of(source) : Optional.empty();
        references = syntax.map(it -> it.findIn(source)).orElse(List.of());
        if (references.isEmpty() && syntax.isPresent() && syntax.get() != ReferenceSyntax.CSS) {
            throw new AssetException(
                    Rule.PAGE_MISSING,
                    source.location(),
                    "Kiln finds no name of an image in this atlas or font",
                    "Save it as UTF-8 text with its image's name, or write it anew with \"kiln pack\".");
        }
        premultiplied = syntax.equals(Optional.of(ReferenceSyntax.JSON_ATLAS))
                && Json.of(source).get("meta").get("premultipliedAlpha").asBoolean(false);
    }

    /** Whether it is a sprite sheet whose loader has to be told that its page is premultiplied. */
    boolean isPremultiplied() {
        return premultiplied;
    }

    /** Absolute paths. */
    List<Path> namedFiles() {
        List<String> names = kiln == null || kiln.embedsImages()
                ? references.stream().map(ReferenceSyntax.Reference::name).toList()
                : kiln.atlas().pages().stream().map(Page::file).toList();
        return names.stream().map(this::resolve).distinct().toList();
    }

    private Path resolve(String name) {
        return FileNames.absolute(FileNames.resolve(FileNames.folder(source.file()), name, source.location()));
    }

    /** The content, with a tag before the extension of each name in it. {@code tags} gives it by absolute path. */
    byte[] withTags(Function<Path, String> tags) {
        if (namedFiles().stream().map(tags).allMatch(String::isEmpty)) {
            return source.bytes();
        }
        if (kiln != null) {
            Atlas atlas = kiln.atlas();
            List<Page> pages = atlas.pages().stream()
                    .map(page -> page.withFile(tagged(page.file(), tags.apply(resolve(page.file())))))
                    .toList();
            return KilnWriter.write(
                    source.file(), kiln.rig(), new Atlas(pages, atlas.regions(), atlas.animations()), List.of());
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int copied = 0;
        for (ReferenceSyntax.Reference reference : references) {
            int at = reference.end() - extensionOf(reference.name()).getBytes(StandardCharsets.UTF_8).length;
            bytes.write(source.bytes(), copied, at - copied);
            bytes.writeBytes(tags.apply(resolve(reference.name())).getBytes(StandardCharsets.UTF_8));
            copied = at;
        }
        bytes.write(source.bytes(), copied, source.bytes().length - copied);
        return bytes.toByteArray();
    }

    /** A path with forward slashes, with a tag before its extension. */
    static String tagged(String path, String tag) {
        String extension = extensionOf(path);
        return path.substring(0, path.length() - extension.length()) + tag + extension;
    }

    /** With its dot, and both parts of one such as {@code .atlas.txt}. */
    static String extensionOf(String path) {
        String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        return name.substring(FileNames.baseName(Path.of(name)).length());
    }
}
