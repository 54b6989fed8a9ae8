package dev.kiln.cli.command;

import dev.kiln.asset.OpenOptions;
import dev.kiln.io.Decimals;
import dev.kiln.packer.AtlasFiles;
import dev.kiln.packer.PackSettings;
import dev.kiln.packer.Sprite;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.pack.PackRun;
import dev.kiln.pipeline.play.NameLookup;
import dev.kiln.pipeline.preview.CameraOptions;
import dev.kiln.pipeline.preview.DrawableAsset;
import dev.kiln.pipeline.preview.FrameTiming;
import dev.kiln.pipeline.preview.SpriteBaker;
import dev.kiln.rig.Animation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bake",
        description = "Render animations to frames and pack them, for an engine with no skeletal runtime. All frames"
                + " share one size and origin, by default at one pixel for each world unit.",
        footer = {
            "  kiln bake hero.json -o out/hero --format pixi",
            "  kiln bake hero.json -o out/hero --animation walk,jump --fps 15 --zoom 0.25"
        })
final class BakeCommand extends KilnCommand {
    @Parameters(paramLabel = "FILE", description = "Any animated asset that Kiln reads.")
    private Path file;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "PREFIX",
            description = "Writes PREFIX.png, PREFIX_2.png, ..., the descriptor, and PREFIX.animations.json.")
    private Path output;

    @Option(names = "--animation", paramLabel = "A,B...", description = "May be repeated. Default: all of them.")
    private List<String> animations = new ArrayList<>();

    @Mixin
    private PictureOptions picture;

    @Mixin
    private PackOptions pack;

    @Mixin
    private TextureOptions texture;

    @Mixin
    private RendererOptions renderer;

    @Mixin
    private AssetOptions assets;

    @Override
    public void run(Job job) {
        PackSettings settings = pack.toFrameSettings(output).withTexture(texture.toSettings());
        AtlasFiles files = PackOptions.filesAt(output);
        DrawableAsset.Style style = picture.style();
        CameraOptions framing = picture.framing();
        FrameTiming pacing = picture.pacing();
        OpenOptions opening = assets.toOpenOptions(OpenOptions.TextureNeed.REQUIRED);
        renderer.draw(
                job,
                opened -> job.assets(opening).open(file).ifPresent(asset -> {
                    try (DrawableAsset subject = new DrawableAsset(asset, picture.skinsFor(asset), style, opened)) {
                        List<Animation> chosen = animations.isEmpty()
                                ? asset.rig().animations()
                                : NameLookup.animations(asset, animations);
                        SpriteBaker baking = new SpriteBaker(subject, chosen, framing, pacing);
                        baking.requireFit(pack.longestSprite());
                        Path playback = files.fileEnding(".animations.json");
                        job.outputs().write(playback, baking.playbackJson());
                        // The playback file has the origin for the other formats.
                        List<Sprite> sprites = baking.sprites(settings.holdsPivots());
                        PackRun.write(job, settings, pack.scales(), sprites, baking.lists(), files);
                        if (!job.hasFailed()) {
                            report(job, playback, subject, baking);
                        }
                    }
                }));
    }

    private static void report(Job job, Path playback, DrawableAsset subject, SpriteBaker baking) {
        if (baking.isBlank()) {
            subject.warnOfBlank(job.diagnostics());
        }
        job.noteOnSuccess(playback + ": " + Decimals.count(baking.lists().size(), "animation") + subject.describeSkins()
                + ", " + CameraOptions.describe(baking.camera()));
    }
}
