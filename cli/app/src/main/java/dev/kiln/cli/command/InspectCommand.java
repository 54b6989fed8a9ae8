package dev.kiln.cli.command;

import dev.kiln.json.JsonText;
import dev.kiln.pipeline.inspect.AssetFacts;
import dev.kiln.pipeline.inspect.FactSheet;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.Verbosity;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kiln inspect}. */
@Command(
        description = "Show what is in an asset. Long lists are cut short unless --verbose or --json is given.",
        footer = {"  kiln inspect hero.json", "  kiln inspect out/hero.kiln --json", "  kiln inspect Walk.flax"})
final class InspectCommand extends KilnCommand {
    @Parameters(paramLabel = "FILE", description = "Any asset that Kiln reads.")
    private Path file;

    @Option(names = "--json", description = "Print JSON, for a script.")
    private boolean json;

    @Mixin
    private AssetOptions open;

    @Override
    public void run(Job job) {
        Map<String, @Nullable Object> facts = AssetFacts.of(job, file, open.toOpenOptions(), json);
        if (!job.hasFailed()) {
            job.print(json ? JsonText.pretty(facts) : FactSheet.of(facts, job.verbosity() == Verbosity.VERBOSE));
        }
    }
}
