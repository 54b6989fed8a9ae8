package dev.kiln.cli.command;

import dev.kiln.asset.OpenOptions;
import dev.kiln.check.Report;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.Shard;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.report.ReportFormat;
import dev.kiln.pipeline.report.RuleGuide;
import dev.kiln.pipeline.report.Validation;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "validate",
        description = "Check skeletons, atlases and their images together, against the rules and a project's budgets.",
        footer = {
            "  kiln validate art",
            "  kiln validate art --strict --format github",
            "  kiln validate art --format sarif -o kiln.sarif",
            "  kiln validate Content --model Content/hero.flax",
            "  kiln validate --explain region-missing"
        })
final class ValidateCommand extends KilnCommand {
    @Parameters(arity = "0..*", paramLabel = "PATH", description = "Assets, or folders to search.")
    private List<Path> paths = List.of();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, json, sarif, junit or github. Default: text.")
    private ReportFormat format = ReportFormat.TEXT;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the report there, and print it as text.")
    private @Nullable Path output;

    @Option(names = "--strict", description = "Fail on warnings too.")
    private boolean strict;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The budgets and rule settings. Default: the nearest kiln.json above each asset.")
    private @Nullable Path config;

    @Option(names = "--model", paramLabel = "FILE", description = "The Flax model that the Flax animations are for.")
    private @Nullable Path model;

    @Option(names = "--no-textures", description = "Check skeletons without their atlases.")
    private boolean noTextures;

    @Option(names = "--shard", paramLabel = "I/N", description = "Check only this machine's share of the files.")
    private Shard shard = Shard.ALL;

    @Option(names = "--explain", paramLabel = "RULE", description = "Describe a rule.")
    private @Nullable String explain;

    @Option(names = "--rules", description = "List the rules.")
    private boolean listRules;

    @Mixin
    private AssetOptions assets;

    @Override
    public void run(Job job) {
        if (explain != null) {
            job.print(RuleGuide.of(ruleNamed(explain)).explanation());
        } else if (listRules) {
            job.print(RuleGuide.overview());
        } else if (paths.isEmpty()) {
            throw new UsageException("name the files or folders to check");
        } else {
            OpenOptions.TextureNeed need = noTextures ? OpenOptions.TextureNeed.NONE : OpenOptions.TextureNeed.REQUIRED;
            new Validation(assets.toOpenOptions(need), config, model, shard)
                    .check(job, paths)
                    .ifPresent(report -> print(job, report));
        }
    }

    private void print(Job job, Report report) {
        String written = format.write(report, strict, job.verbosity());
        if (output == null) {
            job.print(written);
        } else {
            job.outputs().write(output, written);
            job.outputs().commit();
            job.print(ReportFormat.TEXT.write(report, strict, job.verbosity()));
        }
        if (!report.passes(strict)) {
            job.fail();
        }
    }

    private static Rule ruleNamed(String id) {
        List<String> ids = Stream.of(Rule.values()).map(Rule::id).toList();
        return Rule.withId(id)
                .orElseThrow(() -> new UsageException("there is no rule \"" + id + "\". "
                        + Suggestions.didYouMean(id, ids, "\"kiln validate --rules\" lists them.")));
    }
}
