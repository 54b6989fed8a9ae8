/** Turns the names and playing options of a command line into poses. */
@NullMarked
package dev.kiln.pipeline.play;

import org.jspecify.annotations.NullMarked;
