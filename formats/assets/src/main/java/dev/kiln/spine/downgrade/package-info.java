/** Changes a rig so that an older Spine version can store it. */
@NullMarked
package dev.kiln.spine.downgrade;

import org.jspecify.annotations.NullMarked;
