package dev.kiln.asset;

import dev.kiln.image.AlphaMode;
import dev.kiln.spine.version.SpineVersion;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to open assets where their content does not say. Immutable: start from {@link #DEFAULT}. */
public final class OpenOptions {
    /** Textures are required, and everything else is found or has its engine's default. */
    public static final OpenOptions DEFAULT = new OpenOptions();

    /** Laya's own, where neither the options nor the file give one. */
    static final double DEFAULT_INTERVAL_MS = 50;

    /** Whether an asset's atlas and images are wanted. */
    public enum TextureNeed {
        /** A missing atlas is an error. */
        REQUIRED,
        /** They are loaded if found; an asset with none opens with empty textures. */
        IF_FOUND,
        /** They are read only where the rig cannot be made without them. */
        NONE
    }

    /** Read by the Spine opener, as the type is no part of the supported API. */
    @Nullable
    SpineVersion sourceVersion;

    private TextureNeed textures = TextureNeed.REQUIRED;
    private @Nullable Path atlas;
    private @Nullable AlphaMode alpha;
    private @Nullable Path root;
    private @Nullable Path target;
    private @Nullable Double interval;
    private @Nullable Double distance;
    private @Nullable Double angle;

    private OpenOptions() {}

    private OpenOptions with(Consumer<OpenOptions> change) {
        OpenOptions copy = new OpenOptions();
        copy.textures = textures;
        copy.sourceVersion = sourceVersion;
        copy.atlas = atlas;
        copy.alpha = alpha;
        copy.root = root;
        copy.target = target;
        copy.interval = interval;
        copy.distance = distance;
        copy.angle = angle;
        change.accept(copy);
        return copy;
    }

    public TextureNeed textures() {
        return textures;
    }

    boolean wantsTextures() {
        return textures != TextureNeed.NONE;
    }

    boolean requiresTextures() {
        return textures == TextureNeed.REQUIRED;
    }

    public OpenOptions withTextures(TextureNeed need) {
        return with(copy -> copy.textures = need);
    }

    /** The version, such as "3.4", as which Spine skeletons are read, whatever they state. */
    public @Nullable String sourceVersion() {
        return sourceVersion == null ? null : sourceVersion.toString();
    }

    /** Throws an {@link IllegalArgumentException} for a version that Kiln does not read. */
    public OpenOptions withSourceVersion(@Nullable String version) {
        SpineVersion parsed = version == null
                ? null
                : SpineVersion.parse(version)
                        .orElseThrow(() -> new IllegalArgumentException("\"" + version + "\" is none of "
                                + Stream.of(SpineVersion.values())
                                        .map(String::valueOf)
                                        .collect(Collectors.joining(", "))));
        return with(copy -> copy.sourceVersion = parsed);
    }

    /** The atlas to use in place of the one that would be found. */
    public @Nullable Path atlas() {
        return atlas;
    }

    public OpenOptions withAtlas(@Nullable Path file) {
        return with(copy -> copy.atlas = file);
    }

    /** What the pages hold, whatever the atlas says. */
    public @Nullable AlphaMode alpha() {
        return alpha;
    }

    public OpenOptions withAlpha(@Nullable AlphaMode mode) {
        return with(copy -> copy.alpha = mode);
    }

    /** The web root that Laya's image URLs start from. */
    public @Nullable Path root() {
        return root;
    }

    public OpenOptions withRoot(@Nullable Path folder) {
        return with(copy -> copy.root = folder);
    }

    /** The image that a Laya effect template plays on. */
    public @Nullable Path target() {
        return target;
    }

    public OpenOptions withTarget(@Nullable Path image) {
        return with(copy -> copy.target = image);
    }

    /** Milliseconds between the frames of an atlas or a folder of images. */
    public @Nullable Double interval() {
        return interval;
    }

    public OpenOptions withInterval(@Nullable Double milliseconds) {
        return with(copy -> copy.interval = milliseconds);
    }

    /** How far an Spx move animation goes, in units. */
    public @Nullable Double distance() {
        return distance;
    }

    public OpenOptions withDistance(@Nullable Double units) {
        return with(copy -> copy.distance = units);
    }

    /** How far an Spx turn animation turns, in degrees. */
    public @Nullable Double angle() {
        return angle;
    }

    public OpenOptions withAngle(@Nullable Double degrees) {
        return with(copy -> copy.angle = degrees);
    }
}
