/** Proves that two assets play alike, and reports how nearly. */
@NullMarked
package dev.kiln.pipeline.verify;

import org.jspecify.annotations.NullMarked;
