package dev.kiln.spine;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSize;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Rig;
import dev.kiln.spine.version.SpineVersion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Changes the pages and regions that a Spine runtime would draw otherwise than Kiln does. */
@Internal
public final class SpineTextures {
    private static final int HALF_TURN = 180;

    private SpineTextures() {}

    /** The same textures if there is nothing to change. */
    public static Textures suitedTo(SpineVersion version, Rig rig, Textures textures) {
        boolean intoSpine3 = version.isBefore(SpineVersion.V4_0)
                && SpineVersion.of(rig)
                        .filter(own -> !own.isBefore(SpineVersion.V4_0))
                        .isPresent();
        return withQuadsUpright(rig, intoSpine3 ? atImageScale(textures) : textures);
    }

    /** Spine 3 measures regions against the image, and Spine 4 against the size that the atlas declares. */
    private static Textures atImageScale(Textures textures) {
        Atlas atlas = textures.atlas();
        List<Page> pages = new ArrayList<>();
        for (Page it : atlas.pages()) {
            ImageSize size = textures.images().get(pages.size()).size();
            Page resized = new Page(it.file(), size.width(), size.height(), it.alpha(), it.sampling(), it.scale());
            pages.add(textures.places().put(resized, textures.places().of(it)));
        }
        List<Region> regions = atlas.regions().stream()
                .map(it -> scaled(it, atlas.pages().get(it.page()), pages.get(it.page())))
                .toList();
        return pages.equals(atlas.pages())
                ? textures
                : new Textures(new Atlas(pages, regions, atlas.animations()), textures.images(), textures.places());
    }

    private static Region scaled(Region it, Page from, Page to) {
        double across = (double) to.width() / from.width();
        double down = (double) to.height() / from.height();
        int x = times(it.x(), across);
        int y = times(it.y(), down);
        int columns = Math.max(1, times(it.x() + it.widthOnPage(), across) - x);
        int rows = Math.max(1, times(it.y() + it.heightOnPage(), down) - y);
        int width = it.degrees() % HALF_TURN == 0 ? columns : rows;
        int height = it.degrees() % HALF_TURN == 0 ? rows : columns;
        double alongX = (double) width / Math.max(1, it.width());
        double alongY = (double) height / Math.max(1, it.height());
        int left = times(it.trim().left(), alongX);
        int top = times(it.trim().top(), alongY);
        Region.Trim trim = new Region.Trim(
                left,
                top,
                left + width + times(it.trimmedRight(), alongX),
                top + height + times(it.trimmedBottom(), alongY));
        return new Region(
                it.name(), it.page(), x, y, width, height, it.degrees(), trim, it.index(), it.ninePatch(), it.pivot());
    }

    private static int times(int pixels, double factor) {
        return (int) Math.round(pixels * factor);
    }

    /**
     * The runtimes know turns of 180 and 270 degrees for meshes only. A region attachment's image that has one is taken
     * from a copy of its page that is turned by 180.
     */
    private static Textures withQuadsUpright(Rig rig, Textures textures) {
        Set<String> quads = rig.skins().stream()
                .flatMap(skin -> skin.entries().stream())
                .flatMap(entry -> entry.attachment() instanceof Attachment.Quad it
                        ? IntStream.range(0, it.picture().frameCount()).mapToObj(it.picture()::regionName)
                        : Stream.empty())
                .collect(Collectors.toSet());
        List<Page> pages = new ArrayList<>(textures.atlas().pages());
        List<ImageSource> images = new ArrayList<>(textures.images());
        List<Region> regions = new ArrayList<>(textures.atlas().regions());
        Map<Integer, Integer> copies = new HashMap<>();
        regions.replaceAll(it -> {
            if (it.degrees() < HALF_TURN || !quads.contains(it.name())) {
                return it;
            }
            Page page = pages.get(it.page());
            int copy = copies.computeIfAbsent(it.page(), index -> {
                byte[] png = Png.page(turned(textures.decodePage(index)), Effort.NORMAL);
                pages.add(page.withFile(Images.withoutImageExtension(page.file()) + "-turned.png"));
                images.add(ImageSource.within(images.get(index).file(), () -> png));
                return pages.size() - 1;
            });
            return new Region(
                    it.name(),
                    copy,
                    page.width() - it.x() - it.widthOnPage(),
                    page.height() - it.y() - it.heightOnPage(),
                    it.width(),
                    it.height(),
                    it.degrees() - HALF_TURN,
                    it.trim(),
                    it.index(),
                    it.ninePatch(),
                    it.pivot());
        });
        return copies.isEmpty()
                ? textures
                : new Textures(new Atlas(pages, regions, textures.atlas().animations()), images, textures.places());
    }

    private static Pixels turned(Pixels pixels) {
        Pixels turned = new Pixels(pixels.width(), pixels.height(), pixels.alpha());
        for (int y = 0; y < pixels.height(); y++) {
            for (int x = 0; x < pixels.width(); x++) {
                turned.set(pixels.width() - 1 - x, pixels.height() - 1 - y, pixels.get(x, y));
            }
        }
        return turned;
    }
}
