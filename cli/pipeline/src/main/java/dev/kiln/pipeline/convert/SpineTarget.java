package dev.kiln.pipeline.convert;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.compare.PoseComparison;
import dev.kiln.compare.PoseErrors;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Decimals;
import dev.kiln.io.Source;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.reduce.Reduction;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import dev.kiln.spine.SpineReader;
import dev.kiln.spine.VersionChange;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.json.SpineJsonWriter;
import dev.kiln.spine.skel.SkelWriter;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.work.Workers;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a Spine skeleton of some version with its atlas, then reads it back and plays it against the source. */
final class SpineTarget implements Target {
    private static final double DEFAULT_TOLERANCE = 0.5;

    /** In units. Errors are stated in whole steps of this, which is more than two runtimes' rounding differs by. */
    private static final double ERROR_STEP = 0.01;

    private static final Set<AssetKind> SOURCES =
            EnumSet.of(AssetKind.SPINE_JSON, AssetKind.SPINE_SKEL, AssetKind.KILN);

    private final boolean binary;

    /** A skeleton's file, with how it plays against the source. */
    private record Written(byte[] bytes, PoseErrors errors) {}

    SpineTarget(boolean binary) {
        this.binary = binary;
    }

    @Override
    public String extension() {
        return binary ? ".skel" : ".json";
    }

    @Override
    public boolean takesFound(AssetKind kind) {
        return SOURCES.contains(kind);
    }

    @Override
    public void checkOptions(ConvertOptions options) {
        requestedVersion(options);
    }

    private static Optional<SpineVersion> requestedVersion(ConvertOptions options) {
        return Optional.ofNullable(options.spineVersion)
                .map(text -> SpineVersion.parse(text)
                        .filter(version -> !version.isBefore(SkelWriter.OLDEST))
                        .orElseThrow(() -> new UsageException(
                                "--spine-version must be one of " + writableVersions() + ", not \"" + text + "\"")));
    }

    private static String writableVersions() {
        return Arrays.stream(SpineVersion.values())
                .filter(version -> !version.isBefore(SkelWriter.OLDEST))
                .map(SpineVersion::toString)
                .collect(Collectors.joining(", "));
    }

    @Override
    public void convert(Conversion conversion) {
        Asset asset = conversion.asset();
        Location origin = asset.places().of(asset.rig().origin());
        SpineVersion own = SpineVersion.of(asset.rig())
                .orElseThrow(() -> new AssetException(
                        Rule.FEATURE_UNSUPPORTED,
                        origin,
                        "only a Spine skeleton, or a .kiln made from one, can become "
                                + (binary ? "a .skel" : "Spine JSON"),
                        "Convert it to kiln, laya-sk or flax."));
        SpineVersion version = requestedVersion(conversion.options()).orElse(own);
        if (version.isBefore(SkelWriter.OLDEST)) {
            throw new AssetException(
                    Rule.VERSION_UNSUPPORTED,
                    origin,
                    "the skeleton is from Spine " + own + ", and Kiln writes Spine from " + SkelWriter.OLDEST + " on",
                    "Upgrade it with --spine-version and one of " + writableVersions() + ".");
        }
        Rig source = SpineAtlasFile.write(conversion, version);
        conversion.attempt(found -> write(conversion, source, version, found)).ifPresent(written -> {
            String change = own == version ? "" : own + (version.isBefore(own) ? " downgraded to " : " upgraded to ");
            Job job = conversion.job();
            job.outputs().write(conversion.result(), written.bytes());
            job.noteOnSuccess(conversion.result() + ": " + Decimals.bytes(written.bytes().length) + ", Spine " + change
                    + version + ", " + describe(written.errors()));
        });
    }

    private Written write(Conversion conversion, Rig source, SpineVersion version, Diagnostics found) {
        ConvertOptions options = conversion.options();
        Workers workers = conversion.job().workers();
        Places places = conversion.asset().places();
        double tolerance = Objects.requireNonNullElse(options.tolerance, DEFAULT_TOLERANCE);
        VersionChange change =
                VersionChange.of(source, version, tolerance, options.bake, Location.of(places.file()), workers);
        // Past the tolerance already, the result may still be accepted, and should then be small too.
        double left =
                tolerance - (change.log().error() < tolerance ? change.log().error() : 0);
        boolean dropKeys = options.tolerance != null;
        Rig rig = dropKeys || SpineVersion.of(source).orElseThrow() != version
                ? Reduction.ofKeys(
                        change.rig(), left, (timeline, allowance) -> change.fit(timeline, allowance, dropKeys), workers)
                : source;
        byte[] bytes = binary
                ? SkelWriter.write(rig, editorData(conversion), places, found)
                : SpineJsonWriter.write(rig, editorData(conversion), options.minify)
                        .getBytes(StandardCharsets.UTF_8);
        PoseErrors errors =
                found.hasErrors() ? new PoseErrors() : play(source, new Source(conversion.result(), bytes), workers);
        change.report(source, places, found);
        check(errors, tolerance, version, Location.of(conversion.asset().file()), found);
        return new Written(bytes, errors);
    }

    /** A .skel has the editor's data for all of its parts or for none, so it gains none that the source lacks. */
    private EditorData editorData(Conversion conversion) {
        Asset asset = conversion.asset();
        EditorData editor = EditorData.of(asset.places());
        if (binary && (conversion.options().minify || editor.isEmpty())) {
            return new EditorData();
        }
        editor.addMeshSizes(asset.rig(), asset.textures().atlas());
        return editor;
    }

    private PoseErrors play(Rig source, Source written, Workers workers) {
        Diagnostics found = new Diagnostics();
        Places places = new Places(written.file());
        Rig result =
                binary ? SpineReader.readBinary(written, found, places) : SpineReader.readJson(written, found, places);
        RigIntegrity.check(result, places, found);
        found.list().stream().filter(Diagnostic::isError).findFirst().ifPresent(fault -> {
            throw new AssetException(
                    fault.rule(), Location.of(written.file()), "the result would not load: " + fault.problem(), "");
        });
        return playsAlike(source, result) ? new PoseErrors() : PoseComparison.of(source, result, workers);
    }

    /** Whether all that a pose depends on came back bit for bit, so that no sampling is needed. */
    private static boolean playsAlike(Rig source, Rig result) {
        return source.behaviours().equals(result.behaviours())
                && source.referenceScale() == result.referenceScale()
                && source.bones().equals(result.bones())
                && source.slots().equals(result.slots())
                && source.constraints().equals(result.constraints())
                && source.skins().equals(result.skins())
                && source.animations().equals(result.animations());
    }

    private static void check(
            PoseErrors errors, double allowed, SpineVersion version, Location where, Diagnostics found) {
        double tolerance = Math.max(allowed, ERROR_STEP);
        boolean tooFar = worst(errors).error() > tolerance;
        if (tooFar) {
            found.add(
                    Rule.POSE_ERROR_EXCEEDED,
                    where,
                    "Spine " + version + " plays it differently: " + describe(errors) + ", past the tolerance of "
                            + PoseErrors.format(tolerance),
                    "Adjust it in the editor, or allow a larger --tolerance.");
        }
        errors.faults(tolerance, where).stream()
                .filter(it -> !tooFar || it.rule() != Rule.POSE_ERROR_EXCEEDED)
                .forEach(found::add);
    }

    /** The least tolerance that admits every vertex, bone origin and bone matrix, with the place that decides it. */
    private static PoseErrors.Reading worst(PoseErrors errors) {
        return Stream.of(PoseErrors.Measure.VERTEX, PoseErrors.Measure.BONE, PoseErrors.Measure.MATRIX)
                .map(measure -> new PoseErrors.Reading(
                        errors.worst(measure).error() / measure.limit(1),
                        errors.worst(measure).spot()))
                .max(Comparator.comparingDouble(PoseErrors.Reading::error))
                .orElseThrow();
    }

    private static String describe(PoseErrors errors) {
        PoseErrors.Reading worst = worst(errors);
        if (worst.error() < ERROR_STEP) {
            return "worst error under " + ERROR_STEP + " units";
        }
        double roundedUp = Math.ceil(worst.error() / ERROR_STEP) * ERROR_STEP;
        return "worst error " + PoseErrors.format(roundedUp) + " units, of " + worst.spot();
    }
}
