package dev.kiln.asset;

import dev.kiln.Internal;
import dev.kiln.io.FileNames;
import java.nio.file.Path;

/**
 * A file or folder that may be an asset.
 *
 * @param base the folder that was searched; for a path that was named, the folder that holds it
 * @param named whether the user named it, so that it must be an asset; what was only found may be anything
 */
@Internal
public record Candidate(Path path, Path base, boolean named) {
    /** Its path below {@code base}, with forward slashes. */
    public String relative() {
        return FileNames.relative(base, path);
    }
}
