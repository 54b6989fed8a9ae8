package dev.kiln.cli.batch;

/** The arguments are wrong: exit 2. */
public final class UsageException extends RuntimeException {
    public UsageException(String message) {
        super(message);
    }
}
