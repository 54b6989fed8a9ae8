package dev.kiln.renderer.gl;

/** This machine gives no OpenGL context. The message says which step failed. */
public final class NoContextException extends Exception {
    NoContextException(String reason) {
        super(reason);
    }
}
