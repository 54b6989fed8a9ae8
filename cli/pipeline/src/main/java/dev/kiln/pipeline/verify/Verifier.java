package dev.kiln.pipeline.verify;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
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
import dev.kiln.spine.upgrade.MeshTrimUpgrade;
import dev.kiln.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plays two assets against each other on all threads, compares their contents, and draws them where asked. */
final class Verifier {
    private static final int PICTURE_SIDE = 512;
    private static final int PICTURE_MARGIN = 8;
    /** Opaque, since blend modes agree only on colour, and grey, so that both additive and multiply show. */
    private static final Look LOOK = new Look(Quality.EXACT, 0x808080ff);

    private static final int PICTURES_PER_TAKE = 6;
    private static final int FRAMES_KEPT = 4;

    private final Workers workers;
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
    private final boolean picturesCount;
    private final boolean equalRigs;

    Verifier(Workers workers, Asset first, Asset second, VerifyOptions options) {
        this.workers = workers;
        expected = withMeshRegionsOf(second, first);
        actual = withMeshRegionsOf(first, second);
        expectedRig = CompiledRig.of(expected.rig());
        actualRig = CompiledRig.of(actual.rig());
        comparison = new PoseComparison(expectedRig, actualRig, isBaked(expected) || isBaked(actual));
        tolerance = options.toleranceFor(comparison.isBaked());
        picturesCount = options.depth == VerifyOptions.Depth.PIXELS;
        takes = comparison.takes();
        equalRigs = expected.rig().equals(actual.rig());
        errorsOfTake = equalRigs ? comparison.ofEqualRigs(takes) : new PoseErrors[takes.size()];
        if (!equalRigs) {
            workers.run("poses", takes.size(), take -> errorsOfTake[take] = comparison.compare(takes.get(take)));
        }
        contents = options.depth == VerifyOptions.Depth.POSES ? null : compareContents();
    }

    /** An upgrade from Spine 3.6 or before gives some meshes regions of their own, which draw the same. */
    private static Asset withMeshRegionsOf(Asset other, Asset asset) {
        Textures own = asset.textures();
        MeshTrimUpgrade upgrade = MeshTrimUpgrade.of(asset.rig(), own.atlas());
        List<Region> regions = upgrade.atlas().regions();
        List<Region> added = regions.subList(own.atlas().regions().size(), regions.size());
        Set<String> others = added.isEmpty()
                ? Set.of()
                : other.textures().atlas().regionsByName().keySet();
        if (added.stream().map(Region::name).noneMatch(others::contains)) {
            return asset;
        }
        Textures textures = new Textures(upgrade.atlas(), own.images(), own.places());
        return new Asset(asset.file(), asset.kind(), upgrade.rig(), textures, asset.places());
    }

    private static boolean isBaked(Asset asset) {
        return asset.kind() == AssetKind.LAYA_SK || asset.kind() == AssetKind.FLAX_FOLDER;
    }

    private boolean haveTextures() {
        return !expected.textures().isEmpty() && !actual.textures().isEmpty();
    }

    /** Two bakes of one source may have the same bones and still lay their images out differently. */
    private boolean comparesAsDrawn() {
        return comparison.isBaked() || haveTextures() && (isBaked(expected) || isBaked(actual));
    }

    private ContentErrors compareContents() {
        Textures wanted = expected.textures();
        Textures got = actual.textures();
        if (comparesAsDrawn()) {
            return BakeComparison.of(comparison, wanted, got, tolerance);
        }
        boolean sameTrim =
                !haveTextures() || wanted.atlas().regions().equals(got.atlas().regions());
        ContentErrors attachments = equalRigs && sameTrim
                ? new ContentErrors(
                        expected.rig().skins().stream()
                                .mapToInt(skin -> skin.entries().size())
                                .sum(),
                        List.of(),
                        List.of())
                : AttachmentComparison.of(expectedRig, wanted.atlas(), actual.rig(), got.atlas(), tolerance);
        return haveTextures() ? attachments.and(RegionComparison.of(expected.rig(), wanted, got)) : attachments;
    }

    private Map<String, String> describeContents() {
        Map<String, String> lines = new LinkedHashMap<>();
        if (equalRigs) {
            lines.put("Rigs", "equal in every number, so those poses did not have to be played");
        }
        if (contents == null) {
            lines.put("Not compared", "attachments and images, as only poses were asked for");
            return lines;
        }
        String what = !comparesAsDrawn()
                ? ", shown or not: shapes, weights, triangles and texture coordinates"
                : haveTextures()
                        ? ": blend modes, masks, triangles, texture coordinates and tints"
                        : ": blend modes and masks";
        lines.put("Attachments", contents.attachments() + what);
        if (haveTextures()) {
            lines.putAll(Verdict.describe(contents, comparesAsDrawn() ? "image" : "region"));
        } else {
            Asset untextured = expected.textures().isEmpty() ? expected : actual;
            lines.put("Not compared", "pixels, as " + untextured.file() + " has no textures");
        }
        return lines;
    }

    /**
     * Draws both; the second with the first's textures if it has none. Where pictures are compared, that is several
     * moments of every take; otherwise only the worst poses, for the report.
     */
    void draw(Renderer renderer) {
        // A bake repeats the edges of its source's pages, so there both are drawn as they are.
        int longestSide = isBaked(expected) || isBaked(actual) ? 0 : renderer.maxPageSide();
        Textures expectedTextures = BorderedPages.of(expected.textures(), longestSide);
        Textures actualTextures =
                actual.textures().isEmpty() ? expectedTextures : BorderedPages.of(actual.textures(), longestSide);
        int[] chosen = IntStream.range(0, takes.size())
                .boxed()
                .sorted(Comparator.comparingDouble(take -> -worstOf(take).error()))
                .limit(picturesCount ? takes.size() : FRAMES_KEPT)
                .mapToInt(take -> take)
                .toArray();
        try (Stage first = renderer.stage(expectedTextures);
                Stage second = renderer.stage(actualTextures)) {
            workers.run("pictures", chosen.length, index -> {
                Take take = takes.get(chosen[index]);
                Side one = new Side(take, expectedRig, expectedTextures, first);
                Side other = new Side(take, actualRig, actualTextures, second);
                moments(chosen[index]).stream()
                        .map(moment -> drawPair(moment, one, other))
                        .min(FramePair.WORST_FIRST)
                        .ifPresent(this::keepIfAmongWorst);
            });
        }
    }

    private Reading worstOf(int take) {
        return Collections.max(errorsOfTake[take].poses(), Comparator.comparingDouble(Reading::error));
    }

    private List<Reading> moments(int take) {
        List<Reading> all = errorsOfTake[take].poses();
        Set<Reading> moments = new LinkedHashSet<>(List.of(worstOf(take)));
        for (int i = 0; picturesCount && i < PICTURES_PER_TAKE; i++) {
            moments.add(all.get((2 * i + 1) * all.size() / (2 * PICTURES_PER_TAKE)));
        }
        return List.copyOf(moments);
    }

    private FramePair drawPair(Reading moment, Side one, Side other) {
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

    synchronized Verdict verdict() {
        PoseErrors errors = comparison.compareContents();
        Arrays.stream(errorsOfTake).forEach(errors::addAll);
        Location where = Location.of(actual.file());
        List<Diagnostic> faults = new ArrayList<>(errors.faults(tolerance, where));
        faults.addAll(contents == null ? List.of() : contents.faults(where));
        for (FramePair pair : frames) {
            if (picturesCount && !pair.matches()) {
                faults.add(new Diagnostic(Rule.RENDER_MISMATCH, where, "the pictures differ: " + pair.describe(), ""));
            }
        }
        long skinSets = takes.stream().map(Take::skins).distinct().count();
        long animations = takes.stream()
                .map(Take::animation)
                .filter(Objects::nonNull)
                .distinct()
                .count();
        String scope = Decimals.count(animations, "animation") + " in " + Decimals.count(skinSets, "skin")
                + (comparison.isBaked() ? "; visible vertices and their order, as one is baked" : "");
        return new Verdict(
                expected.file(),
                actual.file(),
                scope,
                tolerance,
                errors,
                describeContents(),
                List.copyOf(frames),
                faults);
    }

    /** One side of one take. */
    private static final class Side {
        final Stage stage;

        private final Sampler sampler;
        private final Tessellator tessellator;
        private final @Nullable Animation animation;

        Side(Take take, CompiledRig compiled, Textures textures, Stage stage) {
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
