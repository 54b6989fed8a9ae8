package dev.kiln.cli.command;

import dev.kiln.atlas.Region;
import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.io.FileNames;
import dev.kiln.packer.AtlasFiles;
import dev.kiln.packer.PackSettings;
import dev.kiln.packer.descriptor.AtlasFormat;
import dev.kiln.pipeline.job.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that write an atlas by itself. */
final class PackOptions {

    private static final float MOST_PIVOT = 100;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            split = ",",
            description = "spine, spine3, libgdx, laya, pixi, phaser, cocos, starling, godot, css or flax;"
                    + " several share the pages. Default: spine.")
    private List<AtlasFormat> formats = new ArrayList<>();

    @Mixin
    private LayoutOptions layout = new LayoutOptions();

    @Option(
            names = "--pivot",
            paramLabel = "X,Y",
            split = ",",
            hideParamSyntax = true,
            description =
                    "Every sprite's origin, in fractions of its size from the top left: 0.5,1 is the bottom centre.")
    private List<Float> pivot = new ArrayList<>();

    @Option(
            names = "--scale",
            paramLabel = "FACTOR",
            split = ",",
            description = "Resize the sprites. Of several, each but 1 is written to PREFIX@<factor>x.")
    private List<Float> scales = new ArrayList<>();

    @Option(
            names = "--flax-color-space",
            paramLabel = "SPACE",
            description = "gamma or linear. Default: that of the Flax project written into, else gamma.")
    private @Nullable FlaxColorSpace flaxColorSpace;

    /** Throws a {@link UsageException} for a wrong option, so call it before any long work. */
    PackSettings toSettings(Path prefix) {
        UsageException.require(
                flaxColorSpace == null || formats.contains(AtlasFormat.FLAX),
                "--flax-color-space works only with --format flax");
        boolean linear = formats.contains(AtlasFormat.FLAX)
                && FlaxColorSpace.LINEAR
                        == Objects.requireNonNullElseGet(
                                flaxColorSpace, () -> FlaxColorSpace.ofProjectAt(FileNames.folder(prefix)));
        scales.forEach(LayoutOptions::requireScale);
        PackSettings settings = layout.toSettings()
                .withFormats(formats.isEmpty() ? List.of(AtlasFormat.SPINE) : formats)
                .with(PackSettings.Feature.FLAX_LINEAR_COLOR, linear);
        return pivot.isEmpty() ? settings : settings.withPivot(origin());
    }

    /** As {@link #toSettings}, for rendered frames: no mesh samples their margins. */
    PackSettings toFrameSettings(Path prefix) {
        return toSettings(prefix).with(PackSettings.Feature.TRIM, layout.mayTrim());
    }

    private Region.Pivot origin() {
        boolean valid = pivot.size() == 2 && pivot.stream().allMatch(fraction -> Math.abs(fraction) <= MOST_PIVOT);
        UsageException.require(valid, "--pivot must be two fractions of a sprite's size, such as 0.5,1");
        return new Region.Pivot(pivot.get(0), pivot.get(1));
    }

    /** The longest side that a sprite may have, before it is scaled. */
    double longestSprite() {
        double scale = scales.stream().max(Float::compare).orElse(1f);
        return layout.longestSide() / scale;
    }

    /** As given: empty for the default. */
    List<AtlasFormat> formats() {
        return formats;
    }

    /** The files that {@code -o} means. An extension such as {@code .png} is no part of the prefix. */
    static AtlasFiles filesAt(Path prefix) {
        String name = FileNames.name(prefix).replaceFirst("\\.(png|webp|ktx2|atlas|json|plist|xml|css|tres|flax)$", "");
        if (name.isEmpty() || name.equals(".") || name.equals("..")) {
            throw new UsageException("-o must end in the name of the atlas, as out/hero does");
        }
        return new AtlasFiles(prefix.resolveSibling(name));
    }

    /** The factors to pack at, each once. */
    List<Float> scales() {
        return scales.isEmpty() ? List.of(1f) : scales.stream().distinct().toList();
    }
}
