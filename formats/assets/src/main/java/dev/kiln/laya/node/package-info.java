/** Trees of display nodes, of any LayaAir version, as the bones and slots of a rig. */
@NullMarked
package dev.kiln.laya.node;

import org.jspecify.annotations.NullMarked;
