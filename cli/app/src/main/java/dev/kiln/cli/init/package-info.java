/** Proposes a first {@code kiln.json} from what a folder holds. */
@NullMarked
package dev.kiln.cli.init;

import org.jspecify.annotations.NullMarked;
