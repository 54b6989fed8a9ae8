/** Named rectangles on texture pages, whichever format described them. */
@NullMarked
package dev.kiln.atlas;

import org.jspecify.annotations.NullMarked;
