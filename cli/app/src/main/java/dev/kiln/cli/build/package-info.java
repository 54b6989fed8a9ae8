/**
 * Runs a {@code kiln.json}. Each step expands to tasks, and a task is one run of an ordinary command. A task leaves a
 * receipt of what it looked at and what it wrote, and is not run again while the receipt still holds.
 */
@NullMarked
package dev.kiln.cli.build;

import org.jspecify.annotations.NullMarked;
