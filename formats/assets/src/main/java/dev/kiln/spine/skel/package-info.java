/** Spine's binary form. */
@NullMarked
package dev.kiln.spine.skel;

import org.jspecify.annotations.NullMarked;
