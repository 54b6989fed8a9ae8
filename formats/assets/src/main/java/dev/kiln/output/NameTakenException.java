package dev.kiln.output;

import dev.kiln.Internal;
import java.nio.file.Path;

/** A name that was free when it was chosen is not free at the commit. Nothing has changed, so choose again. */
@Internal
public final class NameTakenException extends RuntimeException {
    NameTakenException(Path file) {
        super(file + " was taken meanwhile");
    }
}
