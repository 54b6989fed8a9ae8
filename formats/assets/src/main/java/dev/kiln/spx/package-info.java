/** The sprites and projects of Go+ Spx, read as rigs. Their units are the stage's: y is up, from its centre. */
@NullMarked
package dev.kiln.spx;

import org.jspecify.annotations.NullMarked;
