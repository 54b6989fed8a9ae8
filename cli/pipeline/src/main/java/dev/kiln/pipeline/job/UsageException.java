package dev.kiln.pipeline.job;

import dev.kiln.Internal;

/** The arguments are wrong: exit 2. */
@Internal
public final class UsageException extends IllegalArgumentException {
    public UsageException(String message) {
        super(message);
    }

    public static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new UsageException(otherwise);
        }
    }
}
