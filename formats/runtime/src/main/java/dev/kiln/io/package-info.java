/** Bytes, file names and limits. */
@NullMarked
package dev.kiln.io;

import org.jspecify.annotations.NullMarked;
