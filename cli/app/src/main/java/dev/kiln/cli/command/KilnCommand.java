package dev.kiln.cli.command;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.output.OutputOwner;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.JobListener;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.job.Verbosity;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every command has. */
@Command(sortOptions = false, abbreviateSynopsis = true, usageHelpWidth = 100, footerHeading = "%nExamples:%n")
@Internal
public abstract class KilnCommand {
    private static final int LAST = 1000;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--overwrite",
            order = LAST - 1,
            description = "Also replace files that Kiln did not write for this result, or that were changed since.")
    private boolean overwrite;

    @Option(
            names = {"-q", "--quiet"},
            order = LAST,
            description = "Print only errors and requested results.")
    private boolean quiet;

    @Option(
            names = {"-v", "--verbose"},
            order = LAST + 1,
            description = "Print more about the work.")
    private boolean verbose;

    @Option(names = "--threads", paramLabel = "N", order = LAST + 2, description = "Default: one for each core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = LAST + 3,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, order = LAST + 4, description = "Show Kiln's version.")
    boolean version;

    /** Does the command's work. It may throw an {@link AssetException} or a {@link UsageException}. */
    public abstract void run(Job job);

    /** A job with this command's verbosity and threads, and with this command as the owner of its outputs. */
    public final Job newJob(JobListener listener) {
        UsageException.require(threads >= 1, "--threads must be at least 1");
        Verbosity level = verbose ? Verbosity.VERBOSE : Verbosity.NORMAL;
        Job job = new Job(listener, quiet ? Verbosity.QUIET : level, threads);
        List<Path> sources =
                spec.positionalParameters().stream().flatMap(KilnCommand::paths).toList();
        job.outputs().belongTo(new OutputOwner(spec.name().replace("kiln ", ""), sources));
        Stream.ofNullable(spec.findOption("--output"))
                .flatMap(KilnCommand::paths)
                .forEach(job.outputs().policy()::allow);
        job.outputs().policy().offer("--overwrite");
        if (overwrite) {
            job.outputs().policy().overwrite();
        }
        return job;
    }

    private static Stream<Path> paths(ArgSpec argument) {
        Object value = argument.getValue();
        Stream<?> values = value instanceof List<?> list ? list.stream() : Stream.ofNullable(value);
        return values.filter(Path.class::isInstance).map(Path.class::cast);
    }
}
