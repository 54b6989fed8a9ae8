package dev.kiln.atlas;

import dev.kiln.image.AlphaMode;
import dev.kiln.io.Decimals;
import java.util.List;

/** Writes atlas text. The old dialect has every line in a fixed order; the new one leaves defaults out. */
final class SpineAtlasWriter {
    private final boolean old;
    private final StringBuilder text = new StringBuilder();

    SpineAtlasWriter(SpineAtlas.Dialect dialect) {
        old = dialect == SpineAtlas.Dialect.OLD;
    }

    String write(Atlas atlas) {
        List<List<Region>> regionsByPage = atlas.regionsByPage();
        for (int page = 0; page < regionsByPage.size(); page++) {
            text.append(old || page > 0 ? "\n" : "");
            page(atlas.pages().get(page));
            for (Region region : regionsByPage.get(page)) {
                text.append(region.name()).append('\n');
                if (old) {
                    oldRegion(region);
                } else {
                    newRegion(region);
                }
            }
        }
        return text.toString();
    }

    private void page(Page page) {
        Page.Sampling sampling = page.sampling();
        String repeat = (sampling.repeatX() ? "x" : "") + (sampling.repeatY() ? "y" : "");
        text.append(page.file()).append('\n');
        pageField("size", page.width() + "," + page.height());
        if (old) {
            pageField("format", "RGBA8888");
        }
        pageField("filter", SpineAtlas.filterName(sampling.minify()) + "," + SpineAtlas.filterName(sampling.magnify()));
        if (old || !repeat.isEmpty()) {
            pageField("repeat", repeat.isEmpty() ? "none" : repeat);
        }
        if (!old && page.alpha() == AlphaMode.PREMULTIPLIED) {
            pageField("pma", "true");
        }
        if (!old && page.scale() != 1) {
            pageField("scale", Decimals.format(page.scale(), 6));
        }
    }

    private void oldRegion(Region region) {
        int degrees = region.degrees();
        text.append("  rotate: ")
                .append(degrees > 90 ? Integer.toString(degrees) : Boolean.toString(degrees == 90))
                .append('\n');
        regionField("xy", region.x(), region.y());
        regionField("size", region.width(), region.height());
        ninePatch(region);
        regionField("orig", region.trim().sourceWidth(), region.trim().sourceHeight());
        regionField("offset", region.trim().left(), region.trimmedBottom());
        regionField("index", region.index());
    }

    private void newRegion(Region region) {
        Region.Trim trim = region.trim();
        if (region.index() != -1) {
            regionField("index", region.index());
        }
        regionField("bounds", region.x(), region.y(), region.width(), region.height());
        if (region.isTrimmed()) {
            regionField("offsets", trim.left(), region.trimmedBottom(), trim.sourceWidth(), trim.sourceHeight());
        }
        if (region.degrees() != 0) {
            regionField("rotate", region.degrees());
        }
        ninePatch(region);
        Region.Pivot pivot = region.pivot();
        if (pivot != null) {
            // Readers keep a field that they do not know as whole numbers. Like offsets, it counts from the bottom.
            regionField(
                    "origin",
                    Math.round(pivot.x() * trim.sourceWidth()),
                    Math.round((1 - pivot.y()) * trim.sourceHeight()));
        }
    }

    private void ninePatch(Region region) {
        Region.NinePatch patch = region.ninePatch();
        if (patch != null) {
            insets("split", patch.borders());
            if (patch.padding() != null) {
                insets("pad", patch.padding());
            }
        }
    }

    private void insets(String name, Region.Insets insets) {
        regionField(name, insets.left(), insets.right(), insets.top(), insets.bottom());
    }

    private void pageField(String name, String value) {
        text.append(name).append(": ").append(value).append('\n');
    }

    private void regionField(String name, int... values) {
        text.append("  ").append(name).append(": ");
        for (int i = 0; i < values.length; i++) {
            text.append(i == 0 ? "" : ", ").append(values[i]);
        }
        text.append('\n');
    }
}
