/** JSON values that know their place in a file, and JSON output. */
@NullMarked
package dev.kiln.json;

import org.jspecify.annotations.NullMarked;
