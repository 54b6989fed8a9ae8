package dev.kiln.pipeline.preview;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.output.Outputs;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pose.Wrap;
import dev.kiln.renderer.Camera;
import dev.kiln.renderer.movie.ContactSheet;
import dev.kiln.renderer.movie.Movie;
import dev.kiln.renderer.movie.MovieWriter;
import dev.kiln.renderer.movie.QuickPng;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * Writes frames in one of the formats.
 *
 * @param webpQuality 100 is lossless
 * @param loops whether an animated file plays for ever, or once
 */
@Internal
public record PictureWriter(PictureFormat format, int webpQuality, boolean loops) {
    private static final int SHEET_CELLS = 16;

    /** The timing within what the format can hold. A GIF that cannot have the rate that was asked for is a warning. */
    public FrameTiming adapt(FrameTiming wanted, PoseSource poses, Location where, Diagnostics diagnostics) {
        double fps = wanted.fpsFor(poses);
        if (format == PictureFormat.SHEET && wanted.fps() == null && poses.duration() > 0) {
            int cells = wanted.wrap() == Wrap.PINGPONG ? SHEET_CELLS / 2 : SHEET_CELLS;
            return wanted.withFps(Math.min(fps, cells * wanted.speed() / poses.duration()));
        }
        if (format != PictureFormat.GIF || fps <= MovieWriter.GIF_MAX_FPS) {
            return wanted;
        }
        if (wanted.fps() != null) {
            diagnostics.add(
                    Rule.FEATURE_DROPPED,
                    where,
                    "GIF plays at most " + MovieWriter.GIF_MAX_FPS + " fps, so it is written at that rate",
                    "Write APNG or WebP for more.");
        }
        return wanted.withFps(MovieWriter.GIF_MAX_FPS);
    }

    public void write(Job job, FrameRenderer frames, double fps, Path output) {
        switch (format) {
            case PNG -> frames.forEach(job, (picture, frame) -> job.outputs().write(output, png(picture)));
            case FRAMES -> writeFrames(job, frames, output);
            case SHEET -> job.outputs().write(output, png(sheet(job, frames, output)));
            case APNG, GIF, WEBP, MP4, WEBM ->
                job.outputs().write(output, out -> writeMovie(job, frames, fps, output, out));
        }
    }

    /** A single picture is worth the time to make it small. */
    private static byte[] png(Pixels picture) {
        return Png.encode(picture, Effort.NORMAL);
    }

    /** A frame's number, padded so that the names of a sequence sort in playing order. */
    public static String numbered(int frame, int frameCount) {
        int digits = Math.max(4, String.valueOf(frameCount - 1).length());
        return "0".repeat(digits - String.valueOf(frame).length()) + frame;
    }

    /** The frames of an earlier, longer sequence are removed, or they would play on after this one. */
    private static void writeFrames(Job job, FrameRenderer frames, Path folder) {
        Outputs outputs = job.outputs();
        frames.forEach(
                job,
                (picture, frame) -> outputs.write(
                        folder.resolve("frame-" + numbered(frame, frames.frameCount()) + ".png"),
                        QuickPng.encode(picture)));
        outputs.earlierFiles(folder).forEach(outputs::delete);
    }

    private static Pixels sheet(Job job, FrameRenderer frames, Path output) {
        Camera camera = frames.camera();
        ContactSheet sheet =
                new ContactSheet(frames.frameCount(), camera.pixelWidth(), camera.pixelHeight(), Location.of(output));
        frames.forEach(job, (picture, frame) -> sheet.put(frame, picture, frames.secondsOf(frame)));
        return sheet.picture();
    }

    /** {@code output} is only for a diagnostic to name. */
    public void writeMovie(Job job, FrameRenderer frames, double fps, Path output, OutputStream out)
            throws IOException {
        Movie movie =
                new Movie(frames.camera().pixelWidth(), frames.camera().pixelHeight(), frames.frameCount(), fps, loops);
        if (format == PictureFormat.WEBP && Math.max(movie.width(), movie.height()) > MovieWriter.WEBP_MAX_SIDE) {
            throw new AssetException(
                    Rule.LIMIT_EXCEEDED,
                    Location.of(output),
                    "WebP holds at most " + MovieWriter.WEBP_MAX_SIDE + " pixels a side",
                    "Choose a smaller size, or APNG.");
        }
        try (MovieWriter writer = open(movie, out)) {
            frames.inOrder(job, writer::encode, writer::append);
            writer.finish();
        }
    }

    private MovieWriter open(Movie movie, OutputStream out) throws IOException {
        return switch (format) {
            case GIF -> MovieWriter.gif(movie, out);
            case WEBP -> MovieWriter.webp(movie, webpQuality, out);
            case MP4 -> MovieWriter.mp4(movie, out);
            case WEBM -> MovieWriter.webm(movie, out);
            default -> MovieWriter.apng(movie, out);
        };
    }
}
