/** What a rig looks like at a time: keys, constraints, mixing and triangles. Posing allocates nothing per frame. */
@NullMarked
package dev.kiln.pose;

import org.jspecify.annotations.NullMarked;
