package dev.kiln.pipeline.verify;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.atlas.Textures;
import dev.kiln.compare.AtlasComparison;
import dev.kiln.compare.AttachmentComparison;
import dev.kiln.compare.BakeComparison;
import dev.kiln.compare.ContentErrors;
import dev.kiln.compare.PoseComparison;
import dev.kiln.compare.PoseComparison.Take;
import dev.kiln.compare.PoseErrors;
import dev.kiln.compare.PoseErrors.Reading;
import dev.kiln.compare.PoseLocation;
import dev.kiln.compare.RegionComparison;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Decimals;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.DrawList;
import dev.kiln.pose.Sampler;
import dev.kiln.pose.Tessellator;
import dev.kiln.renderer.Bounds;
import dev.kiln.renderer.Camera;
import dev.kiln.renderer.Look;
import dev.kiln.renderer.Quality;
import dev.kiln.renderer.Renderer;
import dev.kiln.renderer.Stage;
import dev.kiln.rig.Animation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plays two assets against each other on all threads, compares their contents, and draws them where asked. */
@Internal
public final class Verifier {
    private static final int PICTURE_SIDE = 512;
    private static final int PICTURE_MARGIN = 8;
    /** Opaque, since blend modes agree only on colour, and grey, so that both additive and multiply show. */
    private static final Look LOOK = new Look(Quality.EXACT, 0x808080ff);

    private static final int PICTURES_A_TAKE = 6;
    private static final int FRAMES_KEPT = 4;
    private static final Set<AssetKind> ATLASES = EnumSet.of(AssetKind.ATLAS, AssetKind.LAYA_ATLAS);

    private final Job job;
    private final Asset expected;
    private final Asset actual;
    private final CompiledRig expectedRig;
    private final CompiledRig actualRig;
    private final PoseComparison comparison;
    private final List<Take> takes;
    private final PoseErrors[] errorsOfTake;
    private final double tolerance;
    private final List<FramePair> frames = new ArrayList<>();
    private final @Nullable ContentErrors contents;
    private boolean picturesCount;

    /**
     * Compares the two. With no tolerance given, a baked asset gets that of {@code convert}.
     *
     * @param posesOnly whether to leave out attachments and images
     */
    public Verifier(Job job, Asset expected, Asset actual, @Nullable Double tolerance, boolean posesOnly) {
        this.job = job;
        this.expected = expected;
        this.actual = actual;
        expectedRig = CompiledRig.of(expected.rig());
        actualRig = CompiledRig.of(actual.rig());
        comparison = new PoseComparison(expectedRig, actualRig, isBaked(expected) || isBaked(actual));
        double usual = comparison.isBaked() ? PoseComparison.BAKED_TOLERANCE : PoseComparison.DEFAULT_TOLERANCE;
        this.tolerance = tolerance == null ? usual : tolerance;
        takes = comparison.takes();
        errorsOfTake = new PoseErrors[takes.size()];
        job.workers().run("poses", takes.size(), take -> errorsOfTake[take] = comparison.compare(takes.get(take)));
        contents = posesOnly ? null : compareContents();
    }

    /** Where an atlas's sprites lie is the packer's choice, so two atlases have no poses to compare. */
    public static boolean areAtlases(Asset expected, Asset actual) {
        return ATLASES.contains(expected.kind()) && ATLASES.contains(actual.kind());
    }

    /** See {@link #areAtlases}. */
    public static Verdict compareAtlases(Asset expected, Asset actual) {
        ContentErrors found = AtlasComparison.of(expected.textures(), actual.textures());
        return new Verdict(
                expected.file().toString(),
                actual.file().toString(),
                "",
                0,
                new PoseErrors(),
                Verdict.describe(found, "region"),
                List.of(),
                faultsOf(found, Location.of(actual.file())));
    }

    private static boolean isBaked(Asset asset) {
        return asset.kind() == AssetKind.LAYA_SK || asset.kind() == AssetKind.FLAX_FOLDER;
    }

    private boolean haveTextures() {
        return !expected.textures().isEmpty() && !actual.textures().isEmpty();
    }

    /** Two bakes of one source may have the same bones and still lay their images out differently. */
    private boolean comparesByLook() {
        return comparison.isBaked() || haveTextures() && (isBaked(expected) || isBaked(actual));
    }

    private ContentErrors compareContents() {
        Textures wanted = expected.textures();
        Textures got = actual.textures();
        if (comparesByLook()) {
            return BakeComparison.of(comparison, wanted, got, tolerance);
        }
        ContentErrors attachments =
                AttachmentComparison.of(expectedRig, wanted.atlas(), actual.rig(), got.atlas(), tolerance);
        return haveTextures() ? attachments.and(RegionComparison.of(expected.rig(), wanted, got)) : attachments;
    }

    private Map<String, String> describeContents() {
        Map<String, String> lines = new LinkedHashMap<>();
        if (contents == null) {
            lines.put("Not compared", "attachments and images, as only poses were asked for");
            return lines;
        }
        String what = !comparesByLook()
                ? ", shown or not: shapes, weights, triangles and texture coordinates"
                : haveTextures()
                        ? ": blend modes, masks, triangles, texture coordinates and tints"
                        : ": blend modes and masks";
        lines.put("Attachments", contents.attachments() + what);
        if (haveTextures()) {
            lines.putAll(Verdict.describe(contents, comparesByLook() ? "image" : "region"));
        } else {
            Asset bare = expected.textures().isEmpty() ? expected : actual;
            lines.put("Not compared", "pixels, as " + bare.file() + " has no textures");
        }
        return lines;
    }

    private static List<Diagnostic> faultsOf(ContentErrors contents, Location where) {
        return contents.differences().stream().map(it -> it.toFault(where)).toList();
    }

    /**
     * Draws both; the second with the first's textures if it has none.
     *
     * @param everyTake whether to draw several moments of every take and fail on a difference, or only the worst
     *     poses, to show them
     */
    public void draw(Renderer renderer, boolean everyTake) {
        picturesCount = everyTake;
        Textures actualTextures = actual.textures().isEmpty() ? expected.textures() : actual.textures();
        int[] chosen = IntStream.range(0, takes.size())
                .boxed()
                .sorted(Comparator.comparingDouble(take -> -worstOf(take).error()))
                .limit(everyTake ? takes.size() : FRAMES_KEPT)
                .mapToInt(take -> take)
                .toArray();
        try (Stage first = renderer.stage(expected.textures());
                Stage second = renderer.stage(actualTextures)) {
            job.workers().run("pictures", chosen.length, index -> {
                Take take = takes.get(chosen[index]);
                Performer one = new Performer(take, expectedRig, expected.textures(), first);
                Performer other = new Performer(take, actualRig, actualTextures, second);
                moments(chosen[index], everyTake).stream()
                        .map(moment -> drawPair(moment, one, other))
                        .min(FramePair.WORST_FIRST)
                        .ifPresent(this::keepIfAmongWorst);
            });
        }
    }

    private Reading worstOf(int take) {
        return Collections.max(errorsOfTake[take].poses(), Comparator.comparingDouble(Reading::error));
    }

    private List<Reading> moments(int take, boolean spread) {
        List<Reading> all = errorsOfTake[take].poses();
        Set<Reading> moments = new LinkedHashSet<>(List.of(worstOf(take)));
        for (int i = 0; spread && i < PICTURES_A_TAKE; i++) {
            moments.add(all.get((2 * i + 1) * all.size() / (2 * PICTURES_A_TAKE)));
        }
        return List.copyOf(moments);
    }

    private FramePair drawPair(Reading moment, Performer one, Performer other) {
        DrawList first = one.listAt(moment.spot().seconds());
        DrawList second = other.listAt(moment.spot().seconds());
        Bounds bounds = other.stage.extendToVisible(one.stage.extendToVisible(Bounds.EMPTY, first), second);
        Camera camera = Camera.fitting(bounds, PICTURE_SIDE, PICTURE_SIDE, PICTURE_MARGIN);
        double shift = Math.min(tolerance, moment.error()) * PICTURE_SIDE / camera.width();
        PoseLocation spot = moment.spot();
        return FramePair.of(
                new PoseLocation(spot.skin(), spot.animation(), spot.seconds(), ""),
                moment.error(),
                one.stage.draw(first, camera, LOOK),
                other.stage.draw(second, camera, LOOK),
                shift);
    }

    private synchronized void keepIfAmongWorst(FramePair pair) {
        frames.add(pair);
        frames.sort(FramePair.WORST_FIRST.thenComparing(it -> it.spot().toString()));
        frames.subList(Math.min(FRAMES_KEPT, frames.size()), frames.size()).clear();
    }

    public synchronized Verdict verdict() {
        PoseErrors errors = comparison.compareContents();
        Arrays.stream(errorsOfTake).forEach(errors::addAll);
        Location where = Location.of(actual.file());
        List<Diagnostic> faults = new ArrayList<>(errors.faults(tolerance, where));
        faults.addAll(faultsOf(contents == null ? ContentErrors.NONE : contents, where));
        for (FramePair pair : frames) {
            if (picturesCount && !pair.matches()) {
                faults.add(new Diagnostic(Rule.RENDER_MISMATCH, where, "the pictures differ: " + pair.describe(), ""));
            }
        }
        long looks = takes.stream().map(Take::skins).distinct().count();
        long animations = takes.stream()
                .map(Take::animation)
                .filter(Objects::nonNull)
                .distinct()
                .count();
        String scope = Decimals.count(animations, "animation") + " in " + Decimals.count(looks, "skin")
                + (comparison.isBaked() ? "; visible vertices and their order, as one is baked" : "");
        return new Verdict(
                expected.file().toString(),
                actual.file().toString(),
                scope,
                tolerance,
                errors,
                describeContents(),
                List.copyOf(frames),
                faults);
    }

    /** One side of one take. */
    private static final class Performer {
        final Stage stage;

        private final Sampler sampler;
        private final Tessellator tessellator;
        private final @Nullable Animation animation;

        Performer(Take take, CompiledRig compiled, Textures textures, Stage stage) {
            this.stage = stage;
            sampler = take.sampler(compiled);
            tessellator = new Tessellator(compiled, textures.atlas());
            animation = take.animationIn(compiled.rig());
        }

        DrawList listAt(double seconds) {
            return tessellator.draw(sampler.at(animation, seconds));
        }
    }
}
