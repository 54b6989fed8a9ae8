package dev.kiln.pipeline.thumbnail;

import dev.kiln.asset.Asset;
import dev.kiln.image.Pixels;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.play.SkinChooser;
import dev.kiln.pipeline.preview.CameraOptions;
import dev.kiln.pipeline.preview.DrawableAsset;
import dev.kiln.pipeline.preview.FrameRenderer;
import dev.kiln.pipeline.preview.FrameSnapshot;
import dev.kiln.pipeline.preview.FrameTiming;
import dev.kiln.pipeline.preview.PictureWriter;
import dev.kiln.pipeline.preview.PoseSource;
import dev.kiln.pipeline.preview.StillTime;
import dev.kiln.pipeline.viewer.Viewer;
import dev.kiln.renderer.Bounds;
import dev.kiln.renderer.Camera;
import dev.kiln.renderer.Renderer;
import dev.kiln.renderer.movie.QuickPng;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Draws one asset's thumbnail, and its moving preview and live page if those are wanted. */
final class ThumbnailPainter {
    private static final double LONGEST_PREVIEW_SECONDS = 10;

    private final ThumbnailOptions options;
    private final DrawableAsset drawable;
    private final StillTime still;

    private ThumbnailPainter(ThumbnailOptions options, DrawableAsset drawable) {
        this.options = options;
        this.drawable = drawable;
        this.still = chooseStill(options, drawable);
    }

    /**
     * The files' contents, the still first.
     *
     * @param path where the asset lies in the gallery
     * @param facts gains what was chosen to be shown
     */
    static List<byte[]> draw(
            Job job, Asset asset, String path, ThumbnailOptions options, Renderer renderer, Map<String, String> facts) {
        List<Skin> named = options.skins().stream()
                .flatMap(name -> asset.rig().skin(name).stream())
                .toList();
        List<Skin> skins = named.isEmpty() ? SkinChooser.fullest(asset.rig()) : named;
        try (DrawableAsset drawable = new DrawableAsset(asset, skins, options.style(), renderer)) {
            ThumbnailPainter painter = new ThumbnailPainter(options, drawable);
            if (painter.still.animation() != null || !skins.isEmpty()) {
                facts.put("Shown", painter.still + drawable.describeSkins());
            }
            List<byte[]> files = new ArrayList<>(List.of(painter.still(job)));
            if (options.preview() != null && moves(asset.rig())) {
                files.add(painter.preview(job, options.preview()));
            }
            if (options.live()) {
                String script = "../".repeat(path.split("/").length - 1) + Gallery.LIVE_SCRIPT;
                files.add(Viewer.linkedPage(asset, painter.moving(), skins, script)
                        .getBytes(StandardCharsets.UTF_8));
            }
            return files;
        }
    }

    static boolean moves(Rig rig) {
        return rig.animations().stream().anyMatch(animation -> animation.duration() > 0);
    }

    private static StillTime chooseStill(ThumbnailOptions options, DrawableAsset drawable) {
        Optional<Animation> named = Optional.ofNullable(options.animation())
                .flatMap(drawable.asset().rig()::animation);
        StillTime best = named.map(it -> StillTime.bestOf(it, drawable))
                .orElseGet(
                        () -> options.seconds() == null ? StillTime.showing(drawable) : StillTime.inMotion(drawable));
        return options.seconds() == null ? best : new StillTime(best.animation(), options.seconds());
    }

    private byte[] still(Job job) {
        FrameSnapshot snapshot =
                drawable.snapshot(drawable.playing(still.animation()).start().at(still.seconds()));
        Camera camera = options.cameraOptions().around(drawable.visibleIn(snapshot), drawable.location());
        Pixels picture = drawable.draw(snapshot, camera);
        if (drawable.isBlank(picture)) {
            drawable.warnOfBlank(job.diagnostics());
        }
        return QuickPng.encode(picture);
    }

    private @Nullable Animation moving() {
        return (still.animation() != null ? still : StillTime.inMotion(drawable)).animation();
    }

    private byte[] preview(Job job, PictureWriter writer) {
        PoseSource poses = drawable.playing(moving());
        FrameTiming timing = writer.adapt(options.timing(), poses, drawable.location(), job.diagnostics());
        double fps = timing.fpsFor(poses);
        double[] times = Arrays.stream(timing.times(poses, drawable.location()))
                .limit((long) Math.ceil(LONGEST_PREVIEW_SECONDS * fps))
                .toArray();
        Bounds visible = drawable.extend(Bounds.EMPTY, poses, times);
        Camera camera = options.cameraOptions().around(visible, drawable.location());
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try {
            FrameRenderer frames = new FrameRenderer(drawable, new CameraOptions.Take(poses, times), camera);
            writer.writeMovie(job, frames, fps, drawable.asset().file(), file);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write a moving preview: " + e.getMessage(), e);
        }
        return file.toByteArray();
    }
}
