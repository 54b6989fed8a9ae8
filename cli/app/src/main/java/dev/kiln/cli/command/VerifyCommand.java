package dev.kiln.cli.command;

import dev.kiln.asset.Asset;
import dev.kiln.asset.OpenOptions;
import dev.kiln.compare.PoseComparison;
import dev.kiln.compare.PoseErrors;
import dev.kiln.compare.PoseFile;
import dev.kiln.diagnostic.Location;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.play.RequestPoser;
import dev.kiln.pipeline.verify.ReportPage;
import dev.kiln.pipeline.verify.Verdict;
import dev.kiln.pipeline.verify.Verifier;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        if (tolerance != null && tolerance < 0) {
            throw new UsageException("--tolerance must be 0 or more");
        }
        if (posesOnly && pixels) {
            throw new UsageException("give --poses-only or --pixels, not both");
        }
        Optional<Verdict> verdict;
        if (second != null && against == null) {
            verdict = compareAssets(job, second);
        } else if (second == null && against != null && !pixels) {
            verdict = compareWithRecording(job, against);
        } else {
            throw new UsageException("give two assets, or one with --against POSEFILE and without --pixels");
        }
        verdict.ifPresent(found -> conclude(job, found));
    }

    private Optional<Verdict> compareAssets(Job job, Path other) {
        OpenOptions.TextureNeed ifFound =
                !posesOnly || report != null ? OpenOptions.TextureNeed.IF_FOUND : OpenOptions.TextureNeed.NONE;
        Optional<Asset> expected = job.assets(open.toOpenOptions(pixels ? OpenOptions.TextureNeed.REQUIRED : ifFound))
                .open(first);
        // What is said about the atlas is about A's: B may well have been packed anew.
        Optional<Asset> actual = job.assets(
                        open.toOpenOptions(ifFound).withAtlas(null).withAlpha(null))
                .open(other);
        if (expected.isEmpty() || actual.isEmpty()) {
            return Optional.empty();
        }
        if (!posesOnly && Verifier.areAtlases(expected.get(), actual.get())) {
            return Optional.of(Verifier.compareAtlases(expected.get(), actual.get()));
        }
        Verifier verifier = new Verifier(job, expected.get(), actual.get(), tolerance, posesOnly);
        if (pixels || !expected.get().textures().isEmpty() && report != null) {
            if (actual.get().textures().isEmpty()) {
                job.note(other + " has no textures, so it is drawn with those of " + first + ".");
            }
            drawing.draw(job, renderer -> verifier.draw(renderer, pixels));
        }
        return Optional.of(verifier.verdict());
    }

    private Optional<Verdict> compareWithRecording(Job job, Path recording) {
        PoseFile poses = new PoseFile(job.inputs().read(recording));
        return job.assets(open.toOpenOptions(OpenOptions.TextureNeed.NONE))
                .open(first)
                .map(asset -> {
                    boolean baked = asset.rig().origin().bakedRate() > 0;
                    double usual = baked ? PoseComparison.BAKED_TOLERANCE : PoseComparison.DEFAULT_TOLERANCE;
                    double limit = tolerance == null ? usual : tolerance;
                    PoseErrors errors = poses.compare(asset.rig(), new RequestPoser(asset));
                    return new Verdict(
                            recording.toString(),
                            first.toString(),
                            "those recorded",
                            limit,
                            errors,
                            Map.of(),
                            List.of(),
                            errors.faults(limit, Location.of(first)));
                });
    }

    private void conclude(Job job, Verdict verdict) {
        verdict.summary().forEach((label, finding) -> job.note(label + " ".repeat(17 - label.length()) + finding));
        if (report != null) {
            Path page = report.resolve("index.html");
            job.outputs().write(page, ReportPage.of(verdict));
            job.outputs().commit();
            job.note("Report           " + page);
        }
        verdict.faults().forEach(job.diagnostics()::add);
        job.note(verdict.conclusion());
    }
}
