/** The {@code kiln} command. Its classes are no API: scripts use the command line. */
@NullMarked
package dev.kiln.cli;

import org.jspecify.annotations.NullMarked;
