package dev.kiln.renderer.gl;

import dev.kiln.Internal;

/** This machine gives no OpenGL context. The message says which step failed. */
@Internal
public final class NoContextException extends Exception {
    NoContextException(String reason) {
        super(reason);
    }
}
