/** A rig while a Spine file is being read, for both file forms. */
@NullMarked
package dev.kiln.spine.draft;

import org.jspecify.annotations.NullMarked;
