/** Spine skeletons, as JSON and binary. Versions 2.1 to 4.3 are read, and 3.8 to 4.3 written. */
@NullMarked
package dev.kiln.spine;

import org.jspecify.annotations.NullMarked;
