package dev.kiln.cli.command;

import dev.kiln.asset.Candidate;
import dev.kiln.cli.build.PerAssetCommand;
import dev.kiln.pipeline.convert.ConvertOptions;
import dev.kiln.pipeline.convert.Converter;
import dev.kiln.pipeline.convert.TargetFormat;
import dev.kiln.pipeline.job.Job;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "convert",
        description = "Convert skeletons and animations. Textures are written beside each result, and folders keep"
                + " their tree.",
        footer = {
            "  kiln convert hero.json -o out",
            "  kiln convert art -o out --tolerance 0.5 --embed",
            "  kiln convert hero.json -o out --repack --polygons --scale 0.5",
            "  kiln convert hero.json -o out --to skel --spine-version 4.2",
            "  kiln convert hero.skel -o out --to spine-json --spine-version 3.8",
            "  kiln convert hero.json -o Content --to flax"
        })
final class ConvertCommand extends KilnCommand implements PerAssetCommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Assets, or folders to search.")
    private List<Path> paths;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "The folder for the results.")
    private Path output;

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            description = "kiln, skel, spine-json, laya-sk or flax. Default: kiln.")
    private TargetFormat format = TargetFormat.KILN;

    @Option(
            names = "--tolerance",
            paramLabel = "UNITS",
            description =
                    "How far a posed vertex may stray from the source's. Default: lossless for kiln and within one"
                            + " Spine version, 0.05 for laya-sk, 0.5 for the others.")
    private @Nullable Double tolerance;

    @Option(
            names = "--accept-loss",
            description = "Write a result even if it looks wrong, as where the target lacks a mask or a blend mode.")
    private boolean acceptLoss;

    @Option(names = "--embed", description = "Put the textures inside the .kiln.")
    private boolean embed;

    @Option(names = "--no-textures", description = "Leave the textures out; no atlas is needed.")
    private boolean noTextures;

    @Option(
            names = "--spine-version",
            paramLabel = "X.Y",
            description = "The version of a .skel or Spine JSON, from 3.8 to 4.3. Default: the source's own.")
    private @Nullable String spineVersion;

    @Option(
            names = "--no-bake",
            description =
                    "Keep constraints live where that version poses them differently. Mostly needs --accept-loss.")
    private boolean noBake;

    @Option(names = "--minify", description = "Write Spine JSON without white space, or a .skel without editor data.")
    private boolean minify;

    @Option(
            names = "--fps",
            paramLabel = "N",
            description = "The frame rate at which laya-sk and flax are baked. Default for laya-sk: 60.")
    private @Nullable Double fps;

    @Mixin
    private TextureOptions texture;

    @Mixin
    private RepackOptions repack;

    @Mixin
    private SlimOptions slim;

    @Mixin
    private FlaxArguments flax;

    @Mixin
    private AssetOptions assets;

    @Override
    public void run(Job job) {
        converter().run(job, paths);
    }

    @Override
    public void runItem(Job job, Candidate item) {
        converter().runOne(job, item);
    }

    @Override
    public void runSummary(Job job, List<Candidate> items) {
        converter().checkGlobs(job, items);
    }

    private Converter converter() {
        ConvertOptions options = ConvertOptions.to(format)
                .withTextures(!noTextures)
                .withTexture(texture.chosen())
                .withEmbed(embed)
                .withRepack(repack.toSettings())
                .withAcceptLoss(acceptLoss)
                .withTolerance(tolerance)
                .withSpineVersion(spineVersion)
                .withBake(!noBake)
                .withMinify(minify)
                .withFps(fps);
        return new Converter(flax.addTo(slim.addTo(options)), assets.toOpenOptions(), output);
    }
}
