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
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Draws one asset's thumbnail, and its moving preview if that is wanted. */
final class ThumbnailPainter {
    private static final double LONGEST_PREVIEW_SECONDS = 10;

    private final ThumbnailOptions recipe;
    private final DrawableAsset subject;
    private final StillTime moment;

    private ThumbnailPainter(ThumbnailOptions recipe, DrawableAsset subject) {
        this.recipe = recipe;
        this.subject = subject;
        this.moment = chooseMoment(recipe, subject);
    }

    /**
     * The files' contents, the still first.
     *
     * @param facts gains what was chosen to be shown
     */
    static List<byte[]> draw(
            Job job, Asset asset, ThumbnailOptions recipe, Renderer renderer, Map<String, String> facts) {
        List<Skin> named = recipe.skins().stream()
                .flatMap(name -> asset.rig().skin(name).stream())
                .toList();
        List<Skin> skins = named.isEmpty() ? SkinChooser.fullest(asset.rig()) : named;
        try (DrawableAsset subject = new DrawableAsset(asset, skins, recipe.style(), renderer)) {
            ThumbnailPainter portrait = new ThumbnailPainter(recipe, subject);
            if (portrait.moment.animation() != null || !skins.isEmpty()) {
                facts.put("Shown", portrait.moment + subject.describeSkins());
            }
            return recipe.preview() != null && moves(asset.rig())
                    ? List.of(portrait.still(job), portrait.preview(job, recipe.preview()))
                    : List.of(portrait.still(job));
        }
    }

    static boolean moves(Rig rig) {
        return rig.animations().stream().anyMatch(animation -> animation.duration() > 0);
    }

    private static StillTime chooseMoment(ThumbnailOptions recipe, DrawableAsset subject) {
        Optional<Animation> named =
                Optional.ofNullable(recipe.animation()).flatMap(subject.asset().rig()::animation);
        StillTime best = named.map(it -> StillTime.bestOf(it, subject))
                .orElseGet(() -> recipe.seconds() == null ? StillTime.showing(subject) : StillTime.inMotion(subject));
        return recipe.seconds() == null ? best : new StillTime(best.animation(), recipe.seconds());
    }

    private byte[] still(Job job) {
        FrameSnapshot shot =
                subject.shot(subject.playing(moment.animation()).start().at(moment.seconds()));
        Camera camera = recipe.framing().around(subject.visibleIn(shot), subject.location());
        Pixels picture = subject.draw(shot, camera);
        if (subject.isBlank(picture)) {
            subject.warnOfBlank(job.diagnostics());
        }
        return QuickPng.encode(picture);
    }

    private byte[] preview(Job job, PictureWriter export) {
        StillTime moving = moment.animation() != null ? moment : StillTime.inMotion(subject);
        PoseSource performance = subject.playing(moving.animation());
        FrameTiming pacing = export.adapt(recipe.pacing(), performance, subject.location(), job.diagnostics());
        double fps = pacing.fpsFor(performance);
        double[] times = Arrays.stream(pacing.times(performance, subject.location()))
                .limit((long) Math.ceil(LONGEST_PREVIEW_SECONDS * fps))
                .toArray();
        Bounds visible = subject.extend(Bounds.EMPTY, performance, times);
        Camera camera = recipe.framing().around(visible, subject.location());
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try {
            FrameRenderer reel = new FrameRenderer(subject, new CameraOptions.Take(performance, times), camera);
            export.writeMovie(job, reel, fps, subject.asset().file(), file);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write a moving preview: " + e.getMessage(), e);
        }
        return file.toByteArray();
    }
}
