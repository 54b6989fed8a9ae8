package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.RegionOverlaps;
import dev.kiln.atlas.Textures;
import dev.kiln.rig.Attachment;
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

    private final DecodedPages wanted;
    private final DecodedPages got;
    private final Map<List<Integer>, Boolean> copiedPages = new HashMap<>();

    /** It keeps the pages that it decodes, so ask for regions page by page. */
    public RegionComparison(Textures expected, Textures actual) {
        wanted = new DecodedPages(expected);
        got = new DecodedPages(actual);
    }

    /**
     * The regions of two atlases that serve one rig. Of one that only meshes use, what lies under their triangles is
     * compared, since a packer may fill the rest with other sprites. One that the rig does not use may be on one side
     * only, and is left out if it lies on a page that was packed by polygons.
     */
    public static ContentErrors of(Rig rig, Textures expected, Textures actual) {
        Map<String, Region> wanted = expected.atlas().regionsByName();
        Map<String, Region> got = actual.atlas().regionsByName();
        Uses uses = new Uses(rig, wanted);
        List<Pair> pairs = new ArrayList<>();
        List<Difference> differences = new ArrayList<>();
        BitSet wantedNested = RegionOverlaps.pagesOf(expected.atlas());
        BitSet gotNested = RegionOverlaps.pagesOf(actual.atlas());
        wanted.forEach((name, region) -> {
            Region other = got.get(name);
            List<double[]> own = uses.meshesOf(name);
            boolean used = uses.includes(name);
            if (other != null && (used || !(wantedNested.get(region.page()) || gotNested.get(other.page())))) {
                pairs.add(new Pair(region, other, own.isEmpty() || uses.quads.contains(name), own));
            } else if (used) {
                differences.add(Difference.missing(nameOf(region)));
            }
        });
        got.forEach((name, region) -> {
            if (!wanted.containsKey(name) && uses.includes(name)) {
                differences.add(Difference.extra(nameOf(region)));
            }
        });
        return new ContentErrors(0, compare(pairs, expected, actual), differences);
    }

    static String nameOf(Region region) {
        return "the region \"" + region.name() + "\"";
    }

    /** Goes page by page, so that few are held at once. */
    static List<ContentErrors.Image> compare(List<Pair> pairs, Textures expected, Textures actual) {
        RegionComparison comparison = new RegionComparison(expected, actual);
        return pairs.stream()
                .sorted(Comparator.<Pair>comparingInt(pair -> pair.expected.page())
                        .thenComparingInt(pair -> pair.actual.page()))
                .map(pair -> new ContentErrors.Image(nameOf(pair.expected), comparison.errorOf(pair)))
                .toList();
    }

    /** Whether both lie in the same place of pages with the same bytes. Nothing is decoded to tell. */
    public boolean areCopies(Region expected, Region actual) {
        return liesAlike(expected, actual)
                && copiedPages.computeIfAbsent(
                        List.of(expected.page(), actual.page()),
                        unused -> wanted.hasSameFile(expected.page(), got, actual.page()));
    }

    private static boolean liesAlike(Region one, Region other) {
        return one.x() == other.x()
                && one.y() == other.y()
                && one.width() == other.width()
                && one.height() == other.height()
                && one.degrees() == other.degrees()
                && one.trim().left() == other.trim().left()
                && one.trim().top() == other.trim().top()
                && one.trimmedRight() == other.trimmedRight()
                && one.trimmedBottom() == other.trimmedBottom();
    }

    /** Over the whole rectangles. */
    public TexelError errorOf(Region expected, Region actual) {
        return errorOf(new Pair(expected, actual, true, List.of()));
    }

    /** Over what a rig draws of them, which may be nothing. */
    public TexelError errorAsDrawn(Rig rig, Region expected, Region actual) {
        Uses uses = new Uses(rig, wanted.textures().atlas().regionsByName());
        return errorOf(
                new Pair(expected, actual, uses.quads.contains(expected.name()), uses.meshesOf(expected.name())));
    }

    private TexelError errorOf(Pair pair) {
        if (areCopies(pair.expected, pair.actual)) {
            // Two copies of a damaged page must not pass.
            wanted.get(pair.expected.page());
            return TexelError.NONE;
        }
        TexelError error = TexelError.NONE;
        if (pair.whole
                && !(liesAlike(pair.expected, pair.actual)
                        && wanted.hasSamePixels(pair.expected, got, pair.actual.page()))) {
            error = errorUnder(TexelComparison.UNIT_SQUARE, true, pair);
        }
        double[] triangles =
                pair.meshes.stream().flatMapToDouble(Arrays::stream).toArray();
        return triangles.length == 0 ? error : error.orWorse(errorUnder(triangles, false, pair));
    }

    private TexelError errorUnder(double[] triangles, boolean quad, Pair pair) {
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

    /** How a rig draws each region. */
    private static final class Uses {
        final Set<String> quads = new HashSet<>();
        private final Rig rig;
        private final Map<String, Region> regions;
        private final Map<String, List<Attachment>> meshes = new HashMap<>();

        Uses(Rig rig, Map<String, Region> regions) {
            this.rig = rig;
            this.regions = regions;
            for (Skin skin : rig.skins()) {
                for (Skin.Entry entry : skin.entries()) {
                    if (entry.attachment() instanceof Attachment.Textured textured) {
                        add(textured);
                    }
                }
            }
        }

        private void add(Attachment.Textured attachment) {
            for (int frame = 0; frame < attachment.picture().frameCount(); frame++) {
                String name = attachment.picture().regionName(frame);
                if (attachment instanceof Attachment.Quad) {
                    quads.add(name);
                } else {
                    meshes.computeIfAbsent(name, unused -> new ArrayList<>()).add(attachment);
                }
            }
        }

        boolean includes(String name) {
            return quads.contains(name) || meshes.containsKey(name);
        }

        /** As in {@link Pair}. */
        List<double[]> meshesOf(String name) {
            List<double[]> corners = new ArrayList<>();
            for (Attachment mesh : meshes.getOrDefault(name, List.of())) {
                double[] uvs = AttachmentShapes.uvs(rig, mesh, regions.get(name));
                corners.add(AttachmentShapes.corners(uvs, AttachmentShapes.triangles(rig, mesh)));
            }
            return corners;
        }
    }
}
