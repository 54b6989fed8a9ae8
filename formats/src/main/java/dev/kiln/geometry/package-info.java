/** Transforms of the plane, for the code that reads and bakes rigs. Playing has flat arrays of its own. */
@NullMarked
package dev.kiln.geometry;

import org.jspecify.annotations.NullMarked;
