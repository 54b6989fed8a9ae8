/** Vectors, rotations and transforms in the engine's precision. */
@NullMarked
package dev.kiln.flax.math;

import org.jspecify.annotations.NullMarked;
