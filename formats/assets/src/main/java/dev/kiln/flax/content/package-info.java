/** The assets inside {@code .flax} files: models, clips, graphs, materials and textures. */
@NullMarked
package dev.kiln.flax.content;

import org.jspecify.annotations.NullMarked;
