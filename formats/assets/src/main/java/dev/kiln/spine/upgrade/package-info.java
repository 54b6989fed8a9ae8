/** Changes a rig so that a newer Spine version plays it the same. */
@NullMarked
package dev.kiln.spine.upgrade;

import org.jspecify.annotations.NullMarked;
