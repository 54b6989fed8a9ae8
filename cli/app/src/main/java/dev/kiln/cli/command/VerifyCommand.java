package dev.kiln.cli.command;

import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.verify.Verification;
import dev.kiln.pipeline.verify.VerifyOptions;
import dev.kiln.pipeline.verify.VerifyOptions.Depth;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kiln verify}. */
@Command(
        description = "Compare two assets: their motion in every skin, all attachments, and each region's pixels.",
        footer = {
            "  kiln verify hero.json out/hero.kiln",
            "  kiln verify hero.json out/hero.kiln --tolerance 0.5 --pixels --report out/report",
            "  kiln verify old/ui.atlas new/ui.atlas",
            "  kiln verify hero.kiln --against recorded.poses.json.gz"
        })
final class VerifyCommand extends KilnCommand {
    @Parameters(index = "0", paramLabel = "A", description = "The asset that is taken to be right.")
    private Path first;

    @Parameters(index = "1", arity = "0..1", paramLabel = "B", description = "The asset to check.")
    private @Nullable Path second;

    @Option(names = "--against", paramLabel = "POSEFILE", description = "Check A against recorded poses instead.")
    private @Nullable Path against;

    @Option(
            names = "--tolerance",
            paramLabel = "UNITS",
            description = "How far a vertex or bone may be off. Default: 0.05, or 0.5 if one is baked.")
    private @Nullable Double tolerance;

    @Option(names = "--poses-only", description = "Compare motion alone, and no attachments or images.")
    private boolean posesOnly;

    @Option(names = "--pixels", description = "Also draw both and compare the pictures.")
    private boolean pixels;

    @Option(names = "--report", paramLabel = "DIR", description = "Write DIR/index.html, with plots and pictures.")
    private @Nullable Path report;

    @Mixin
    private RendererOptions drawing;

    @Mixin
    private AssetOptions open;

    @Override
    public void run(Job job) {
        VerifyOptions options = VerifyOptions.DEFAULT
                .withTolerance(tolerance)
                .withDepth(pixels ? Depth.PIXELS : posesOnly ? Depth.POSES : Depth.CONTENTS)
                .withReport(report)
                .withBackend(drawing.backend());
        UsageException.require(!posesOnly || !pixels, "give --poses-only or --pixels, not both");
        Verification verification = new Verification(job, open.toOpenOptions(), options);
        if (second != null && against == null) {
            verification.compare(first, second);
        } else if (second == null && against != null && !pixels) {
            verification.compareWithRecording(first, against);
        } else {
            throw new UsageException("give two assets, or one with --against POSEFILE and without --pixels");
        }
    }
}
