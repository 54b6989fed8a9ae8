package dev.kiln.cli.command;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.play.NameLookup;
import dev.kiln.pipeline.play.Playlist;
import dev.kiln.pipeline.preview.DrawableAsset;
import dev.kiln.pipeline.preview.FrameTiming;
import dev.kiln.pipeline.preview.PictureFormat;
import dev.kiln.pipeline.preview.PictureWriter;
import dev.kiln.pipeline.preview.PoseSource;
import dev.kiln.pipeline.preview.Preview;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "render",
        description =
                "Draw a still or an animation, with no display. By default the picture is 512 pixels on its longer"
                        + " side, and holds the whole animation.",
        footer = {
            "  kiln render hero.json --animation walk -o walk.gif",
            "  kiln render hero.kiln --animation jump --time 0.4 --size 1024x1024 -o jump.png",
            "  kiln render hero.json --animation walk --fps 60 --format frames -o walk",
            "  kiln render hero.json --play idle,walk,jump --mix 0.2 -o reel.webp"
        })
final class RenderCommand extends KilnCommand {
    private static final int LOSSLESS = 100;

    @Parameters(paramLabel = "FILE", description = "Any asset that Kiln reads.")
    private Path file;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "The file, or the folder for frames.")
    private Path output;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "png, frames, apng, gif, webp, mp4, webm or sheet. Default: from OUT's extension; a .png"
                    + " with --fps is an APNG.")
    private @Nullable PictureFormat format;

    @Option(names = "--animation", paramLabel = "NAME", description = "Default: the setup pose, or the likeliest one.")
    private @Nullable String animation;

    @Option(names = "--time", paramLabel = "SECONDS", description = "Draw a still of this time.")
    private @Nullable Double time;

    @Option(
            names = "--fit",
            paramLabel = "WHAT",
            description = "What the camera keeps in view: frames (those drawn), animation, or all (one camera for"
                    + " every animation). Default: animation.")
    private Preview.Fit fit = Preview.Fit.ANIMATION;

    @Option(names = "--once", description = "Write a file that plays once instead of looping.")
    private boolean once;

    @Option(names = "--webp-quality", paramLabel = "N", description = "0 to 99 is lossy. Default: 100, lossless.")
    private int webpQuality = LOSSLESS;

    @Mixin
    private PlayOptions play;

    @Mixin
    private PictureOptions picture;

    @Mixin
    private RendererOptions renderer;

    @Mixin
    private AssetOptions assets;

    @Override
    public void run(Job job) {
        Preview preview = preview();
        DrawableAsset.Style style = picture.style();
        if (play.request().isGiven() && style.warmUpSeconds() > 0) {
            throw new UsageException("--warm-up is for one looping animation; with --play, put a lead-in first");
        }
        OpenOptions opening = assets.toOpenOptions();
        Assets opener = job.assets(opening);
        renderer.draw(
                job,
                opened -> opener.openForPreview(file).ifPresent(asset -> {
                    try (DrawableAsset drawable = new DrawableAsset(asset, picture.skinsFor(asset), style, opened)) {
                        if (play.request().isGiven()) {
                            Playlist playlist =
                                    play.request().playlist(asset, drawable.compiled(), drawable.skins(), animation);
                            preview.write(job, drawable, new PoseSource.Mixed(playlist), output);
                        } else if (animation != null) {
                            preview.write(
                                    job, drawable, drawable.playing(NameLookup.animation(asset, animation)), output);
                        } else {
                            preview.writeDefault(job, drawable, output);
                        }
                    }
                    if (job.hasFailed() && opener.isDrawable()) {
                        job.outputs().commit();
                        job.note(output + ": drawn without the missing regions");
                    }
                }));
    }

    private Preview preview() {

        if (webpQuality < 0 || webpQuality > LOSSLESS) {
            throw new UsageException("--webp-quality must be from 0 to 100");
        }
        FrameTiming timing = picture.pacing();
        PictureFormat chosen = format != null ? format : PictureFormat.of(output);
        if (format == null && chosen == PictureFormat.PNG && time == null && timing.fps() != null) {
            chosen = PictureFormat.APNG;
        }
        return new Preview(
                new PictureWriter(chosen, webpQuality, !once),
                picture.framing(),
                fit,
                timing,
                PictureOptions.time(time));
    }
}
