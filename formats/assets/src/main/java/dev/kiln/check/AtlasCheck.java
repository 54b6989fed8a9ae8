package dev.kiln.check;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.SpineAtlas;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Pixels;
import dev.kiln.spine.version.SpineVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Checks an atlas's description and its pixels together. */
final class AtlasCheck {
    private static final int BYTES_PER_PIXEL = 4;

    private final Textures textures;
    private final AtlasUse use;
    private final Findings findings;

    AtlasCheck(Textures textures, AtlasUse use, Findings findings) {
        this.textures = textures;
        this.use = use;
        this.findings = findings;
    }

    /** The budgets of some textures. */
    static void measure(Textures textures, Findings findings) {
        Atlas atlas = textures.atlas();
        if (atlas.pages().isEmpty()) {
            return;
        }
        double memory = 0;
        for (int index = 0; index < atlas.pages().size(); index++) {
            Page page = atlas.pages().get(index);
            findings.measure(
                    Budget.PAGE_SIZE, Math.max(page.width(), page.height()), () -> "page " + Words.quoted(page.file()));
            memory += gpuBytes(page, textures.images().get(index));
        }
        findings.measure(Budget.PAGES, atlas.pages().size());
        findings.measure(Budget.TEXTURE_MEMORY, memory);
    }

    /** A full chain of mipmaps adds a third. A compressed page has only those that its file holds. */
    private static double gpuBytes(Page page, ImageSource image) {
        // An image that cannot be read is reported where it is decoded.
        OptionalLong compressed =
                new Diagnostics().attempt(image::compressedGpuBytes).orElse(OptionalLong.empty());
        if (compressed.isPresent()) {
            return (double) compressed.getAsLong();
        }
        double bytes = (double) BYTES_PER_PIXEL * page.width() * page.height();
        return RegionRules.hasMipmaps(page) ? Math.ceil(bytes * 4 / 3) : bytes;
    }

    /**
     * Makes every check but those that are about the skeletons.
     *
     * @param dialect null unless it is Spine's text. Engines that read the other formats premultiply as they load, so
     *     that bleeding does not matter to them
     * @param pixels gives a page's pixels by its index; empty if they cannot be had, which it reports
     */
    void check(SpineAtlas.@Nullable Dialect dialect, IntFunction<Optional<Pixels>> pixels) {
        Atlas atlas = textures.atlas();
        new RegionRules(textures, findings).check();
        measure(textures, findings);
        List<List<Region>> regions = atlas.regionsByPage();
        List<Page> unbled = new ArrayList<>();
        for (int index = 0; index < atlas.pages().size(); index++) {
            Page page = atlas.pages().get(index);
            PageRules rules = new PageRules(page, regions.get(index), textures.places(), use, findings);
            rules.checkOverlaps();
            pixels.apply(index).ifPresent(image -> {
                rules.checkAlpha(image, dialect != SpineAtlas.Dialect.OLD);
                rules.checkPadding(image);
                if (dialect != null && rules.lacksBleed(image)) {
                    unbled.add(page);
                }
            });
        }
        reportUnbled(unbled);
        checkDialect(dialect);
    }

    private void reportUnbled(List<Page> pages) {
        if (!pages.isEmpty()) {
            List<String> names =
                    pages.stream().map(page -> Words.quoted(page.file())).toList();
            findings.add(
                    Rule.EDGE_BLEED_MISSING,
                    textures.places().of(pages.get(0)),
                    "clear pixels differ sharply from their visible neighbours on " + Words.listAsWritten(names),
                    "Pack with --bleed or --premultiply, or the sprites get a halo when scaled.");
        }
    }

    private void checkDialect(SpineAtlas.@Nullable Dialect dialect) {
        SpineVersion runtime = findings.expected.runtime != null ? findings.expected.runtime : use.oldest;
        if (dialect == SpineAtlas.Dialect.NEW && runtime != null && runtime.isBefore(SpineVersion.V4_0)) {
            findings.add(
                    Rule.ATLAS_DIALECT_MISMATCH,
                    Location.atLine(findings.file, 1),
                    "the atlas has the syntax of Spine 4, which a " + runtime + " runtime cannot read",
                    "Pack it with --format spine3.");
        }
    }
}
