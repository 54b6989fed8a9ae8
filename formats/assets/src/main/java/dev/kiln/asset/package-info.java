/** Tells what a file is by its content, and opens it as a rig with its textures. */
@NullMarked
package dev.kiln.asset;

import org.jspecify.annotations.NullMarked;
