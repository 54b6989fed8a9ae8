/** Proves that two assets play alike, and reports how nearly. */
@NullMarked
package dev.kiln.cli.verify;

import org.jspecify.annotations.NullMarked;
