/** Chooses what of an asset to show, frames it, and draws it into files. */
@NullMarked
package dev.kiln.cli.render;

import org.jspecify.annotations.NullMarked;
