/** Turns values sampled frame by frame into keys of a rig. */
@NullMarked
package dev.kiln.laya.keys;

import org.jspecify.annotations.NullMarked;
