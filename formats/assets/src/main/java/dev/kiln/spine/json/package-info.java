/** Spine's JSON form. */
@NullMarked
package dev.kiln.spine.json;

import org.jspecify.annotations.NullMarked;
