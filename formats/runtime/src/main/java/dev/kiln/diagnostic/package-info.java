/** A fault in an asset as a value: the rule it breaks, its place, what was found and what to do. */
@NullMarked
package dev.kiln.diagnostic;

import org.jspecify.annotations.NullMarked;
