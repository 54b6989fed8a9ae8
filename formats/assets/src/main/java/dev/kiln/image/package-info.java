/** Pictures in memory, and the image files that they come from and go to. */
@NullMarked
package dev.kiln.image;

import org.jspecify.annotations.NullMarked;
