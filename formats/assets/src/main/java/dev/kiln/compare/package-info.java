/** Measures how far apart two rigs pose, and holds a rig against poses that another runtime recorded. */
@NullMarked
package dev.kiln.compare;

import org.jspecify.annotations.NullMarked;
