package dev.kiln.renderer;

/** What draws. */
public enum Backend {
    /** OpenGL if the machine has it, else software. */
    AUTO,
    /** OpenGL 3.3 through EGL, on a GPU if there is one. It needs no display. */
    GL,
    /** Plain Java: the same bytes on every machine. */
    SOFTWARE
}
