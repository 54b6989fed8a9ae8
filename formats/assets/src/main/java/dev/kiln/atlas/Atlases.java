package dev.kiln.atlas;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.files.Inputs;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens an atlas of any format that Kiln reads: see {@link AtlasSyntax}. */
@Internal
public final class Atlases {
    private Atlases() {}

    /** The description alone, with no look at the images. Throws {@link AssetException}. */
    public static Atlas read(Source source, Diagnostics diagnostics, Places places) {
        return AtlasSyntax.of(source).read(source, diagnostics, places);
    }

    /** The name that a descriptor gives its page, else the descriptor's own as a PNG. */
    static String pageName(String written, Source descriptor) {
        return written.isEmpty() ? FileNames.baseName(descriptor.file()) + ".png" : written;
    }

    /**
     * The atlas with its page images, every page with a size and an alpha mode. Faulty lines, missing pages and pages
     * of another size than declared are reported, and the rest is still returned. Throws {@link AssetException}.
     *
     * @param alpha overrides what the atlas, its name and its pixels say; null to go by those
     */
    public static Textures open(Source source, Inputs inputs, @Nullable AlphaMode alpha, Diagnostics diagnostics) {
        source.requireContent();
        Places places = new Places(source.file());
        AtlasSyntax syntax = AtlasSyntax.of(source);
        PageLoader loader = new PageLoader(syntax, inputs, diagnostics, places);
        if (syntax != AtlasSyntax.SPINE) {
            Atlas atlas = syntax == AtlasSyntax.TEXTURE_PACKER
                    ? withRelatedFiles(source, inputs, diagnostics, places)
                    : syntax.read(source, diagnostics, places);
            boolean stated = atlas.pages().stream().anyMatch(page -> page.alpha() == AlphaMode.PREMULTIPLIED);
            return loader.load(atlas, alpha, stated ? PageLoader.AlphaFact.STATED : PageLoader.AlphaFact.IMPLIED);
        }
        SpineAtlasReader reader = new SpineAtlasReader(source, diagnostics, places);
        Atlas atlas = reader.read();
        if (reader.statesAlpha()) {
            return loader.load(atlas, alpha, PageLoader.AlphaFact.STATED);
        }
        boolean old = reader.dialect() == SpineAtlas.Dialect.OLD;
        return loader.load(atlas, alpha, old ? PageLoader.AlphaFact.UNKNOWN : PageLoader.AlphaFact.IMPLIED);
    }

    /** PixiJS describes each page in a file of its own, and each file lists the others. */
    private static Atlas withRelatedFiles(Source source, Inputs inputs, Diagnostics diagnostics, Places places) {
        Atlas first = JsonAtlas.read(source, diagnostics, places);
        List<Page> pages = new ArrayList<>(first.pages());
        List<Region> regions = new ArrayList<>(first.regions());
        List<FrameList> animations = new ArrayList<>(first.animations());
        Set<Path> seen = new HashSet<>(Set.of(FileNames.absolute(source.file())));
        Path folder = FileNames.folder(source.file());
        for (Json link : JsonAtlas.relatedFiles(Json.of(source))) {
            diagnostics.succeeds(() -> {
                Path file = inputs.locate(FileNames.resolveInside(folder, link.asString(), link.location()));
                if (!seen.add(FileNames.absolute(file))) {
                    return;
                }
                Atlas other = JsonAtlas.read(inputs.read(file), diagnostics, places);
                String subfolder = link.asString().substring(0, link.asString().lastIndexOf('/') + 1);
                for (Region region : other.regions()) {
                    regions.add(places.put(region.onPage(pages.size() + region.page()), places.of(region)));
                }
                other.pages()
                        .forEach(
                                page -> pages.add(places.put(page.withFile(subfolder + page.file()), places.of(page))));
                animations.addAll(other.animations());
            });
        }
        return new Atlas(pages, regions, animations);
    }
}
