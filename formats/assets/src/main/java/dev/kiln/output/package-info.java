/** Writes files whole, and replaces only those that Kiln wrote. {@link dev.kiln.output.OutputCommit} has the rule. */
@NullMarked
package dev.kiln.output;

import org.jspecify.annotations.NullMarked;
