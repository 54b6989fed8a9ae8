/** Runs work as jobs that succeed or fail as a whole, alone or in batches. */
@NullMarked
package dev.kiln.pipeline.job;

import org.jspecify.annotations.NullMarked;
