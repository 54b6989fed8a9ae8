package dev.kiln.pipeline.verify;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.asset.OpenOptions.TextureNeed;
import dev.kiln.compare.AtlasComparison;
import dev.kiln.compare.ContentErrors;
import dev.kiln.compare.PoseErrors;
import dev.kiln.compare.PoseFile;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.RendererSession;
import dev.kiln.pipeline.play.RequestPoser;
import dev.kiln.pipeline.verify.VerifyOptions.Depth;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The work of {@code verify}: opens the assets, compares them, and gives the job the summary, report and faults. */
@Internal
public record Verification(Job job, OpenOptions opening, VerifyOptions options) {
    private static final Set<AssetKind> ATLASES = EnumSet.of(AssetKind.ATLAS, AssetKind.LAYA_ATLAS);

    /** Empty if either does not open. */
    public Optional<Verdict> compare(Path expected, Path actual) {
        TextureNeed need =
                options.depth != Depth.POSES || options.report != null ? TextureNeed.IF_FOUND : TextureNeed.NONE;
        OpenOptions first = opening.withTextures(options.depth == Depth.PIXELS ? TextureNeed.REQUIRED : need);
        // These options describe the first asset only, since the second may have been repacked or upgraded.
        OpenOptions second =
                opening.withTextures(need).withAtlas(null).withAlpha(null).withSourceVersion(null);
        List<Optional<Asset>> both = Arrays.asList(Optional.empty(), Optional.empty());
        job.workers().run("assets", 2, job.diagnostics(), (found, side) -> {
            Assets assets = new Assets(job.inputs(), side == 0 ? first : second, found);
            both.set(side, assets.open(side == 0 ? expected : actual));
        });
        return both.get(0).flatMap(one -> both.get(1).map(other -> conclude(verdictOf(one, other))));
    }

    /** Checks an asset against a file of recorded poses. */
    public void compareWithRecording(Path file, Path recording) {
        PoseFile poses = new PoseFile(job.inputs().read(recording));
        job.assets(opening.withTextures(TextureNeed.NONE)).open(file).ifPresent(asset -> {
            double tolerance = options.toleranceFor(asset.rig().origin().bakedRate() > 0);
            PoseErrors errors = poses.compare(asset.rig(), new RequestPoser(asset));
            List<Diagnostic> faults = errors.faults(tolerance, Location.of(file));
            conclude(new Verdict(recording, file, "those recorded", tolerance, errors, Map.of(), List.of(), faults));
        });
    }

    private Verdict verdictOf(Asset expected, Asset actual) {
        if (options.depth != Depth.POSES && ATLASES.contains(expected.kind()) && ATLASES.contains(actual.kind())) {
            // Two atlases have no poses to compare: the packer chooses where the sprites lie.
            ContentErrors found = AtlasComparison.of(expected.textures(), actual.textures());
            Map<String, String> lines = Verdict.describe(found, "region");
            List<Diagnostic> faults = found.faults(Location.of(actual.file()));
            return new Verdict(expected.file(), actual.file(), "", 0, new PoseErrors(), lines, List.of(), faults);
        }
        Verifier verifier = new Verifier(job.workers(), expected, actual, options);
        if (options.depth == Depth.PIXELS || !expected.textures().isEmpty() && options.report != null) {
            if (actual.textures().isEmpty()) {
                job.note(actual.file() + " has no textures, so it is drawn with those of " + expected.file() + ".");
            }
            RendererSession.run(job, options.backend, verifier::draw);
        }
        return verifier.verdict();
    }

    private Verdict conclude(Verdict verdict) {
        verdict.summary().forEach((label, finding) -> job.note(label + " ".repeat(17 - label.length()) + finding));
        if (options.report != null) {
            Path page = options.report.resolve("index.html");
            job.outputs().write(page, ReportPage.of(verdict));
            job.outputs().commit();
            job.note("Report           " + page);
        }
        verdict.faults().forEach(job.diagnostics()::add);
        job.note(verdict.conclusion());
        return verdict;
    }
}
