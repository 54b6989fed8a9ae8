package dev.kiln.pipeline.report;

import dev.kiln.Internal;
import dev.kiln.asset.OpenOptions;
import dev.kiln.check.Policy;
import dev.kiln.check.Report;
import dev.kiln.check.ValidationOptions;
import dev.kiln.check.Validator;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.Shard;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The work of {@code validate}.
 *
 * @param config null for the nearest {@code kiln.json} above each asset
 * @param model the Flax model that Flax animations are checked against
 */
@Internal
public record Validation(
        OpenOptions opening,
        @Nullable Path config,
        @Nullable Path model,
        Shard shard) {
    /** Empty if the configuration has an error, which is then among the job's diagnostics. */
    public Optional<Report> check(Job job, List<Path> paths) {
        Policy policy = config == null ? null : Policy.read(job.inputs().read(config), job.diagnostics());
        ValidationOptions options = new ValidationOptions(opening, policy, model, shard::owns);
        return job.hasFailed()
                ? Optional.empty()
                : Optional.of(Validator.check(paths, options, job.inputs(), job.workers()));
    }
}
