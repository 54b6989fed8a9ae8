package dev.kiln.pipeline.preview;

import dev.kiln.Internal;
import dev.kiln.io.FileNames;
import dev.kiln.pipeline.job.UsageException;
import java.nio.file.Path;

/** The kinds of file that frames are written to. */
@Internal
public enum PictureFormat {
    PNG,
    FRAMES,
    APNG,
    GIF,
    WEBP,
    MP4,
    WEBM,
    SHEET;

    /** The format that a path's extension asks for; with none, a folder of frames. */
    public static PictureFormat of(Path output) {
        return switch (FileNames.extension(output)) {
            case "png" -> PNG;
            case "apng" -> APNG;
            case "gif" -> GIF;
            case "webp" -> WEBP;
            case "mp4" -> MP4;
            case "webm" -> WEBM;
            case "" -> FRAMES;
            default ->
                throw new UsageException("cannot tell a format from the name " + FileNames.name(output)
                        + ". End it in .png, .apng, .gif, .webp, .mp4 or .webm, or give --format.");
        };
    }

    /** Whether it moves in an {@code <img>}. */
    public boolean isMovie() {
        return this == APNG || this == GIF || this == WEBP;
    }
}
