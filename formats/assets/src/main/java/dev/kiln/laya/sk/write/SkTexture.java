package dev.kiln.laya.sk.write;

import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.bake.PagePatch;
import dev.kiln.bake.SlotTint;
import dev.kiln.bake.TextureSheets;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.geometry.Affine;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSize;
import dev.kiln.image.Images;
import dev.kiln.image.Png;
import dev.kiln.io.Source;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one page of a written {@code .sk}: LayaAir 3 loads no second. It is the source's own page if that shows all the
 * images as they are; otherwise they are laid out anew.
 */
final class SkTexture {
    private static final float[] CORNERS = {0, 0, 1, 1};

    private final Textures textures;
    private final int firstPage;
    private final boolean wholePages;
    private final @Nullable TextureSheets sheets;
    private final Page page;

    /** Throws an {@link AssetException} if the patches, of which there is at least one, do not fit a page. */
    SkTexture(Textures textures, List<PagePatch> patches, String file) {
        this.textures = textures;
        List<PagePatch> whole =
                patches.stream().map(PagePatch::wholePageIfPlain).distinct().toList();
        PagePatch first = whole.get(0);
        firstPage = first.page();
        ImageSize size = first.pageSize();
        if (whole.size() == 1
                && first.tint().equals(SlotTint.NONE)
                && textures.images().get(firstPage).size().equals(size)) {
            wholePages = true;
            sheets = null;
        } else {
            TextureSheets ofPages = new TextureSheets(textures, whole);
            TextureSheets ofImages = new TextureSheets(textures, patches);
            wholePages = ofImages.count() > 1 || (ofPages.count() == 1 && texels(ofPages) <= texels(ofImages));
            sheets = wholePages ? ofPages : ofImages;
            if (sheets.count() > 1) {
                int side = TextureSheets.LONGEST_SHARED_SIDE;
                throw new AssetException(
                        Rule.LIMIT_EXCEEDED,
                        Location.of(textures.places().file()),
                        "a .sk has one page, and its images do not fit " + side + " x " + side + " pixels",
                        "Pack them at a smaller scale, or split the skeleton.");
            }
            size = sheets.size(0);
        }
        page = new Page(file, size.width(), size.height(), AlphaMode.STRAIGHT);
    }

    private static long texels(TextureSheets sheets) {
        return (long) sheets.size(0).width() * sheets.size(0).height();
    }

    /** The region's rectangle, and whatever a mesh samples beyond it. */
    static PagePatch patchOf(Rig rig, Attachment.Textured attachment, Region region, Page page, SlotTint tint) {
        float[] sampled = {};
        if (!(attachment instanceof Attachment.Quad)) {
            Region mapped = rig.has(Behaviour.MESH_IGNORES_TRIM) ? region.withoutTrim() : region;
            sampled = mapped.pageUvs(rig.geometryOf(attachment).uvs().toArray(), page);
        }
        float[] uvs = FloatBuffer.allocate(CORNERS.length + sampled.length)
                .put(region.withoutTrim().pageUvs(CORNERS, page))
                .put(sampled)
                .array();
        Ints all = Ints.of(IntStream.range(0, uvs.length / 2).toArray());
        ImageSize size = new ImageSize(page.width(), page.height());
        return PagePatch.covering(region.page(), size, Floats.of(uvs), all, tint, false);
    }

    Page page() {
        return page;
    }

    /** Where a region of the source lies on the page, as part of one of the patches. */
    Region place(Region region, PagePatch patch) {
        Affine.Point shift = sheets == null
                ? new Affine.Point(0, 0)
                : sheets.toSheet(wholePages ? patch.wholePageIfPlain() : patch).apply(0, 0);
        return new Region(
                region.name(),
                0,
                region.x() + (int) Math.round(shift.x() * page.width()),
                region.y() + (int) Math.round(shift.y() * page.height()),
                region.width(),
                region.height(),
                region.degrees(),
                region.trim());
    }

    /** With straight alpha, since Laya multiplies by alpha itself. */
    byte[] png() {
        if (sheets != null) {
            return Png.encode(sheets.paint(0), Effort.NORMAL);
        }
        Source stored = textures.images().get(firstPage).encoded();
        boolean straight = textures.atlas().pages().get(firstPage).alpha() == AlphaMode.STRAIGHT;
        return straight && Images.isPng(stored)
                ? stored.bytes()
                : Png.encode(textures.decodePage(firstPage).converted(AlphaMode.STRAIGHT), Effort.NORMAL);
    }
}
