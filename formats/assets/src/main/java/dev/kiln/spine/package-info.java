/** Spine skeletons of editor versions 2.1 to 4.3: JSON and binary in, binary out. */
@NullMarked
package dev.kiln.spine;

import org.jspecify.annotations.NullMarked;
