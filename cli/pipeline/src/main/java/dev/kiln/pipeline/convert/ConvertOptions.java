package dev.kiln.pipeline.convert;

import static dev.kiln.pipeline.job.UsageException.require;

import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.packer.PackSettings;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.texture.TextureSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code kiln convert}. Immutable: start from {@link #to}. Null leaves the choice to the target. Options
 * that do not go together are refused when the conversion starts.
 */
public final class ConvertOptions implements Cloneable {
    private static final int MOST_FPS = 1000;

    // An option is a field, its "with" method and, if it can be wrong, a line in check(). Targets read the fields.
    final TargetFormat format;
    boolean textures = true;
    boolean embed;
    boolean acceptLoss;
    boolean minify;
    boolean bake = true;

    @Nullable
    TextureSettings texture;

    @Nullable
    PackSettings repack;

    @Nullable
    Double tolerance;

    @Nullable
    String spineVersion;

    @Nullable
    Double fps;

    List<String> keptAnimations = List.of();
    List<String> droppedAnimations = List.of();
    List<String> keptSkins = List.of();
    List<String> droppedSkins = List.of();
    List<String> skins = List.of();

    @Nullable
    Integer flaxModel;

    @Nullable
    String flaxEventClass;

    @Nullable
    Path flaxEventScript;

    @Nullable
    FlaxColorSpace flaxColorSpace;

    String flaxNamespace = "";

    private ConvertOptions(TargetFormat format) {
        this.format = format;
    }

    /** The defaults for a format. */
    public static ConvertOptions to(TargetFormat format) {
        return new ConvertOptions(format);
    }

    /** False leaves the textures out, so that no atlas is needed. */
    public ConvertOptions withTextures(boolean wanted) {
        return with(copy -> copy.textures = wanted);
    }

    /** How the pages are encoded. With null they are copied. */
    public ConvertOptions withTexture(@Nullable TextureSettings encoding) {
        return with(copy -> copy.texture = encoding);
    }

    /** Whether the textures go inside a {@code .kiln}. */
    public ConvertOptions withEmbed(boolean inside) {
        return with(copy -> copy.embed = inside);
    }

    /** How each asset's images are packed onto new pages; null keeps its pages. Formats and encoding are ignored. */
    public ConvertOptions withRepack(@Nullable PackSettings settings) {
        return with(copy -> copy.repack = settings);
    }

    /** Whether a result that looks wrong is still written, with warnings in place of errors. */
    public ConvertOptions withAcceptLoss(boolean accept) {
        return with(copy -> copy.acceptLoss = accept);
    }

    /** How far a posed vertex may be from the source's, in world units. */
    public ConvertOptions withTolerance(@Nullable Double units) {
        return with(copy -> copy.tolerance = units);
    }

    /** Such as {@code "4.2"}. */
    public ConvertOptions withSpineVersion(@Nullable String version) {
        return with(copy -> copy.spineVersion = version);
    }

    /** Whether Spine JSON goes without white space, and a .skel without the editor's data. */
    public ConvertOptions withMinify(boolean small) {
        return with(copy -> copy.minify = small);
    }

    /** False keeps constraints live where another Spine version poses them differently, which is then a loss. */
    public ConvertOptions withBake(boolean wanted) {
        return with(copy -> copy.bake = wanted);
    }

    /** The rate at which a baked target samples. */
    public ConvertOptions withFps(@Nullable Double rate) {
        return with(copy -> copy.fps = rate);
    }

    /** Globs for the animations that stay. With none, all do. What only the others used goes with them. */
    public ConvertOptions withKeptAnimations(List<String> globs) {
        return with(copy -> copy.keptAnimations = List.copyOf(globs));
    }

    /** Globs for the animations that go, even if they are among the kept. */
    public ConvertOptions withDroppedAnimations(List<String> globs) {
        return with(copy -> copy.droppedAnimations = List.copyOf(globs));
    }

    /** Globs for the skins that stay beside the default one. With none, all do. */
    public ConvertOptions withKeptSkins(List<String> globs) {
        return with(copy -> copy.keptSkins = List.copyOf(globs));
    }

    /** Globs for the skins that go, even if they are among the kept. */
    public ConvertOptions withDroppedSkins(List<String> globs) {
        return with(copy -> copy.droppedSkins = List.copyOf(globs));
    }

    /** The skins that are combined into a Flax model. */
    public ConvertOptions withSkins(List<String> names) {
        return with(copy -> copy.skins = List.copyOf(names));
    }

    /** 4 or 30. */
    public ConvertOptions withFlaxModel(@Nullable Integer version) {
        return with(copy -> copy.flaxModel = version);
    }

    public ConvertOptions withFlaxEventClass(@Nullable String fullName) {
        return with(copy -> copy.flaxEventClass = fullName);
    }

    public ConvertOptions withFlaxEventScript(@Nullable Path visualScript) {
        return with(copy -> copy.flaxEventScript = visualScript);
    }

    public ConvertOptions withFlaxColorSpace(@Nullable FlaxColorSpace space) {
        return with(copy -> copy.flaxColorSpace = space);
    }

    /** Goes into the asset ids. */
    public ConvertOptions withFlaxNamespace(String text) {
        return with(copy -> copy.flaxNamespace = text);
    }

    private ConvertOptions with(Consumer<ConvertOptions> change) {
        try {
            ConvertOptions copy = (ConvertOptions) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** With the texture format, since a KTX2 has its own page sizes and alpha mode. */
    @Nullable
    PackSettings repackSettings() {
        return repack == null || texture == null ? repack : repack.withTexture(texture);
    }

    /** Throws a {@code UsageException} for a wrong value, or for options that do not go together. */
    void check() {
        require(!embed || format == TargetFormat.KILN, "--embed works only with --to kiln");
        require(texture == null || textures, "--texture and --no-textures contradict each other");
        if (texture != null && !format.loads(texture.format())) {
            throw new UsageException("--texture " + texture.format() + " does not work with --to " + format
                    + ", whose engine cannot load it");
        }
        require(!embed || textures, "--embed and --no-textures contradict each other");
        Optional.ofNullable(repackSettings())
                .flatMap(PackSettings::textureConflict)
                .ifPresent(problem -> require(false, problem));
        require(repack == null || textures, "--repack and --no-textures contradict each other");
        require(
                spineVersion == null || format.isSpine(),
                "--spine-version works only with --to skel and --to spine-json");
        require(bake || spineVersion != null, "--no-bake works only with --spine-version");
        require(
                !minify || format == TargetFormat.SPINE_JSON || format == TargetFormat.SKEL,
                "--minify works only with --to spine-json and --to skel");
        boolean baked = format == TargetFormat.LAYA_SK || format == TargetFormat.FLAX;
        require(fps == null || baked, "--fps works only with --to laya-sk and --to flax");
        require(fps == null || fps > 0 && fps <= MOST_FPS, "--fps must be above 0 and at most " + MOST_FPS);
        boolean flaxOptions = !skins.isEmpty()
                || !flaxNamespace.isEmpty()
                || Stream.of(flaxModel, flaxEventClass, flaxEventScript, flaxColorSpace)
                        .anyMatch(Objects::nonNull);
        require(!flaxOptions || format == TargetFormat.FLAX, "--skin and --flax-* work only with --to flax");
        require(tolerance == null || tolerance >= 0, "--tolerance must not be negative");
        require(
                textures || format != TargetFormat.LAYA_SK,
                "--no-textures does not work with --to laya-sk, because a .sk holds its atlas");
        require(flaxModel == null || flaxModel == 4 || flaxModel == 30, "--flax-model must be 4 or 30");
        require(
                flaxEventClass == null || flaxEventClass.matches("[\\w.+]{1,1000}"),
                "--flax-event-class must be a class's full name, such as Game.StepEvent");
        require(
                flaxEventClass == null || flaxEventScript == null,
                "--flax-event-class and --flax-event-script exclude each other");
    }
}
