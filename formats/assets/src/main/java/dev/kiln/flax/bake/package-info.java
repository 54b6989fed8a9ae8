/** Bakes a rig into a Flax character. */
@NullMarked
package dev.kiln.flax.bake;

import org.jspecify.annotations.NullMarked;
