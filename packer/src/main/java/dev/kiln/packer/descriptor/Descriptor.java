package dev.kiln.packer.descriptor;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.SpineAtlas;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.flax.content.FlaxIdentity;
import dev.kiln.flax.content.SpriteAtlasWriter;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.output.Outputs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** One atlas as one format describes it. */
@Internal
public final class Descriptor {
    /** With each frame index in its region's name, so that no two names are equal. */
    final Atlas atlas;

    final Origins origins;

    private final Atlas indexed;
    private final AtlasFormat format;
    private final Path prefix;

    /**
     * What is known of the sprites before they were packed.
     *
     * @param layaPrefix what Laya puts before each name; empty for the atlas's own name
     * @param fileNames gives a region's numbered name with its extension
     * @param sources gives the file that a region came from
     */
    public record Origins(String layaPrefix, UnaryOperator<String> fileNames, Function<String, Location> sources) {}

    private Descriptor(AtlasFormat format, Path prefix, Atlas atlas, Origins origins) {
        this.format = format;
        this.prefix = prefix;
        this.origins = origins;
        indexed = atlas;
        this.atlas = new Atlas(
                atlas.pages(),
                atlas.regions().stream()
                        .map(it -> it.withIndex(it.numberedName(), -1))
                        .toList(),
                atlas.animations());
    }

    /** One for each format. Where two have the same extension, the later is written to {@code PREFIX-format}. */
    public static List<Descriptor> all(List<AtlasFormat> formats, Path prefix, Atlas atlas, Origins origins) {
        Set<String> extensions = new HashSet<>();
        List<Descriptor> descriptors = new ArrayList<>();
        for (AtlasFormat format : formats) {
            String suffix = extensions.add(format.extension()) ? "" : "-" + format.id();
            Path own = prefix.resolveSibling(FileNames.name(prefix) + suffix);
            descriptors.add(new Descriptor(format, own, atlas, origins));
        }
        return descriptors;
    }

    /** The name of a page's files, without an extension: "hero", then "hero_2". */
    public static String pageName(String name, int page) {
        return page == 0 ? name : name + "_" + (page + 1);
    }

    /** Stages the files that need no pixels, and reports what the format cannot hold. */
    public void write(Outputs outputs, Diagnostics diagnostics) {
        warnOfLosses(diagnostics);
        switch (format) {
            case SPINE -> writeText(indexed, SpineAtlas.Dialect.NEW, outputs, diagnostics);
            case LIBGDX -> writeLibgdx(outputs, diagnostics);
            case SPINE3 -> writeText(indexed, SpineAtlas.Dialect.OLD, outputs, diagnostics);
            case LAYA -> JsonDescriptors.writeLaya(this, outputs);
            case PIXI -> JsonDescriptors.writePixi(this, outputs, diagnostics);
            case PHASER -> JsonDescriptors.writePhaser(this, outputs);
            case COCOS -> XmlDescriptors.writeCocos(this, outputs, diagnostics);
            case STARLING -> XmlDescriptors.writeStarling(this, outputs, diagnostics);
            case GODOT -> GodotResources.write(this, outputs, diagnostics);
            case CSS -> CssSheet.write(this, outputs, diagnostics);
            case FLAX -> {}
        }
    }

    /** Stages the file that holds a page's pixels, for a format that has one. */
    public void writePage(
            int page, Pixels pixels, FlaxColorSpace colorSpace, Outputs outputs, Diagnostics diagnostics) {
        if (format == AtlasFormat.FLAX) {
            Path file = file(page);
            String idName = FlaxIdentity.nameOf(file, FileNames.folder(file));
            outputs.write(
                    file,
                    SpriteAtlasWriter.write(atlas, page, pixels, colorSpace, idName, Location.of(file), diagnostics));
        }
    }

    /** The file that describes only this page, in a format that has one for each. */
    public Optional<Path> fileOfPage(int page) {
        return format.hasFileForEachPage() ? Optional.of(file(page)) : Optional.empty();
    }

    private void writeLibgdx(Outputs outputs, Diagnostics diagnostics) {
        Atlas numbered = FrameIndexes.assign(indexed);
        Map<String, String> written = new HashMap<>();
        for (int i = 0; i < numbered.regions().size(); i++) {
            Region region = numbered.regions().get(i);
            written.put(atlas.regions().get(i).name(), region.name() + ":" + region.index());
        }
        requireDistinct(name -> written.getOrDefault(name, name), diagnostics);
        writeText(numbered, SpineAtlas.Dialect.NEW, outputs, diagnostics);
    }

    private void writeText(Atlas described, SpineAtlas.Dialect dialect, Outputs outputs, Diagnostics diagnostics) {
        String rule = "It has no quoting for a colon, a control character or a space at either end.";
        requireAllNames(SpineAtlas::canName, rule, diagnostics);
        outputs.write(file(0), SpineAtlas.write(described, dialect));
    }

    private void warnOfLosses(Diagnostics diagnostics) {
        List<Region> patches =
                atlas.regions().stream().filter(it -> it.ninePatch() != null).toList();
        if (!format.holdsNinePatches() && !patches.isEmpty()) {
            diagnostics.add(
                    Rule.FEATURE_DROPPED,
                    source(patches.get(0)),
                    "the " + format.id() + " format cannot hold the nine-patch borders of "
                            + Decimals.count(patches.size(), "sprite") + ", of which this is the first",
                    "They are packed as plain sprites; set their borders in the engine.");
        }
        if (!format.holdsPivots() && atlas.regions().stream().anyMatch(it -> it.pivot() != null)) {
            warnOfLoss("pivots", "Set the sprites' origin in the engine.", diagnostics);
        }
        Page.Sampling sampling = atlas.pages().get(0).sampling();
        boolean cssHoldsIt = format == AtlasFormat.CSS && sampling.magnify() == Page.Filter.NEAREST;
        if (!format.isText() && sampling.minify() != Page.Filter.LINEAR && !cssHoldsIt) {
            warnOfLoss("a texture filter", "Set the filter in the engine.", diagnostics);
        }
        if (!format.isText() && (sampling.repeatX() || sampling.repeatY())) {
            warnOfLoss("a wrap mode", "Set the texture to repeat in the engine.", diagnostics);
        }
        format.premultipliedAdvice()
                .filter(advice -> isPremultiplied())
                .ifPresent(advice -> diagnostics.add(
                        Rule.ALPHA_MODE_MISMATCH,
                        Location.of(file(0)),
                        "the " + format.id() + " loader takes these premultiplied pages for straight, so edges darken",
                        advice));
    }

    private void warnOfLoss(String what, String remedy, Diagnostics diagnostics) {
        diagnostics.add(
                Rule.FEATURE_DROPPED,
                Location.of(file(0)),
                "the " + format.id() + " format cannot hold " + what,
                remedy);
    }

    /** As {@link #requireNames}, and throws if the pages' name is not allowed either. */
    void requireAllNames(Predicate<String> allowed, String rule, Diagnostics diagnostics) {
        requireNames(allowed, rule, diagnostics);
        if (!allowed.test(atlas.pages().get(0).file())) {
            throw badPageName(rule);
        }
    }

    /** Reports each region whose name the format cannot hold. */
    void requireNames(Predicate<String> allowed, String rule, Diagnostics diagnostics) {
        for (Region region : atlas.regions()) {
            if (!allowed.test(region.name())) {
                diagnostics.add(
                        Rule.NAME_INVALID,
                        source(region),
                        "the " + format.id() + " format cannot hold the name \"" + region.name() + "\"",
                        rule + " Rename the image.");
            }
        }
    }

    /** Reports regions that differ in name, but not in what the format makes of their names. */
    void requireDistinct(UnaryOperator<String> written, Diagnostics diagnostics) {
        Map<String, Region> seen = new HashMap<>();
        for (Region region : atlas.regions()) {
            Region other = seen.putIfAbsent(written.apply(region.name()), region);
            if (other != null) {
                diagnostics.add(
                        Rule.NAME_DUPLICATE,
                        source(region),
                        "the " + format.id() + " format cannot tell \"" + region.name() + "\" from \"" + other.name()
                                + "\"",
                        "Rename one of them.");
            }
        }
    }

    AssetException badPageName(String rule) {
        return new AssetException(
                Rule.NAME_INVALID,
                Location.of(file(0)),
                "the " + format.id() + " format cannot hold the page name \""
                        + atlas.pages().get(0).file() + "\"",
                rule + " Choose another output name.");
    }

    /** The descriptor of a page; page 0 has the only one in most formats. */
    Path file(int page) {
        return prefix.resolveSibling(pageName(FileNames.name(prefix), page) + "." + format.extension());
    }

    String withExtension(String regionName) {
        return origins.fileNames.apply(regionName);
    }

    Location source(Region region) {
        return origins.sources.apply(region.name());
    }

    boolean isPremultiplied() {
        return atlas.pages().get(0).alpha() == AlphaMode.PREMULTIPLIED;
    }

    float scale() {
        return atlas.pages().get(0).scale();
    }

    /** The frame rate of the first animation; 0 if it is unknown. */
    float fps() {
        return atlas.animations().isEmpty() ? 0 : atlas.animations().get(0).fps();
    }
}
