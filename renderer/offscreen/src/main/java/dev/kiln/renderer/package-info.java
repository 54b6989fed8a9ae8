/** Turns a {@code DrawList} into pixels, on OpenGL or in plain Java. Start at {@code Renderer}. */
@NullMarked
package dev.kiln.renderer;

import org.jspecify.annotations.NullMarked;
