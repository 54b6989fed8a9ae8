package dev.kiln.atlas;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.image.AlphaEvidence;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.ImageSize;
import dev.kiln.image.ImageSource;
import dev.kiln.io.FileNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds an atlas's page images, and settles from them what its text leaves open: sizes and the alpha mode. */
final class PageLoader {
    /** How much the atlas's text says about alpha. */
    enum AlphaFact {
        STATED,
        /** The format's default is straight, and the file does not depart from it. */
        IMPLIED,
        /** The old dialect of Spine has no way to say. */
        UNKNOWN
    }

    private static final Pattern PREMULTIPLIED_NAME = Pattern.compile("(?i)[-_.]pma(?![a-z])");

    private final PageFinder finder;
    private final Diagnostics diagnostics;
    private final Places places;
    private final List<ImageSource> readable = new ArrayList<>();

    PageLoader(AtlasSyntax syntax, Inputs inputs, Diagnostics diagnostics, Places places) {
        this.finder = new PageFinder(syntax, inputs, diagnostics, places);
        this.diagnostics = diagnostics;
        this.places = places;
    }

    Textures load(Atlas atlas, @Nullable AlphaMode override, AlphaFact fact) {
        List<ImageSource> images = new ArrayList<>();
        List<String> names = new ArrayList<>();
        List<ImageSize> sizes = new ArrayList<>();
        List<List<Region>> regions = atlas.regionsByPage();
        for (Page page : atlas.pages()) {
            Optional<PageFinder.Found> place = diagnostics.attempt(() -> finder.find(page));
            names.add(place.map(PageFinder.Found::name).orElse(page.file()));
            Optional<ImageSource> image = place.map(PageFinder.Found::image);
            Optional<ImageSize> actual = image.flatMap(found -> diagnostics.attempt(found::size));
            if (actual.isPresent()) {
                readable.add(image.orElseThrow());
            }
            sizes.add(size(page, actual.orElse(null), regions.get(images.size()), fact == AlphaFact.UNKNOWN));
            images.add(image.orElseGet(() -> ImageSource.within(
                    places.file(), () -> finder.find(page).image().encoded().bytes())));
        }
        AlphaMode alpha = override != null || fact == AlphaFact.STATED ? override : guessAlpha(atlas, fact);
        List<Page> pages = new ArrayList<>();
        for (Page page : atlas.pages()) {
            ImageSize size = sizes.get(pages.size());
            AlphaMode mode = alpha != null ? alpha : page.alpha();
            Page settled =
                    new Page(names.get(pages.size()), size.width(), size.height(), mode, page.sampling(), page.scale());
            pages.add(places.put(settled, places.of(page)));
        }
        return new Textures(new Atlas(pages, atlas.regions(), atlas.animations()), images, places);
    }

    /** The size that regions are measured against: the declared one or the image's, else one that holds them. */
    private ImageSize size(Page page, @Nullable ImageSize actual, List<Region> regions, boolean oldDialect) {
        ImageSize declared = new ImageSize(page.width(), page.height());
        if (page.width() > 0 && page.height() > 0) {
            if (actual == null || actual.equals(declared)) {
                return declared;
            }
            // Runtimes of the old dialect never read the line. Regions that leave the image show that it was resized.
            Page image = new Page(page.file(), actual.width(), actual.height(), page.alpha());
            boolean stale = regions.stream().allMatch(image::holds)
                    && (oldDialect || !regions.stream().allMatch(page::holds));
            diagnostics.add(
                    Rule.PAGE_SIZE_MISMATCH,
                    places.of(page),
                    "the page \"" + page.file() + "\" is declared as " + declared + ", but its image is " + actual,
                    "Runtimes that trust the " + (stale ? "atlas" : "image")
                            + " show the wrong parts; pack the atlas again.");
            return stale ? actual : declared;
        }
        if (actual != null) {
            return actual;
        }
        int width = 1;
        int height = 1;
        for (Region region : regions) {
            width = Math.max(width, region.x() + region.widthOnPage());
            height = Math.max(height, region.y() + region.heightOnPage());
        }
        return new ImageSize(width, height);
    }

    /**
     * Kiln's own pages say what they are. A name with "-pma" is believed unless the pixels plainly deny it; without
     * one, the pixels must make the case.
     */
    private AlphaMode guessAlpha(Atlas atlas, AlphaFact fact) {
        boolean named =
                PREMULTIPLIED_NAME.matcher(FileNames.name(places.file())).find()
                        || atlas.pages().stream()
                                .anyMatch(page ->
                                        PREMULTIPLIED_NAME.matcher(page.file()).find());
        AlphaMode noted = readable.stream()
                .flatMap(image -> image.notedAlpha().stream())
                .findFirst()
                .orElse(null);
        if (noted == AlphaMode.PREMULTIPLIED) {
            return noted;
        }
        if (!named && (noted != null || fact == AlphaFact.IMPLIED)) {
            return AlphaMode.STRAIGHT;
        }
        for (ImageSource image : readable) {
            AlphaEvidence evidence =
                    diagnostics.attempt(image::decode).map(AlphaEvidence::of).orElse(null);
            if (evidence == null) {
                continue;
            }
            if (named ? evidence.isPlainlyStraight() : evidence.provesStraight()) {
                return AlphaMode.STRAIGHT;
            }
            if (evidence.suggestsPremultiplied()) {
                return AlphaMode.PREMULTIPLIED;
            }
        }
        return named ? AlphaMode.PREMULTIPLIED : AlphaMode.STRAIGHT;
    }
}
