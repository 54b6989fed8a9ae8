package dev.kiln.cli.batch;

import dev.kiln.Internal;

/** The arguments are wrong: exit 2. */
@Internal
public final class UsageException extends RuntimeException {
    public UsageException(String message) {
        super(message);
    }
}
