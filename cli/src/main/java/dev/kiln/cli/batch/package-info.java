/** Runs work for a command: its inputs, outputs, messages and threads. */
@NullMarked
package dev.kiln.cli.batch;

import org.jspecify.annotations.NullMarked;
