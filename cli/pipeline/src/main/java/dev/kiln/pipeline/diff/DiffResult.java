package dev.kiln.pipeline.diff;

import dev.kiln.Internal;
import dev.kiln.check.Budget;
import dev.kiln.io.Decimals;
import java.util.List;

/**
 * All that one run of {@code diff} found.
 *
 * @param changes by file
 * @param budgets those that differ. They may do so with no change, as after repacking
 * @param bytesBefore with {@code bytesAfter}, the size of the assets whose files differ, with their atlases and pages
 * @param unreadable how many files could not be compared
 */
@Internal
public record DiffResult(
        List<FileChange> changes, List<BudgetChange> budgets, long bytesBefore, long bytesAfter, int unreadable) {
    public long breaking() {
        return changes.stream().filter(it -> it.change().breaking()).count();
    }

    /** Such as "3 changes in 2 files, 1 breaking." */
    String summary() {
        long files = changes.stream().map(FileChange::file).distinct().count();
        String found = changes.isEmpty()
                ? "No changes"
                : Decimals.count(changes.size(), "change") + " in " + Decimals.count(files, "file")
                        + (breaking() > 0 ? ", " + breaking() + " breaking" : "");
        BudgetChange size = new BudgetChange("", Budget.FILE_SIZE, (double) bytesBefore, (double) bytesAfter);
        return found
                + (unreadable > 0 ? ", but " + Decimals.count(unreadable, "file") + " could not be compared." : ".")
                + (bytesBefore == bytesAfter
                        ? ""
                        : " Size from " + Decimals.bytes(bytesBefore) + " to " + Decimals.bytes(bytesAfter) + " ("
                                + size.difference() + ").");
    }
}
