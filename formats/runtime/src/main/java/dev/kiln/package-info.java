/** Kiln as a library. What is public is supported, unless it is marked {@link dev.kiln.Internal}. */
@NullMarked
package dev.kiln;

import org.jspecify.annotations.NullMarked;
