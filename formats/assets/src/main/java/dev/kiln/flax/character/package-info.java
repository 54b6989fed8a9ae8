/** Reads a character folder that Kiln wrote back as a rig. */
@NullMarked
package dev.kiln.flax.character;

import org.jspecify.annotations.NullMarked;
