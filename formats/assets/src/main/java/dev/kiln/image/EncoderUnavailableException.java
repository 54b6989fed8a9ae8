package dev.kiln.image;

import dev.kiln.Internal;

/** An encoder's native library cannot be loaded on this machine. */
@Internal
public final class EncoderUnavailableException extends RuntimeException {
    EncoderUnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}
