package dev.kiln.cli.command;

import dev.kiln.pipeline.diff.DiffFormat;
import dev.kiln.pipeline.diff.DiffResult;
import dev.kiln.pipeline.diff.DiffRun;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kiln diff}. */
@Command(
        description =
                "Show what changed in the art, by meaning: between two assets or folders, or since a git revision.",
        customSynopsis = {"kiln diff [OPTIONS] OLD NEW", "       kiln diff [OPTIONS] --base REV [PATH]"},
        footer = {
            "  kiln diff old/hero.json new/hero.skel",
            "  kiln diff --base HEAD art --report out/changes",
            "  kiln diff --base origin/main --format markdown --fail-on breaking"
        })
final class DiffCommand extends KilnCommand {
    /** The changes that make the command fail. */
    enum Gate {
        BREAKING,
        ANY
    }

    @Parameters(
            arity = "0..2",
            paramLabel = "PATH",
            description = "OLD and NEW. With --base, one asset or folder. Default: the working folder.")
    private List<Path> paths = List.of();

    @Option(names = "--base", paramLabel = "REV", description = "Compare the working tree with this git revision.")
    private @Nullable String base;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text, json, markdown or github. Default: text.")
    private DiffFormat format = DiffFormat.TEXT;

    @Option(names = "--fail-on", paramLabel = "WHAT", description = "Exit with 1 on such a change: breaking or any.")
    private @Nullable Gate gate;

    @Option(
            names = "--report",
            paramLabel = "DIR",
            description = "Write DIR/index.html, which plays both versions, and a GIF of each change.")
    private @Nullable Path report;

    @Mixin
    private RendererOptions drawing;

    @Mixin
    private AssetOptions open;

    @Override
    public void run(Job job) {
        UsageException.require(
                base == null ? paths.size() == 2 : paths.size() < 2,
                "give OLD and NEW, or --base REV and at most one path");
        DiffRun run = new DiffRun(job, open.toOpenOptions(), report, drawing.backend());
        DiffResult result = base == null
                ? run.between(paths.get(0), paths.get(1))
                : run.since(base, paths.isEmpty() ? Path.of("") : paths.get(0));
        job.print(format.write(result));
        if (gate == Gate.ANY && !result.changes().isEmpty() || gate == Gate.BREAKING && result.breaking() > 0) {
            job.fail();
        }
    }
}
