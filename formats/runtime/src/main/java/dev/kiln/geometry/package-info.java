/** Curves and transforms of the plane. Playing has mutable transforms of its own, so as not to allocate. */
@NullMarked
package dev.kiln.geometry;

import org.jspecify.annotations.NullMarked;
