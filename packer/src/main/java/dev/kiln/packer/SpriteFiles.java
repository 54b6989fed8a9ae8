package dev.kiln.packer;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.io.Inputs;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the images in folders. */
@Internal
public final class SpriteFiles {
    private static final Set<String> UNREAD_PICTURES =
            Set.of("svg", "avif", "heic", "jxl", "exr", "dds", "ktx", "ktx2", "pvr", "ase", "aseprite");

    private SpriteFiles() {}

    /**
     * A sprite for each image below the folders, named by its path there, and for each file that is named itself.
     *
     * @param alpha what the files hold
     * @param output the atlas about to be written, whose pages from an earlier run are left out
     */
    public static List<Sprite> find(
            List<Path> paths, AlphaMode alpha, AtlasFiles output, Inputs inputs, Diagnostics diagnostics) {
        Map<Path, Sprite> sprites = new LinkedHashMap<>();
        for (Path path : paths) {
            if (!inputs.isFolder(path)) {
                sprites.putIfAbsent(FileNames.absolute(path), sprite(path, FileNames.name(path), alpha, inputs));
                continue;
            }
            for (Path file : diagnostics.attempt(() -> inputs.walk(path)).orElse(List.of())) {
                if (Images.hasImageExtension(FileNames.name(file)) && !output.isEarlierPage(file)) {
                    sprites.putIfAbsent(
                            FileNames.absolute(file), sprite(file, FileNames.relative(path, file), alpha, inputs));
                } else if (UNREAD_PICTURES.contains(FileNames.extension(file))) {
                    diagnostics.add(new Diagnostic(
                            Rule.FORMAT_UNSUPPORTED,
                            Severity.WARNING,
                            Location.of(file),
                            "Kiln does not read this kind of picture, so it is not packed",
                            "Export it as PNG."));
                }
            }
        }
        if (sprites.isEmpty() && !diagnostics.hasErrors()) {
            diagnostics.add(
                    Rule.NO_INPUTS,
                    Location.of(paths.get(0)),
                    "there are no images to pack",
                    "Kiln packs PNG, JPEG, WebP, PSD, TIFF, BMP, GIF and TGA files.");
        }
        return List.copyOf(sprites.values());
    }

    private static Sprite sprite(Path file, String relative, AlphaMode alpha, Inputs inputs) {
        String name = Images.withoutImageExtension(relative);
        String extension = relative.substring(name.length());
        boolean guides = name.endsWith(".9") && extension.equalsIgnoreCase(".png");
        return new Sprite(
                guides ? name.substring(0, name.length() - 2) : name,
                extension,
                file,
                () -> Images.decode(inputs.read(file)).declared(alpha),
                guides,
                null);
    }
}
