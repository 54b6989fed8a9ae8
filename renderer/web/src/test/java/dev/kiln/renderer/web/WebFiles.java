package dev.kiln.renderer.web;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.compact.KilnWriter;
import dev.kiln.fixtures.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes the {@code .kiln} files that scripts load. */
final class WebFiles {
    private WebFiles() {}

    static Asset demo() {
        return Assets.load(Fixtures.path("demo/cinder.json"), OpenOptions.DEFAULT);
    }

    static List<byte[]> imagesOf(Asset asset) {
        return asset.textures().images().stream()
                .map(image -> image.encoded().bytes())
                .toList();
    }

    /** Embeds the images, unless there are none. */
    static void write(Path file, Asset asset, List<byte[]> images) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, KilnWriter.write(file, asset.rig(), asset.textures().atlas(), images));
    }

    /** As cinder.kiln, and as pageless.kiln, whose page is missing. */
    static Path writeDemo(Path folder) throws IOException {
        Asset demo = demo();
        write(folder.resolve("cinder.kiln"), demo, imagesOf(demo));
        write(folder.resolve("pageless.kiln"), demo, List.of());
        return folder;
    }
}
