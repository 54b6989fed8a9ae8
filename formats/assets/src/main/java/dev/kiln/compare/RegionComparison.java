package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.RegionOverlaps;
import dev.kiln.atlas.Textures;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compares the pixels of regions one by one, however each side has packed, turned, trimmed, scaled or encoded them. */
@Internal
public final class RegionComparison {
    /**
     * One sprite on both sides.
     *
     * @param whole whether its rectangle is drawn
     * @param meshes for each mesh that draws it, the texture coordinates of each triangle's corners
     */
    record Pair(Region expected, Region actual, boolean whole, List<double[]> meshes) {}

    private RegionComparison() {}

    /**
     * The regions of two atlases that serve one rig. Of one that only meshes use, what lies under their triangles is
     * compared, since a packer may fill the rest with other sprites. One that the rig does not use may be on one side
     * only, and is left out if it lies on a page that was packed by polygons.
     */
    public static ContentErrors of(Rig rig, Textures expected, Textures actual) {
        Map<String, Region> wanted = expected.atlas().regionsByName();
        Map<String, Region> got = actual.atlas().regionsByName();
        Set<String> quads = new HashSet<>();
        Map<String, List<double[]>> meshes = new HashMap<>();
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                if (entry.attachment() instanceof Attachment.Textured textured) {
                    addUses(rig, textured, wanted, quads, meshes);
                }
            }
        }
        List<Pair> pairs = new ArrayList<>();
        List<Difference> differences = new ArrayList<>();
        BitSet wantedNested = RegionOverlaps.pagesOf(expected.atlas());
        BitSet gotNested = RegionOverlaps.pagesOf(actual.atlas());
        wanted.forEach((name, region) -> {
            Region other = got.get(name);
            List<double[]> own = meshes.getOrDefault(name, List.of());
            boolean used = quads.contains(name) || !own.isEmpty();
            if (other != null && (used || !(wantedNested.get(region.page()) || gotNested.get(other.page())))) {
                pairs.add(new Pair(region, other, own.isEmpty() || quads.contains(name), own));
            } else if (used) {
                differences.add(Difference.missing(nameOf(region)));
            }
        });
        got.forEach((name, region) -> {
            if (!wanted.containsKey(name) && (quads.contains(name) || meshes.containsKey(name))) {
                differences.add(Difference.extra(nameOf(region)));
            }
        });
        return new ContentErrors(0, compare(pairs, expected, actual), differences);
    }

    private static void addUses(
            Rig rig,
            Attachment.Textured attachment,
            Map<String, Region> regions,
            Set<String> quads,
            Map<String, List<double[]>> meshes) {
        Picture picture = attachment.picture();
        for (int frame = 0; frame < picture.frameCount(); frame++) {
            String name = picture.regionName(frame);
            if (attachment instanceof Attachment.Quad) {
                quads.add(name);
            } else {
                double[] uvs = AttachmentShapes.uvs(rig, attachment, regions.get(name));
                meshes.computeIfAbsent(name, unused -> new ArrayList<>())
                        .add(AttachmentShapes.corners(uvs, AttachmentShapes.triangles(rig, attachment)));
            }
        }
    }

    static String nameOf(Region region) {
        return "the region \"" + region.name() + "\"";
    }

    /** Goes page by page, so that few are held at once. */
    static List<ContentErrors.Image> compare(List<Pair> pairs, Textures expected, Textures actual) {
        DecodedPages wanted = new DecodedPages(expected);
        DecodedPages got = new DecodedPages(actual);
        return pairs.stream()
                .sorted(Comparator.<Pair>comparingInt(pair -> pair.expected.page())
                        .thenComparingInt(pair -> pair.actual.page()))
                .map(pair -> new ContentErrors.Image(nameOf(pair.expected), errorOf(pair, wanted, got)))
                .toList();
    }

    private static TexelError errorOf(Pair pair, DecodedPages wanted, DecodedPages got) {
        TexelError error = TexelError.NONE;
        if (pair.whole) {
            error = errorUnder(TexelComparison.UNIT_SQUARE, true, pair, wanted, got);
        }
        double[] triangles =
                pair.meshes.stream().flatMapToDouble(Arrays::stream).toArray();
        return triangles.length == 0 ? error : error.orWorse(errorUnder(triangles, false, pair, wanted, got));
    }

    private static TexelError errorUnder(
            double[] triangles, boolean quad, Pair pair, DecodedPages wanted, DecodedPages got) {
        return TexelComparison.of(
                new PageView(wanted, pair.expected.page(), quad ? wanted.storedPartOf(pair.expected) : null),
                wanted.placementOf(pair.expected),
                new PageView(got, pair.actual.page(), quad ? got.storedPartOf(pair.actual) : null),
                got.placementOf(pair.actual),
                triangles,
                new ImageAllowance(0, scalingOf(pair, wanted.textures(), got.textures()), true));
    }

    private static ImageAllowance.Scaling scalingOf(Pair pair, Textures expected, Textures actual) {
        if (pair.expected.ninePatch() != null || pair.actual.ninePatch() != null) {
            return ImageAllowance.Scaling.BY_CELLS;
        }
        boolean hard = hasHardPixels(expected, pair.expected) || hasHardPixels(actual, pair.actual);
        return hard ? ImageAllowance.Scaling.NEAREST : ImageAllowance.Scaling.SMOOTH;
    }

    private static boolean hasHardPixels(Textures textures, Region region) {
        return textures.atlas().pages().get(region.page()).sampling().magnify() == Page.Filter.NEAREST;
    }
}
