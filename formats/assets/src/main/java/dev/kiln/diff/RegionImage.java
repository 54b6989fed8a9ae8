package dev.kiln.diff;

import dev.kiln.Internal;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.RegionCutter;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Location;
import dev.kiln.files.Fingerprint;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import java.nio.file.Path;

/** One region with the pages that hold its pixels. */
@Internal
public record RegionImage(Textures textures, Region region) {
    /** Upright and untrimmed, with straight alpha. It decodes the page. */
    public Pixels cut() {
        return new RegionCutter(textures, region.page()).untrimmed(region).converted(AlphaMode.STRAIGHT);
    }

    /** Equal for images that look exactly alike, however they are stored. It decodes the page. */
    public String digest() {
        return digest(new RegionCutter(textures, region.page()));
    }

    String digest(RegionCutter cutter) {
        Pixels pixels = cutter.untrimmed(region).converted(AlphaMode.PREMULTIPLIED);
        return pixels.width() + " " + Fingerprint.of(pixels.rgba());
    }

    /** The image file of its page. */
    public Path pageFile() {
        return textures.images().get(region.page()).file();
    }

    /** With its frame number, unless the name has that already. */
    String name() {
        return region.name().endsWith("_" + region.index()) ? region.name() : region.numberedName();
    }

    String size() {
        return region.trim().sourceWidth() + " x " + region.trim().sourceHeight();
    }

    Location where() {
        return textures.places().of(region);
    }
}
