/** Compares two assets, and reports how closely they match. */
@NullMarked
package dev.kiln.pipeline.verify;

import org.jspecify.annotations.NullMarked;
