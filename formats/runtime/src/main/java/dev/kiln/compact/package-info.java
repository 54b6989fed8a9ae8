/**
 * The {@code .kiln} format, which {@code docs/kiln-format.md} specifies. {@link dev.kiln.compact.KilnFile} reads it
 * and {@link dev.kiln.compact.KilnWriter} writes it.
 *
 * <p>Each codec here serves both directions: it passes a value to a {@code Coder} and goes on with the value that it
 * gets back. A writer stores and returns what it was given; a reader is given a blank and returns what it finds. So
 * the two always agree, but any change to a codec is a change to the format.
 */
@NullMarked
package dev.kiln.compact;

import org.jspecify.annotations.NullMarked;
