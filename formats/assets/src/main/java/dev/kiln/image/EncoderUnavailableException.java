package dev.kiln.image;

import dev.kiln.Internal;

/** An encoder's native library or program does not work on this machine. */
@Internal
public final class EncoderUnavailableException extends RuntimeException {
    public EncoderUnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}
