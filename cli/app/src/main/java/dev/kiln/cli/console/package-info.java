/** Standard output and standard error. */
@NullMarked
package dev.kiln.cli.console;

import org.jspecify.annotations.NullMarked;
