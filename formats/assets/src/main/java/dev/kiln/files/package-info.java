/** Reading and writing files on disk: what a job has read, and what it may replace. */
@NullMarked
package dev.kiln.files;

import org.jspecify.annotations.NullMarked;
