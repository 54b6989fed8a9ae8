/** The formats that {@code convert} writes, and what they share: naming results and writing textures beside them. */
@NullMarked
package dev.kiln.pipeline.convert;

import org.jspecify.annotations.NullMarked;
