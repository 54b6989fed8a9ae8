package dev.kiln.pipeline.diff;

import dev.kiln.Internal;
import dev.kiln.check.Budget;
import dev.kiln.io.Decimals;

/** An asset's figure for one budget, in both versions. */
@Internal
public record BudgetChange(String file, Budget budget, double before, double after) {
    String textOf(double figure) {
        return budget.isInBytes() ? Decimals.bytes((long) figure) : Decimals.format(figure, 2);
    }

    /** With its sign. */
    String difference() {
        return (after < before ? "-" : "+") + textOf(Math.abs(after - before));
    }

    String sentence() {
        return budget.id() + " from " + textOf(before) + " to " + textOf(after) + " (" + difference() + ")";
    }
}
