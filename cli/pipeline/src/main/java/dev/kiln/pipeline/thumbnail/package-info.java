/** Draws a tree of assets into thumbnails and a gallery page, redoing only what changed. */
@NullMarked
package dev.kiln.pipeline.thumbnail;

import org.jspecify.annotations.NullMarked;
