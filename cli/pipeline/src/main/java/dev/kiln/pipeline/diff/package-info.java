/** The work of {@code diff}: finds the assets that two trees do not share, compares them, and reports. */
@NullMarked
package dev.kiln.pipeline.diff;

import org.jspecify.annotations.NullMarked;
