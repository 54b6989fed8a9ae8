package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.container.AssetType;
import dev.kiln.flax.container.ContainerReader;
import dev.kiln.flax.container.FileFaults;
import dev.kiln.flax.container.FlaxContainer;
import dev.kiln.flax.container.StoredAsset;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A Flax asset file that has been read and checked. Of a package, all assets are checked and the first is shown. */
@Internal
public final class FlaxFile {
    private final Source source;
    private final FlaxContainer container;
    private final boolean hashesMatch;
    private final Places places;
    private final @Nullable AssetContent content;

    private FlaxFile(
            Source source,
            FlaxContainer container,
            boolean hashesMatch,
            Places places,
            @Nullable AssetContent content) {
        this.source = source;
        this.container = container;
        this.hashesMatch = hashesMatch;
        this.places = places;
        this.content = content;
    }

    /** Whether a file starts as a Flax container does. */
    public static boolean hasSignature(Source head) {
        return head.hasSignature(0, FlaxContainer.MAGIC);
    }

    /**
     * Makes the checks that the engine makes on load, and those that it omits. An asset of a type that Kiln does not
     * know is checked as a container. Every fault goes to the diagnostics; the result is empty only if not even the
     * container could be read.
     */
    public static Optional<FlaxFile> read(Source source, Diagnostics diagnostics) {
        FileFaults faults = new FileFaults(diagnostics);
        ContainerReader reader = new ContainerReader(source, faults);
        return faults.attempt(reader::read).map(container -> {
            Places places = new Places(source.file());
            List<Optional<? extends AssetContent>> contents = new ArrayList<>();
            for (FlaxContainer.Header header : container.assets()) {
                StoredAsset asset = new StoredAsset(source.file(), container, header, faults);
                contents.add(AssetType.named(header.typeName())
                        .flatMap(type -> faults.attempt(() -> readContent(type, asset, places)))
                        .orElse(Optional.empty()));
            }
            return new FlaxFile(
                    source,
                    container,
                    reader.hashesMatch(),
                    places,
                    contents.get(0).orElse(null));
        });
    }

    /** Reads a file that must have no error. Its faults go to the diagnostics, and its first error is thrown too. */
    public static FlaxFile readSound(Source source, Diagnostics diagnostics) {
        Diagnostics found = new Diagnostics();
        Optional<FlaxFile> file = read(source, found);
        diagnostics.addAll(found);
        for (Diagnostic fault : found.list()) {
            if (fault.isError()) {
                throw new AssetException(fault);
            }
        }
        return file.orElseThrow();
    }

    private static Optional<AssetContent> readContent(AssetType type, StoredAsset asset, Places places) {
        requireVersion(type, asset);
        return switch (type) {
            case ANIMATION -> asset.readChunk(0, "the animation", in -> ClipCodec.read(in, places));
            case SKINNED_MODEL -> ModelReader.read(asset).map(AssetContent.class::cast);
            case TEXTURE, SPRITE_ATLAS -> Optional.of(TextureCodec.read(asset, type == AssetType.SPRITE_ATLAS));
            case ANIMATION_GRAPH, ANIMATION_GRAPH_FUNCTION ->
                asset.readChunk(0, "the graph", in -> {
                    AnimationGraph graph = new AnimationGraph(
                            SurfaceReader.read(in, places), type == AssetType.ANIMATION_GRAPH_FUNCTION);
                    graph.check(places, asset.faults());
                    return graph;
                });
        };
    }

    private static void requireVersion(AssetType type, StoredAsset asset) {
        List<Integer> known = type.versions();
        if (!known.contains(asset.version())) {
            boolean early = asset.version() > 0 && asset.version() < known.get(0);
            throw new AssetException(
                    Rule.FORMAT_VERSION_UNSUPPORTED,
                    Location.atByte(asset.file(), asset.container().versionOffset(asset.header())),
                    "the " + type.shortName() + " has the serialized version "
                            + Integer.toUnsignedString(asset.version()) + ", and Kiln reads "
                            + known.stream().map(String::valueOf).collect(Collectors.joining(", ")),
                    early
                            ? "It is from before Flax 1.0; open it in an editor up to 1.9, which upgrades it."
                            : "The file is damaged, or from a Flax that is newer than this Kiln.");
        }
    }

    /** Such as {@code FlaxEngine.Animation}. */
    public String typeName() {
        return header().typeName();
    }

    public FlaxIdentity identity() {
        return new FlaxIdentity(header().id().toString(), Location.atByte(source.file(), header().offset()));
    }

    /** Throws an {@link AssetException} unless the asset is of that type. */
    public void requireSkinnedModel() {
        requireType(AssetType.SKINNED_MODEL, "Name the model that the animations are for.");
    }

    /** If this is an Animation, reports each channel that would move no node of a SkinnedModel. */
    public void checkChannels(FlaxFile model, Diagnostics diagnostics) {
        if (!(content instanceof AnimationClip clip) || !(model.content instanceof SkinnedModel skeleton)) {
            return;
        }
        List<String> nodes =
                skeleton.nodes().stream().map(SkinnedModel.Node::name).toList();
        Set<String> bindable = nodes.stream().map(SkinnedModel::bindingName).collect(Collectors.toSet());
        for (AnimationClip.Channel channel : clip.channels()) {
            if (!bindable.contains(SkinnedModel.bindingName(channel.node()))) {
                diagnostics.add(
                        Rule.CHANNEL_UNBOUND,
                        places.of(channel),
                        "the channel \"" + channel.node() + "\" names no node of "
                                + FileNames.name(model.source.file()),
                        diagnostics.didYouMean(channel.node(), nodes, "The engine drops it without a word."));
            }
        }
    }

    /** What is in the file, as maps, lists, arrays, strings and numbers. */
    public Map<String, @Nullable Object> facts() {
        return FileFacts.of(source, container, hashesMatch, content);
    }

    /** An Animation's length. Throws an {@link AssetException} for any other asset. */
    public double seconds() {
        AnimationClip clip = clip();
        return clip.duration() / clip.fps();
    }

    /** An Animation's frames a second. Throws an {@link AssetException} for any other asset. */
    public double frameRate() {
        return clip().fps();
    }

    /**
     * Interpolates an Animation as the engine does, without looping. For each channel's name it gives the local
     * {@code position}, {@code rotation} and {@code scale}, each null if its curve is empty. Throws an
     * {@link AssetException} for any other asset.
     */
    public Map<String, @Nullable Object> sample(double seconds) {
        return ClipSample.of(clip(), seconds);
    }

    private AnimationClip clip() {
        requireType(AssetType.ANIMATION, "Only an Animation can be sampled; \"kiln inspect\" shows any asset.");
        return content(AnimationClip.class);
    }

    private void requireType(AssetType type, String remedy) {
        if (!typeName().equals(type.typeName())) {
            throw new AssetException(
                    Rule.FORMAT_UNSUPPORTED,
                    source.location(),
                    "this is a " + typeName() + ", not a " + type.typeName(),
                    remedy);
        }
    }

    /** Throws an {@link AssetException} if the asset is of another type, or its content could not be read. */
    public <T extends AssetContent> T content(Class<T> type) {
        if (!type.isInstance(content)) {
            throw new AssetException(
                    Rule.MALFORMED_FILE,
                    source.location(),
                    "this " + typeName() + " cannot be used here",
                    FileFaults.DAMAGED);
        }
        return type.cast(content);
    }

    public FlaxContainer container() {
        return container;
    }

    public FlaxContainer.Header header() {
        return container.assets().get(0);
    }

    public Path file() {
        return source.file();
    }
}
