/** The files that tell each engine where its sprites are. */
@NullMarked
package dev.kiln.packer.descriptor;

import org.jspecify.annotations.NullMarked;
