/** Writes pictures as an animated file or a contact sheet. */
@NullMarked
package dev.kiln.renderer.movie;

import org.jspecify.annotations.NullMarked;
