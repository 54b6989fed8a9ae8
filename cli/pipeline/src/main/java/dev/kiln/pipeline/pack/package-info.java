/** Packs and unpacks files for a job, and reports the result. */
@NullMarked
package dev.kiln.pipeline.pack;

import org.jspecify.annotations.NullMarked;
