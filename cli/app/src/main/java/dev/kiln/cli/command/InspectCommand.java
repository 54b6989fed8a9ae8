package dev.kiln.cli.command;

import dev.kiln.asset.OpenOptions;
import dev.kiln.diff.RigOutline;
import dev.kiln.json.JsonText;
import dev.kiln.pipeline.inspect.AssetFacts;
import dev.kiln.pipeline.inspect.FactSheet;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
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

    @Option(names = "--outline", description = "Print every value of a skeleton, one a line, for a text diff.")
    private boolean outline;

    @Mixin
    private AssetOptions open;

    @Override
    public void run(Job job) {
        if (outline) {
            UsageException.require(!json, "give --json or --outline, not both");
            job.assets(open.toOpenOptions(OpenOptions.TextureNeed.NONE))
                    .open(file)
                    .ifPresent(asset -> job.print(RigOutline.text(asset.rig())));
            return;
        }
        Map<String, @Nullable Object> facts = AssetFacts.of(job, file, open.toOpenOptions(), json);
        if (!job.hasFailed()) {
            job.print(json ? JsonText.pretty(facts) : FactSheet.of(facts, job.verbosity() == Verbosity.VERBOSE));
        }
    }
}
