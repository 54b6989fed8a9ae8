/** Judges assets: the rules and budgets of validation, and the comparison of two rigs' poses. */
@NullMarked
package dev.kiln.check;

import org.jspecify.annotations.NullMarked;
