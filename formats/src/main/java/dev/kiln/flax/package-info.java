/**
 * The Flax engine's chunked assets: reading and checking them as the engine does, and baking a rig into a character
 * that it can play. Times in animations are frames, and space is left-handed with y up.
 */
@NullMarked
package dev.kiln.flax;

import org.jspecify.annotations.NullMarked;
