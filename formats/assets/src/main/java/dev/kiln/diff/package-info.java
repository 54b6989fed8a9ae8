/** Names what was edited between two versions of a rig or an atlas, each cause once. */
@NullMarked
package dev.kiln.diff;

import org.jspecify.annotations.NullMarked;
