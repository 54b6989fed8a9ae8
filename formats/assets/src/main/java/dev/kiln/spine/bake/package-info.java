/** Turns into keys whatever another Spine version cannot say, or would pose differently. */
@NullMarked
package dev.kiln.spine.bake;

import org.jspecify.annotations.NullMarked;
