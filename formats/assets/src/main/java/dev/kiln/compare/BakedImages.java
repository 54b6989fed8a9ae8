package dev.kiln.compare;

import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Compares what two attachments draw, where names cannot match them: a baker lays images out anew, paints tints into
 * them
 * and may turn a region into a mesh. Only the order of the source's vertices is kept, so images are matched by those.
 */
final class BakedImages {
    private final Side expected;
    private final Side actual;
    private final Map<String, TexelError> errors = new LinkedHashMap<>();
    private final Map<String, Difference> differences = new LinkedHashMap<>();

    private record Side(Rig rig, DecodedPages pages, Map<String, Region> regions) {
        Side(Rig rig, Textures textures) {
            this(rig, new DecodedPages(textures), textures.atlas().regionsByName());
        }

        Attachment.Textured attachment(ImagePair.Shown shown) {
            return (Attachment.Textured) rig.entry(shown.ref()).attachment();
        }

        @Nullable
        Region region(ImagePair.Shown shown) {
            return regions.get(attachment(shown).picture().regionName(shown.frame()));
        }

        int page(ImagePair.Shown shown) {
            Region region = region(shown);
            return region == null ? -1 : region.page();
        }
    }

    /** One side's attachment on its page. */
    private static final class Placed {
        final Side side;
        final Region region;
        final boolean quad;
        final Affine toPage;
        final double[] uvs;
        final double[] onPage;
        final Ints triangles;

        Placed(Side side, Attachment attachment, Region region) {
            this.side = side;
            this.region = region;
            quad = attachment instanceof Attachment.Quad;
            toPage = side.pages.placementOf(region);
            uvs = AttachmentShapes.uvs(side.rig, attachment, region);
            onPage = TexelComparison.transformed(toPage, uvs);
            triangles = AttachmentShapes.triangles(side.rig, attachment);
        }

        /** For a region, or a mesh that stands for one. */
        Rectangle2D rectangle() {
            return quad
                    ? side.pages.storedPartOf(region)
                    : TexelComparison.boundsOf(Affine.IDENTITY, AttachmentShapes.corners(onPage, triangles));
        }

        /** Two triangles fill a rectangle if they have all four corners, and share a diagonal. */
        boolean fillsRectangle() {
            double[] corners = AttachmentShapes.corners(onPage, triangles);
            double x = 0;
            double y = 0;
            for (int at = 0; at < corners.length; at += 2) {
                x += corners[at] / 6;
                y += corners[at + 1] / 6;
            }
            Rectangle2D box = rectangle();
            return quad
                    || triangles.size() == 6
                            && Affine.length(x - box.getCenterX(), y - box.getCenterY()) <= AffineFit.SLACK;
        }

        PageView view(boolean asRectangle, Floats tint, boolean multiplies) {
            return new PageView(side.pages, region.page(), asRectangle ? rectangle() : null, tint, multiplies);
        }
    }

    private BakedImages(Side expected, Side actual) {
        this.expected = expected;
        this.actual = actual;
    }

    /** {@code slack} gives the levels of 255 by which a pair's tints may differ. */
    static ContentErrors compare(
            Rig expected,
            Textures expectedTextures,
            Rig actual,
            Textures actualTextures,
            List<ImagePair> pairs,
            ToDoubleFunction<ImagePair> slack) {
        BakedImages images = new BakedImages(new Side(expected, expectedTextures), new Side(actual, actualTextures));
        pairs.stream()
                .sorted(Comparator.<ImagePair>comparingInt(pair -> images.expected.page(pair.expected))
                        .thenComparingInt(pair -> images.actual.page(pair.actual)))
                .forEachOrdered(pair -> images.compare(pair, slack.applyAsDouble(pair)));
        List<ContentErrors.Image> found = new ArrayList<>();
        images.errors.forEach((part, error) -> found.add(new ContentErrors.Image(part, error)));
        return new ContentErrors(0, found, List.copyOf(images.differences.values()));
    }

    private void compare(ImagePair pair, double slack) {
        Skin.Entry entry = expected.rig.entry(pair.expected.ref());
        Skin skin = expected.rig.skins().get(pair.expected.ref().skin());
        String region = expected.attachment(pair.expected).picture().regionName(pair.expected.frame());
        String part = AttachmentShapes.nameOf(expected.rig, skin, entry)
                + (region.equals(entry.key()) ? "" : ", with the region \"" + region + "\",");
        Region wantedRegion = expected.region(pair.expected);
        Region gotRegion = actual.region(pair.actual);
        if (wantedRegion == null || gotRegion == null) {
            differences.putIfAbsent(part, Difference.changed(part, "has no image on one side"));
            return;
        }
        Placed wanted = new Placed(expected, entry.attachment(), wantedRegion);
        Placed got = new Placed(actual, actual.attachment(pair.actual), gotRegion);
        boolean rectangles = wanted.quad || got.quad;
        if (rectangles
                ? !wanted.fillsRectangle() || !got.fillsRectangle()
                : !AttachmentShapes.sameTriangles(wanted.triangles, got.triangles)) {
            differences.putIfAbsent(part, Difference.changed(part, "has other triangles"));
            return;
        }
        Optional<Affine> fit = AffineFit.of(wanted.onPage, got.onPage);
        if (fit.isEmpty() || Math.abs(fit.get().determinant()) < 1e-6) {
            differences.putIfAbsent(part, Difference.changed(part, "has other texture coordinates"));
            return;
        }
        double[] triangles = AttachmentShapes.corners(wanted.uvs, got.quad ? got.triangles : wanted.triangles);
        boolean multiplies = expected.rig.slots().get(entry.slot()).blend() == Blend.MULTIPLY;
        for (ImagePair.Tints tints : pair.tints()) {
            TexelError error = TexelComparison.of(
                    wanted.view(rectangles, tints.expected(), multiplies),
                    wanted.toPage,
                    got.view(rectangles, tints.actual(), multiplies),
                    fit.get().times(wanted.toPage),
                    triangles,
                    new ImageAllowance(slack, ImageAllowance.Scaling.SMOOTH, false));
            errors.merge(part, error, TexelError::orWorse);
        }
    }
}
