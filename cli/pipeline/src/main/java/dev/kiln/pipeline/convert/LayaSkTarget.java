package dev.kiln.pipeline.convert;

import dev.kiln.asset.Asset;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Textures;
import dev.kiln.compare.PoseErrors;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.ImageSize;
import dev.kiln.image.ImageSource;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.laya.sk.write.SkWriter;
import dev.kiln.pipeline.job.Job;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Writes Laya's {@code .sk}, with its page beside it. */
final class LayaSkTarget implements Target {
    @Override
    public String extension() {
        return ".sk";
    }

    @Override
    public void convert(Conversion conversion) {
        conversion.pages().writeNone();
        Asset asset = conversion.asset();
        double fps = Objects.requireNonNullElse(conversion.options().fps, SkWriter.DEFAULT_FPS);
        double tolerance = Objects.requireNonNullElse(conversion.options().tolerance, SkWriter.DEFAULT_TOLERANCE);
        conversion
                .attempt(found -> SkWriter.write(
                        asset.rig(), asset.textures(), asset.name(), fps, tolerance, asset.places(), found))
                .ifPresent(skeleton -> {
                    Job job = conversion.job();
                    writePage(conversion, encoded(conversion, skeleton.page()));
                    job.outputs().write(conversion.result(), skeleton.bytes());
                    job.noteOnSuccess(conversion.result() + ": " + summary(skeleton, fps));
                });
    }

    private static byte[] encoded(Conversion conversion, byte[] png) {
        Path source = conversion.asset().file();
        ImageSource image = ImageSource.within(source, () -> png);
        ImageSize size = image.size();
        Page page =
                new Page(FileNames.name(conversion.beside(".png")), size.width(), size.height(), AlphaMode.STRAIGHT);
        Textures textures =
                new Textures(new Atlas(List.of(page), List.of(), List.of()), List.of(image), new Places(source));
        return conversion.encode(textures).images().get(0).encoded().bytes();
    }

    /** The name is the engine's choice. In the source's own folder, the source's page may have it already. */
    private static void writePage(Conversion conversion, byte[] png) {
        Job job = conversion.job();
        Path file = conversion.beside(".png");
        if (conversion.asset().textures().images().stream()
                .noneMatch(image -> FileNames.absolute(image.file()).equals(FileNames.absolute(file)))) {
            job.outputs().write(file, png);
        } else if (!Arrays.equals(job.inputs().read(file).bytes(), png)) {
            throw new AssetException(
                    Rule.OUTPUT_CONFLICT,
                    Location.of(file),
                    "LayaAir 3 needs the page of the .sk under this name, and it would replace this input",
                    "Convert into another folder.");
        }
    }

    private static String summary(SkWriter.Skeleton skeleton, double fps) {
        String text = Decimals.bytes(skeleton.bytes().length) + ", baked at " + Decimals.format(fps, 2)
                + " fps, worst error " + PoseErrors.format(skeleton.worstError()) + " units";
        return fps % SkWriter.DEFAULT_FPS == 0
                ? text
                : text + " (" + PoseErrors.format(skeleton.worstPlayedError()) + " at LayaAir 3's 60 fps)";
    }
}
