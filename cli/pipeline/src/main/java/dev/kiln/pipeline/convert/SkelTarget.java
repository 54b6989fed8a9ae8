package dev.kiln.pipeline.convert;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.SpineAtlas;
import dev.kiln.atlas.Textures;
import dev.kiln.compare.PoseComparison;
import dev.kiln.compare.PoseErrors;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.rig.Rig;
import dev.kiln.spine.SpineReader;
import dev.kiln.spine.skel.SkelWriter;
import dev.kiln.spine.upgrade.MeshTrimUpgrade;
import dev.kiln.spine.upgrade.SpineUpgrade;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.texture.TextureFormat;
import dev.kiln.texture.TextureSettings;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes Spine's binary skeleton with its atlas, then reads the skeleton back and plays it against the source. */
final class SkelTarget implements Target {
    private static final double DEFAULT_TOLERANCE = 0.5;
    /** In units. Errors are stated in whole steps of this, which is more than two runtimes' rounding differs by. */
    private static final double ERROR_STEP = 0.01;

    private static final Set<AssetKind> SOURCES =
            EnumSet.of(AssetKind.SPINE_JSON, AssetKind.SPINE_SKEL, AssetKind.KILN);

    @Override
    public String extension() {
        return ".skel";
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
                        .orElseThrow(() -> new UsageException("--spine-version must be one of "
                                + writableVersions(SkelWriter.OLDEST) + ", not \"" + text + "\"")));
    }

    private static String writableVersions(SpineVersion oldest) {
        return Arrays.stream(SpineVersion.values())
                .filter(version -> !version.isBefore(oldest) && !version.isBefore(SkelWriter.OLDEST))
                .map(SpineVersion::toString)
                .collect(Collectors.joining(", "));
    }

    @Override
    public void convert(Conversion conversion) {
        Asset asset = conversion.asset();
        Job job = conversion.job();
        Location origin = asset.places().of(asset.rig().origin());
        SpineVersion own = SpineVersion.of(asset.rig())
                .orElseThrow(() -> new AssetException(
                        Rule.FEATURE_UNSUPPORTED,
                        origin,
                        "only a Spine skeleton, or a .kiln made from one, can become a .skel",
                        "Convert it to kiln, laya-sk or flax."));
        SpineVersion version = requestedVersion(conversion.options()).orElse(own);
        requireWritable(own, version, origin);

        MeshTrimUpgrade source =
                MeshTrimUpgrade.of(asset.rig(), conversion.pages().write(conversion.encode(asset.textures())));
        writeAtlas(conversion, source.atlas(), version);
        job.diagnostics()
                .attempt(() ->
                        SkelWriter.write(SpineUpgrade.to(version, source.rig()), asset.places(), job.diagnostics()))
                .ifPresent(bytes -> {
                    PoseErrors errors = play(asset.rig(), new Source(conversion.result(), bytes));
                    if (conversion
                            .attempt(found -> check(conversion, errors, version, found))
                            .isPresent()) {
                        job.outputs().write(conversion.result(), bytes);
                        job.noteOnSuccess(conversion.result() + ": " + Decimals.bytes(bytes.length) + ", Spine "
                                + (own == version ? "" : own + " upgraded to ") + version + ", " + describe(errors));
                    }
                });
    }

    private static void requireWritable(SpineVersion own, SpineVersion version, Location where) {
        if (version.isBefore(own)) {
            throw new AssetException(
                    Rule.VERSION_UNSUPPORTED,
                    where,
                    "a skeleton of Spine " + own + " cannot be downgraded to " + version,
                    "Choose --spine-version from " + writableVersions(own)
                            + ", or export the older version from Spine.");
        }
        if (version.isBefore(SkelWriter.OLDEST)) {
            throw new AssetException(
                    Rule.VERSION_UNSUPPORTED,
                    where,
                    "the skeleton is from Spine " + own + ", and Kiln writes .skel from " + SkelWriter.OLDEST + " on",
                    "Upgrade it with --spine-version and one of " + writableVersions(own) + ".");
        }
    }

    private static void writeAtlas(Conversion conversion, Atlas atlas, SpineVersion version) {
        Textures textures = conversion.asset().textures();
        if (textures.isEmpty()) {
            return;
        }
        Job job = conversion.job();
        for (Region region : textures.atlas().regions()) {
            if (!SpineAtlas.canName(region.name())) {
                job.diagnostics()
                        .add(
                                Rule.NAME_INVALID,
                                textures.places().of(region),
                                "a Spine atlas cannot hold a region named \"" + region.name() + "\"",
                                "Rename it without colons, control characters or spaces at its ends.");
            }
        }
        SpineAtlas.Dialect dialect =
                version.isBefore(SpineVersion.V4_0) ? SpineAtlas.Dialect.OLD : SpineAtlas.Dialect.NEW;
        TextureSettings texture = conversion.options().texture;
        if (dialect == SpineAtlas.Dialect.OLD && texture != null && texture.format() == TextureFormat.KTX2) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED,
                    Location.of(conversion.asset().file()),
                    "the runtimes of Spine " + version + " cannot load KTX2 pages",
                    "Choose another --texture, or upgrade with --spine-version.");
        }
        Path file = conversion.beside(".atlas");
        if (!(atlas.equals(textures.atlas())
                && servesAsItIs(job, textures.places().file(), file, dialect))) {
            job.outputs().write(file, SpineAtlas.write(atlas, dialect));
        }
    }

    /** Whether the source's atlas is already where the result's belongs, in a dialect that its runtime reads. */
    private static boolean servesAsItIs(Job job, Path source, Path result, SpineAtlas.Dialect dialect) {
        if (!FileNames.absolute(source).equals(FileNames.absolute(result))) {
            return false;
        }
        Source text = job.inputs().read(source);
        return !Json.startsObject(text) && (dialect == SpineAtlas.Dialect.NEW || SpineAtlas.dialectOf(text) == dialect);
    }

    private static PoseErrors play(Rig source, Source written) {
        Rig result = SpineReader.readBinary(written, new Diagnostics(), new Places(written.file()));
        return playsAlike(source, result) ? new PoseErrors() : PoseComparison.of(source, result);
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

    private static PoseErrors check(Conversion conversion, PoseErrors errors, SpineVersion version, Diagnostics found) {
        double tolerance = Objects.requireNonNullElse(conversion.options().tolerance, DEFAULT_TOLERANCE);
        Location where = Location.of(conversion.asset().file());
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
        return errors;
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
