package dev.kiln.flax.bake;

import dev.kiln.atlas.Textures;
import dev.kiln.bake.Losses;
import dev.kiln.bake.PagePatch;
import dev.kiln.bake.TextureSheets;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.image.ImageSize;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Rig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * What a character is made of, before any of it is written.
 *
 * @param patches for each layer, its image; empty if it has none
 */
record CharacterPlan(
        List<DepthLayer> layers,
        List<Optional<PagePatch>> patches,
        TextureSheets sheets,
        BakedSkeleton skeleton,
        int modelVersion) {
    /** Half-precision coordinates are exact on a power-of-two texture up to this size. */
    static final int LONGEST_SIDE_FOR_HALVES = 2048;

    /** The bones that shades may add to a model that needs version 30 anyway. */
    private static final int SPARE_BONES_WITH_LAYOUTS = 512;

    /**
     * Stacks, tints, lays out and skins the recording's meshes. Throws an {@link AssetException} if Flax cannot.
     *
     * @param wantedVersion 0 for the portable one, unless it has too few bones or too coarse texture coordinates
     */
    static CharacterPlan of(
            Rig rig,
            Textures textures,
            PoseRecording recording,
            double tolerance,
            int wantedVersion,
            Losses losses,
            Location where) {
        List<DepthLayer> plain = DepthLayer.stack(recording);
        if (plain.isEmpty()) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED,
                    where,
                    "the rig never shows an image, and Flax refuses a model with no mesh",
                    rig.skins().size() > 1 ? "Choose a look with --skin." : "");
        }
        Map<Integer, ImageSize> known = new HashMap<>();
        Function<AttachmentMesh, Optional<ImageSize>> pageSize = mesh -> mesh.page() < 0
                ? Optional.empty()
                : Optional.of(known.computeIfAbsent(
                        mesh.page(), page -> textures.images().get(page).size()));

        SkeletonPlanner planner = new SkeletonPlanner(rig, recording, tolerance);
        BakedSkeleton untinted = planner.exact(plain);
        ToLongFunction<DepthLayer> texels = layer -> pageSize.apply(layer.mesh())
                .map(size -> layer.patch(Blend.NORMAL, size).texels())
                .orElse(0L);
        TintCopies tints =
                new TintCopies(recording, plain, untinted::boneCountOf, texels, spareBones(untinted, wantedVersion));
        FlaxLosses.addTints(losses, rig, tints.errorsBySlot());

        List<DepthLayer> layers = tints.layers();
        List<Optional<PagePatch>> cut = layers.stream()
                .map(layer -> pageSize.apply(layer.mesh())
                        .map(size ->
                                layer.patch(rig.slots().get(layer.mesh().slot()).blend(), size)))
                .toList();
        List<Optional<PagePatch>> whole = cut.stream()
                .map(patch -> patch.map(PagePatch::wholePageIfPlain))
                .toList();
        // Pages are packed well already, but one skin of many may use little of them.
        List<Optional<PagePatch>> patches =
                sheets(textures, cut).paddedTexels() < sheets(textures, whole).paddedTexels() ? cut : whole;
        TextureSheets sheets = sheets(textures, patches);

        boolean fitsHalfFloats = sheets.longestSide() <= LONGEST_SIDE_FOR_HALVES;
        int version = wantedVersion;
        if (version == 0) {
            boolean fewBones = planner.exact(layers).boneCount() <= SkinnedModel.MOST_BONES_BEFORE_LAYOUTS;
            version = fewBones && fitsHalfFloats ? SkinnedModel.PORTABLE_VERSION : SkinnedModel.LAYOUT_VERSION;
        }
        if (version == SkinnedModel.PORTABLE_VERSION && fitsHalfFloats) {
            sheets.padToPowersOfTwo();
        }
        FlaxLosses.addTextures(losses, textures.atlas(), sheets, version);
        return new CharacterPlan(layers, patches, sheets, planner.within(version, layers, where), version);
    }

    private static TextureSheets sheets(Textures textures, List<Optional<PagePatch>> patches) {
        return new TextureSheets(
                textures, patches.stream().flatMap(Optional::stream).toList());
    }

    /** Shades never cost a model the portable version. */
    private static int spareBones(BakedSkeleton skeleton, int wantedVersion) {
        int portable = SkinnedModel.MOST_BONES_BEFORE_LAYOUTS - skeleton.boneCount();
        boolean hasLayouts = wantedVersion == SkinnedModel.LAYOUT_VERSION || (wantedVersion == 0 && portable < 0);
        return hasLayouts
                ? Math.min(SPARE_BONES_WITH_LAYOUTS, SkinnedModel.MOST_BONES_IN_EVERY_RELEASE - skeleton.boneCount())
                : portable;
    }
}
