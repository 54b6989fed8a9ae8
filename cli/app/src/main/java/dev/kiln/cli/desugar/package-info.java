/** A step of Kiln's own build, which makes {@code kiln.jar} start faster. It is not in that jar. */
@NullMarked
package dev.kiln.cli.desugar;

import org.jspecify.annotations.NullMarked;
