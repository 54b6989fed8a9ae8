package dev.kiln.cli.build;

import dev.kiln.Internal;
import dev.kiln.asset.Candidate;
import dev.kiln.pipeline.job.Job;
import java.util.List;

/**
 * A batch command that {@code kiln build} runs one asset at a time, so that it redoes only what changed. Both methods
 * use the command's options and its output folder, and ignore its input paths.
 */
@Internal
public interface PerAssetCommand {
    /** Does for one candidate what the batch would. It passes over one that was only found and is of no use. */
    void runItem(Job job, Candidate item);

    /** Writes what is about the batch as a whole, such as an index, without doing the items' work. */
    default void runSummary(Job job, List<Candidate> items) {}
}
