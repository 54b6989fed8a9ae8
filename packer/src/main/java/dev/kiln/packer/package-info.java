/** Sprites in, pages and an atlas out: {@link dev.kiln.packer.Packer} lays them out, and AtlasFiles writes them. */
@NullMarked
package dev.kiln.packer;

import org.jspecify.annotations.NullMarked;
