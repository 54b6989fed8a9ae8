/** One thin class for each command, and the options that several share. */
@NullMarked
package dev.kiln.cli.command;

import org.jspecify.annotations.NullMarked;
