package dev.kiln.packer;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlases;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.CroppedPixels;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the images in folders, and the regions of atlases. */
@Internal
public final class SpriteFiles {
    private static final Set<String> UNREAD_PICTURES =
            Set.of("svg", "avif", "heic", "jxl", "exr", "dds", "ktx", "pvr", "ase", "aseprite");

    private SpriteFiles() {}

    /**
     * A sprite for each image below the folders, named by its path there, for each image that is named itself, and
     * for each region of an atlas that is named.
     *
     * @param alpha what the files hold; null for straight images, and atlases that are what they say
     * @param output the atlas about to be written, whose pages from an earlier run are left out
     */
    public static List<Sprite> find(
            List<Path> paths, @Nullable AlphaMode alpha, AtlasFiles output, Inputs inputs, Diagnostics diagnostics) {
        Map<Path, List<Sprite>> sprites = new LinkedHashMap<>();
        for (Path path : paths) {
            if (!inputs.isFolder(path)) {
                sprites.computeIfAbsent(FileNames.absolute(path), unseen -> named(path, alpha, inputs, diagnostics));
                continue;
            }
            for (Path file : diagnostics.attempt(() -> inputs.walk(path)).orElse(List.of())) {
                if (Images.hasImageExtension(FileNames.name(file)) && !output.isEarlierPage(file)) {
                    sprites.putIfAbsent(
                            FileNames.absolute(file),
                            List.of(sprite(file, FileNames.relative(path, file), alpha, inputs)));
                } else if (UNREAD_PICTURES.contains(FileNames.extension(file))) {
                    diagnostics.warn(
                            Rule.FORMAT_UNSUPPORTED,
                            Location.of(file),
                            "Kiln does not read this kind of picture, so it is not packed",
                            "Export it as PNG.");
                }
            }
        }
        List<Sprite> all = sprites.values().stream().flatMap(List::stream).toList();
        if (all.isEmpty() && !diagnostics.hasErrors()) {
            diagnostics.add(
                    Rule.NO_INPUTS,
                    Location.of(paths.get(0)),
                    "there are no images to pack",
                    "Kiln packs PNG, JPEG, WebP, KTX2, PSD, TIFF, BMP, GIF and TGA files.");
        }
        return all;
    }

    private static List<Sprite> named(Path file, @Nullable AlphaMode alpha, Inputs inputs, Diagnostics diagnostics) {
        if (!Images.hasImageExtension(FileNames.name(file))) {
            Source source = inputs.read(file);
            if (Unpacker.isAtlas(source)) {
                return AtlasSprites.of(source, Atlases.open(source, inputs, alpha, diagnostics), diagnostics);
            }
            if (Json.startsObject(source)) {
                throw new AssetException(
                        Rule.FORMAT_UNSUPPORTED,
                        source.location(),
                        "this is neither an image nor an atlas that Kiln reads",
                        "Name images or an atlas's descriptor. A skeleton goes after --skeleton.");
            }
        }
        return List.of(sprite(file, FileNames.name(file), alpha, inputs));
    }

    private static Sprite sprite(Path file, String relative, @Nullable AlphaMode alpha, Inputs inputs) {
        String name = Images.withoutImageExtension(relative);
        String extension = relative.substring(name.length());
        boolean guides = name.endsWith(".9") && extension.equalsIgnoreCase(".png");
        return new Sprite(
                guides ? name.substring(0, name.length() - 2) : name,
                extension,
                file,
                () -> alpha == AlphaMode.PREMULTIPLIED
                        ? CroppedPixels.whole(Images.decode(inputs.read(file)).declared(alpha))
                        : Images.decodeVisible(inputs.read(file)),
                guides,
                null,
                null);
    }
}
