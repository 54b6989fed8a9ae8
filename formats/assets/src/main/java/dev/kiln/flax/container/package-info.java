/** The storage of a {@code .flax} file: headers, chunks and primitive types. */
@NullMarked
package dev.kiln.flax.container;

import org.jspecify.annotations.NullMarked;
