package dev.kiln.atlas;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.AlphaEvidence;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.ImageSize;
import dev.kiln.image.ImageSource;
import dev.kiln.io.FileNames;
import dev.kiln.io.Inputs;
import java.nio.file.Path;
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
        /** The format has no way to say. */
        UNKNOWN
    }

    private static final Pattern PREMULTIPLIED_NAME = Pattern.compile("(?i)[-_.]pma(?![a-z])");

    private final Inputs inputs;
    private final Diagnostics diagnostics;
    private final Places places;
    private final List<ImageSource> readable = new ArrayList<>();

    PageLoader(Inputs inputs, Diagnostics diagnostics, Places places) {
        this.inputs = inputs;
        this.diagnostics = diagnostics;
        this.places = places;
    }

    Textures load(Atlas atlas, @Nullable AlphaMode override, AlphaFact fact) {
        List<ImageSource> images = new ArrayList<>();
        List<ImageSize> sizes = new ArrayList<>();
        List<List<Region>> regions = atlas.regionsByPage();
        for (Page page : atlas.pages()) {
            Optional<ImageSource> image = diagnostics.attempt(() -> find(page));
            Optional<ImageSize> actual = image.flatMap(found -> diagnostics.attempt(found::size));
            if (actual.isPresent()) {
                readable.add(image.orElseThrow());
            }
            sizes.add(size(page, actual.orElse(null), regions.get(images.size())));
            images.add(image.orElseGet(() ->
                    ImageSource.within(places.file(), () -> find(page).encoded().bytes())));
        }
        AlphaMode alpha = override != null || fact == AlphaFact.STATED ? override : guessAlpha(atlas, fact);
        List<Page> pages = new ArrayList<>();
        for (Page page : atlas.pages()) {
            ImageSize size = sizes.get(pages.size());
            AlphaMode mode = alpha != null ? alpha : page.alpha();
            Page settled = new Page(page.file(), size.width(), size.height(), mode, page.sampling(), page.scale());
            pages.add(places.put(settled, places.of(page)));
        }
        return new Textures(new Atlas(pages, atlas.regions(), atlas.animations()), images, places);
    }

    private ImageSource find(Page page) {
        Path file =
                inputs.locate(FileNames.resolveInside(FileNames.folder(places.file()), page.file(), places.of(page)));
        if (inputs.isFile(file)) {
            return ImageSource.onDisk(file, inputs);
        }
        Path folder = FileNames.folder(file);
        List<String> neighbours = inputs.isFolder(folder)
                ? inputs.list(folder).stream().map(FileNames::name).toList()
                : List.of();
        String remedy = neighbours.stream()
                .filter(FileNames.name(file)::equalsIgnoreCase)
                .findFirst()
                .map(name -> "There is \"" + name + "\", in another letter case; rename one to match the other.")
                .orElse("Put it beside the atlas.");
        throw new AssetException(
                Rule.PAGE_MISSING, places.of(page), "the page image \"" + page.file() + "\" is missing", remedy);
    }

    /** The declared size, else the image's, else one that holds the regions. */
    private ImageSize size(Page page, @Nullable ImageSize actual, List<Region> regions) {
        ImageSize declared = new ImageSize(page.width(), page.height());
        if (page.width() > 0 && page.height() > 0) {
            if (actual != null && (actual.width() != page.width() || actual.height() != page.height())) {
                diagnostics.add(
                        Rule.PAGE_SIZE_MISMATCH,
                        places.of(page),
                        "the page \"" + page.file() + "\" is declared as " + declared + ", but its image is " + actual,
                        "Runtimes that trust the image show the wrong parts; pack the atlas again.");
            }
            return declared;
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
