/** The outcome of a validation as text, JSON, SARIF, JUnit XML and GitHub annotations. */
@NullMarked
package dev.kiln.pipeline.report;

import org.jspecify.annotations.NullMarked;
