/** Makes a rig cheaper to store by rounding its numbers and dropping keys, within a bound on its posed vertices. */
@NullMarked
package dev.kiln.reduce;

import org.jspecify.annotations.NullMarked;
