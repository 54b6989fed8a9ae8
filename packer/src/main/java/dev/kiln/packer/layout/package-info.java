/** Places rectangles on as few and as small pages as it can find. It knows nothing of pixels. */
@NullMarked
package dev.kiln.packer.layout;

import org.jspecify.annotations.NullMarked;
