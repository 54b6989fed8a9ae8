/** What is in an asset, as facts that are printed as JSON or as text. */
@NullMarked
package dev.kiln.pipeline.inspect;

import org.jspecify.annotations.NullMarked;
