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
 * @param seconds the time of a still; null for the whole animation, or for a still's default time
 */
@Internal
public record Preview(
        PictureWriter writer,
        CameraOptions cameraOptions,
        Fit fit,
        FrameTiming timing,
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
    public void writeDefault(Job job, DrawableAsset drawable, Path output) {
        if (writer.format() == PictureFormat.PNG && seconds == null) {
            StillTime still = StillTime.isSetupWorthShowing(drawable) ? StillTime.SETUP : StillTime.inMotion(drawable);
            new Preview(writer, cameraOptions, fit == Fit.ALL ? fit : Fit.FRAMES, timing, still.seconds())
                    .write(job, drawable, drawable.playing(still.animation()), output);
        } else {
            write(job, drawable, drawable.playing(StillTime.inMotion(drawable).animation()), output);
        }
    }

    public void write(Job job, DrawableAsset drawable, PoseSource poses, Path output) {
        Limit.ANIMATION_SECONDS.check((long) poses.duration(), drawable.location());
        FrameTiming adapted = writer.adapt(timing, poses, drawable.location(), job.diagnostics());
        boolean still = seconds != null || writer.format() == PictureFormat.PNG;
        double[] times =
                still ? new double[] {seconds == null ? 0 : seconds} : adapted.times(poses, drawable.location());
        CameraOptions.Take take = new CameraOptions.Take(poses, times);
        Camera camera = camera(drawable, take);
        double fps = adapted.fpsFor(poses);
        writer.write(job, new FrameRenderer(drawable, take, camera), fps, output);

        String timing = still
                ? " at " + Decimals.format(times[0], 3) + " s"
                : ", " + Decimals.count(times.length, "frame") + " at " + Decimals.format(fps, 2) + " fps";
        job.noteOnSuccess(output + ": " + poses.title() + timing + drawable.describeSkins() + ", "
                + CameraOptions.describe(camera));
    }

    private Camera camera(DrawableAsset drawable, CameraOptions.Take take) {
        CameraOptions sized = writer.format() == PictureFormat.SHEET
                ? cameraOptions.withLongerSide(LONGER_SIDE_OF_A_CELL)
                : cameraOptions;
        if (fit == Fit.FRAMES) {
            Bounds visible = drawable.extend(Bounds.EMPTY, take.poses(), take.times());
            return sized.around(visible, drawable.location());
        }
        List<CameraOptions.Take> takes = new ArrayList<>();
        if (fit == Fit.ALL) {
            drawable.asset()
                    .rig()
                    .animations()
                    .forEach(it -> takes.add(new CameraOptions.Take(drawable.playing(it), new double[0])));
        }
        takes.add(take);
        return sized.fit(drawable, takes);
    }
}
