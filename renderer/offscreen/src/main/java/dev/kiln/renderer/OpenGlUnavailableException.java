package dev.kiln.renderer;

/** {@link Backend#GL} was asked for on a machine without it. The message says what is missing. */
public final class OpenGlUnavailableException extends RuntimeException {
    OpenGlUnavailableException(String reason) {
        super(reason);
    }
}
