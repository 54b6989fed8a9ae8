package dev.kiln.pipeline;

import dev.kiln.asset.OpenOptions;
import dev.kiln.check.Report;
import dev.kiln.compare.PoseErrors;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.output.OutputOwner;
import dev.kiln.pipeline.convert.ConvertOptions;
import dev.kiln.pipeline.convert.Converter;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.Shard;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.job.Verbosity;
import dev.kiln.pipeline.report.Validation;
import dev.kiln.pipeline.verify.Verification;
import dev.kiln.pipeline.verify.VerifyOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Converts, verifies and validates as the commands do, and prints nothing. A fault in an asset is among the result's
 * diagnostics; a wrong option is an {@link IllegalArgumentException}. Immutable: start from {@link #DEFAULT}.
 */
public final class AssetPipeline {
    /** Uses every core, finds each asset's atlas, and replaces only its own earlier outputs. */
    public static final AssetPipeline DEFAULT =
            new AssetPipeline(OpenOptions.DEFAULT, Runtime.getRuntime().availableProcessors(), false);

    /**
     * The outcome of {@link #convert}. An asset that failed has no file, and does not stop the others.
     *
     * @param files the absolute paths of the files written, sorted
     */
    public record Converted(boolean succeeded, List<Path> files, List<Diagnostic> diagnostics) {}

    /**
     * The outcome of {@link #verify}.
     *
     * @param worstVertex the greatest distance between two posed vertices, in world units; NaN if an asset did not open
     */
    public record Verified(boolean matches, double worstVertex, List<Diagnostic> diagnostics) {}

    private final OpenOptions opening;
    private final int threads;
    private final boolean overwrite;

    private AssetPipeline(OpenOptions opening, int threads, boolean overwrite) {
        this.opening = opening;
        this.threads = threads;
        this.overwrite = overwrite;
    }

    public AssetPipeline withOpenOptions(OpenOptions options) {
        return new AssetPipeline(options, threads, overwrite);
    }

    public AssetPipeline withThreads(int count) {
        UsageException.require(count >= 1, "there must be at least one thread");
        return new AssetPipeline(opening, count, overwrite);
    }

    /** Whether files that Kiln did not write, or that were edited since, are replaced too. An input never is. */
    public AssetPipeline withOverwrite(boolean replace) {
        return new AssetPipeline(opening, threads, replace);
    }

    /** Converts files, and the assets anywhere below folders, into the folder {@code output}. */
    public Converted convert(List<Path> paths, Path output, ConvertOptions options) {
        UsageException.require(!paths.isEmpty(), "name the files or folders to convert");
        Converter converter = new Converter(options, opening, output);
        List<Diagnostic> found = Collections.synchronizedList(new ArrayList<>());
        Job job = newJob("convert", paths, found);
        boolean succeeded = job.run(paths.get(0), own -> converter.run(own, paths));
        return new Converted(succeeded, job.written().stream().sorted().toList(), List.copyOf(found));
    }

    /** Compares the motion, attachments and images of two assets, of which the first is taken to be right. */
    public Verified verify(Path expected, Path actual, VerifyOptions options) {
        List<Diagnostic> found = new ArrayList<>();
        double[] worst = {Double.NaN};
        boolean matches = newJob("verify", List.of(expected, actual), found)
                .run(
                        expected,
                        job -> new Verification(job, opening, options)
                                .compare(expected, actual)
                                .ifPresent(verdict -> worst[0] = verdict.errors()
                                        .worst(PoseErrors.Measure.VERTEX)
                                        .error()));
        return new Verified(matches, worst[0], List.copyOf(found));
    }

    /**
     * Checks files, and the assets anywhere below folders.
     *
     * @param config the budgets and rule settings; null for the nearest {@code kiln.json} above each asset
     */
    public Report validate(List<Path> paths, @Nullable Path config) {
        UsageException.require(!paths.isEmpty(), "name the files or folders to check");
        List<Diagnostic> found = new ArrayList<>();
        List<Report> reports = new ArrayList<>();
        newJob("validate", paths, found)
                .run(
                        paths.get(0),
                        job -> new Validation(opening, config, null, Shard.ALL)
                                .check(job, paths)
                                .ifPresent(reports::add));
        return reports.isEmpty() ? new Report(List.of(), found, List.of()) : reports.get(0);
    }

    private Job newJob(String command, List<Path> sources, List<Diagnostic> found) {
        Job job = new Job(found::add, Verbosity.VERBOSE, threads);
        job.outputs().belongTo(new OutputOwner(command, sources));
        if (overwrite) {
            job.outputs().policy().overwrite();
        }
        return job;
    }
}
