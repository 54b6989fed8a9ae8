package dev.kiln.pipeline.preview;

import dev.kiln.Internal;
import dev.kiln.io.Decimals;
import dev.kiln.io.Limit;
import dev.kiln.pipeline.job.Job;
import dev.kiln.renderer.Bounds;
import dev.kiln.renderer.Camera;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One still or animation of one asset.
 *
 * @param seconds the time of a still; null for the whole performance, or for a still's default time
 */
@Internal
public record Preview(
        PictureWriter export,
        CameraOptions framing,
        Fit fit,
        FrameTiming pacing,
        @Nullable Double seconds) {

    private static final int LONGER_SIDE_OF_A_CELL = 256;

    /** What the default camera keeps in view. */
    public enum Fit {
        /** Only the frames that are drawn. */
        FRAMES,
        /** The whole of what is played, even for a still. */
        ANIMATION,
        /** Every animation of the rig, so that all their pictures share a scale and an origin. */
        ALL
    }

    /** Shows what is likeliest to be wanted: a still of the setup pose, or the animation that is most at rest. */
    public void writeDefault(Job job, DrawableAsset subject, Path output) {
        if (export.format() == PictureFormat.PNG && seconds == null) {
            StillTime still = StillTime.isSetupWorthShowing(subject) ? StillTime.SETUP : StillTime.inMotion(subject);
            new Preview(export, framing, fit == Fit.ALL ? fit : Fit.FRAMES, pacing, still.seconds())
                    .write(job, subject, subject.playing(still.animation()), output);
        } else {
            write(job, subject, subject.playing(StillTime.inMotion(subject).animation()), output);
        }
    }

    public void write(Job job, DrawableAsset subject, PoseSource performance, Path output) {
        Limit.ANIMATION_SECONDS.check((long) performance.duration(), subject.location());
        FrameTiming paced = export.adapt(pacing, performance, subject.location(), job.diagnostics());
        boolean still = seconds != null || export.format() == PictureFormat.PNG;
        double[] times =
                still ? new double[] {seconds == null ? 0 : seconds} : paced.times(performance, subject.location());
        CameraOptions.Take take = new CameraOptions.Take(performance, times);
        Camera camera = camera(subject, take);
        double fps = paced.fpsFor(performance);
        export.write(job, new FrameRenderer(subject, take, camera), fps, output);

        String timing = still
                ? " at " + Decimals.format(times[0], 3) + " s"
                : ", " + Decimals.count(times.length, "frame") + " at " + Decimals.format(fps, 2) + " fps";
        job.noteOnSuccess(output + ": " + performance.title() + timing + subject.describeSkins() + ", "
                + CameraOptions.describe(camera));
    }

    private Camera camera(DrawableAsset subject, CameraOptions.Take take) {
        CameraOptions sized =
                export.format() == PictureFormat.SHEET ? framing.withLongerSide(LONGER_SIDE_OF_A_CELL) : framing;
        if (fit == Fit.FRAMES) {
            Bounds visible = subject.extend(Bounds.EMPTY, take.performance(), take.times());
            return sized.around(visible, subject.location());
        }
        List<CameraOptions.Take> takes = new ArrayList<>();
        if (fit == Fit.ALL) {
            subject.asset()
                    .rig()
                    .animations()
                    .forEach(it -> takes.add(new CameraOptions.Take(subject.playing(it), new double[0])));
        }
        takes.add(take);
        return sized.fit(subject, takes);
    }
}
