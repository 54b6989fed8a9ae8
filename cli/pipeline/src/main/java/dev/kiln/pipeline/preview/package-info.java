/** Chooses what of an asset to show, frames it, and draws it into files. */
@NullMarked
package dev.kiln.pipeline.preview;

import org.jspecify.annotations.NullMarked;
