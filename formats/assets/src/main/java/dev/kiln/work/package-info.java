/** Spreads work over threads. */
@NullMarked
package dev.kiln.work;

import org.jspecify.annotations.NullMarked;
