package dev.kiln.cli.command;

import dev.kiln.cli.build.Build;
import dev.kiln.cli.build.BuildRequest;
import dev.kiln.cli.build.Depfile;
import dev.kiln.cli.build.Watch;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.Shard;
import dev.kiln.pipeline.job.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run the steps of a kiln.json, redoing only what changed. A bundle step gives the outputs"
                + " content-hashed names and a PixiJS manifest.",
        footer = {
            "  kiln build",
            "  kiln build art -o game/assets --watch",
            "  kiln build art --check",
            "  kiln build art --shard 2/4"
        })
final class BuildCommand extends KilnCommand {
    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The folder that holds kiln.json. Default: this one.")
    private Path project = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "The output folder. Default: \"out\" in kiln.json.")
    private @Nullable Path output;

    @Option(names = "--check", description = "Write nothing, and fail if an output is missing or stale.")
    private boolean check;

    @Option(names = "--watch", description = "Keep running, and build again when a source changes.")
    private boolean watch;

    @Option(names = "--force", description = "Redo what is up to date too.")
    private boolean force;

    @Option(names = "--shard", paramLabel = "I/N", description = "Do share I of N, for a CI matrix.")
    private Shard shard = Shard.ALL;

    @Option(names = "--depfile", paramLabel = "FILE", description = "List the sources for Make or Ninja.")
    private @Nullable Path depfile;

    @Option(
            names = "--stamp",
            paramLabel = "FILE",
            description = "Touch this file after a good build, and make it the depfile's target.")
    private @Nullable Path stamp;

    @Override
    public void run(Job job) {
        UsageException.require(
                !check || (!watch && depfile == null && stamp == null),
                "--check writes nothing, so it cannot go with --watch, --depfile or --stamp");
        BuildRequest request = new BuildRequest(project, output, shard, check, force);
        if (watch) {
            Watch.run(request, job, () -> buildInOwnJob(request, job));
        } else {
            build(request, job);
        }
    }

    /** A failed pass must not count against the next. */
    private Optional<Build> buildInOwnJob(BuildRequest request, Job watcher) {
        List<Build> builds = new ArrayList<>();
        watcher.listener().forgetFaults();
        newJob(watcher.listener()).run(project, job -> build(request, job).ifPresent(builds::add));
        return builds.stream().findFirst();
    }

    private Optional<Build> build(BuildRequest request, Job job) {
        Optional<Build> build = Build.run(request, new StepCommands(), job);
        if (!job.hasFailed()) {
            build.ifPresent(done -> Depfile.write(done, depfile, stamp));
        }
        return build;
    }
}
