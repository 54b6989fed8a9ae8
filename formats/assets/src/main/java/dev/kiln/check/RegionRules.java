package dev.kiln.check;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.files.NameVariants;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What can be told from an atlas's description, without its pixels. */
final class RegionRules {
    private static final String PACK_AGAIN = "Pack the atlas again.";

    private final Atlas atlas;
    private final Places places;
    private final Findings findings;

    RegionRules(Textures textures, Findings findings) {
        this.atlas = textures.atlas();
        this.places = textures.places();
        this.findings = findings;
    }

    void check() {
        Set<List<Object>> taken = new HashSet<>();
        for (Region region : atlas.regions()) {
            if (!taken.add(List.of(region.name(), region.index()))) {
                report(Rule.NAME_DUPLICATE, region, "is there twice", "Rename one; engines find only the first.");
            }
            checkBounds(region);
            checkTrim(region);
            checkNinePatch(region);
        }
        NameRules.checkPortable(
                "region", NameKind.named(atlas.regions(), Region::name), places::of, findings.diagnostics);
        checkRotation();
        atlas.pages().forEach(this::checkSize);
    }

    private void checkBounds(Region region) {
        Page page = atlas.pages().get(region.page());
        if (!page.holds(region)) {
            report(
                    Rule.REGION_OUT_OF_BOUNDS,
                    region,
                    "covers " + region.widthOnPage() + " x " + region.heightOnPage() + " pixels from " + region.x()
                            + ", " + region.y() + ", which leaves its page of " + page.width() + " x " + page.height(),
                    PACK_AGAIN);
        }
    }

    private void checkTrim(Region region) {
        if (region.hasLeftOverOffset()) {
            findings.diagnostics.warn(
                    Rule.REGION_TRIM_INVALID,
                    places.of(region),
                    "the region " + Words.quoted(region.name()) + " is not trimmed, but has an offset that shifts it",
                    PACK_AGAIN);
            return;
        }
        Region.Trim trim = region.trim();
        // A rectangle of the wrong size is one fault, even if it also overflows the untrimmed size.
        if (atlas.pages().get(region.page()).holds(region)
                && (Math.min(trim.left(), trim.top()) < 0
                        || (long) trim.left() + region.width() > trim.sourceWidth()
                        || (long) trim.top() + region.height() > trim.sourceHeight())) {
            report(
                    Rule.REGION_TRIM_INVALID,
                    region,
                    "has " + region.width() + " x " + region.height() + " pixels, which at their offset do not fit its"
                            + " untrimmed size of " + trim.sourceWidth() + " x " + trim.sourceHeight(),
                    PACK_AGAIN);
        }
    }

    private void checkNinePatch(Region region) {
        if (region.ninePatch() == null) {
            return;
        }
        Region.Insets borders = region.ninePatch().borders();
        if ((long) borders.left() + borders.right() > region.trim().sourceWidth()
                || (long) borders.top() + borders.bottom() > region.trim().sourceHeight()) {
            report(Rule.NINE_PATCH_INVALID, region, "has fixed borders wider than itself", "Correct its splits.");
        }
    }

    private void checkRotation() {
        if (!Boolean.FALSE.equals(findings.expected.allowRotation)) {
            return;
        }
        List<Region> turned =
                atlas.regions().stream().filter(it -> it.degrees() != 0).toList();
        if (!turned.isEmpty()) {
            findings.add(
                    Rule.REGION_ROTATION_FORBIDDEN,
                    places.of(turned.get(0)),
                    "the project allows no rotated regions, but the atlas has " + names(turned),
                    "Pack with --no-rotate.");
        }
    }

    private void checkSize(Page page) {
        boolean repeats = page.sampling().repeatX() || page.sampling().repeatY();
        if ((repeats || hasMipmaps(page))
                && (Integer.bitCount(page.width()) != 1 || Integer.bitCount(page.height()) != 1)) {
            findings.add(
                    Rule.PAGE_NOT_POWER_OF_TWO,
                    places.of(page),
                    "the page " + Words.quoted(page.file()) + " asks for " + (repeats ? "repeat" : "mipmaps")
                            + " at a size of " + page.width() + " x " + page.height(),
                    "Pack with --pot; WebGL 1 and OpenGL ES 2 draw such a page black.");
        }
    }

    static boolean hasMipmaps(Page page) {
        Page.Filter filter = page.sampling().minify();
        return filter != Page.Filter.NEAREST && filter != Page.Filter.LINEAR;
    }

    void checkUnused(AtlasUse use) {
        List<Region> unused =
                atlas.regions().stream().filter(region -> !use.includes(region)).toList();
        // While a region is missing, an unused one is probably the same image under another name.
        boolean noneMissing = atlas.regions().stream()
                .map(region -> NameVariants.composed(region.name()))
                .collect(Collectors.toSet())
                .containsAll(use.regions);
        if (use.hasUsers && use.complete && noneMissing && !unused.isEmpty()) {
            findings.add(
                    Rule.REGION_UNUSED,
                    places.of(unused.get(0)),
                    "no checked skeleton uses " + names(unused),
                    "Leave " + (unused.size() == 1 ? "it" : "them") + " out of the atlas.");
        }
    }

    private static String names(List<Region> regions) {
        return Words.listAsWritten(
                regions.stream().map(region -> Words.quoted(region.name())).toList());
    }

    private void report(Rule rule, Region region, String predicate, String remedy) {
        findings.add(rule, places.of(region), "the region " + Words.quoted(region.name()) + " " + predicate, remedy);
    }
}
