/**
 * Makes a rig cheaper to store: rounds its numbers and drops keys within a bound on its posed vertices, or takes out
 * animations and skins.
 */
@NullMarked
package dev.kiln.reduce;

import org.jspecify.annotations.NullMarked;
