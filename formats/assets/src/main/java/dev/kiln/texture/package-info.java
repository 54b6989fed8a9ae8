/** Encodes atlas pages as PNG, WebP or KTX2, and searches for the smallest file that keeps a measured quality. */
@NullMarked
package dev.kiln.texture;

import org.jspecify.annotations.NullMarked;
