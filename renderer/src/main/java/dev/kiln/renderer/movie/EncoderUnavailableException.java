package dev.kiln.renderer.movie;

/** An encoder's native library cannot be loaded on this machine. */
public final class EncoderUnavailableException extends RuntimeException {
    EncoderUnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}
