/** The OpenGL back end, on a windowless EGL context. Not for use outside the renderer. */
@NullMarked
package dev.kiln.renderer.gl;

import org.jspecify.annotations.NullMarked;
