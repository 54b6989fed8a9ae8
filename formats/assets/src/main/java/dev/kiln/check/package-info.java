/** Judges assets by the rules and budgets of validation. */
@NullMarked
package dev.kiln.check;

import org.jspecify.annotations.NullMarked;
