package dev.kiln.laya.timeline;

import dev.kiln.Internal;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.ImageSize;
import dev.kiln.image.Pixels;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.json.JsonText;
import dev.kiln.laya.AtlasImage;
import dev.kiln.laya.LayaAsset;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.WebRoot;
import dev.kiln.laya.label.Labels;
import dev.kiln.laya.label.ProjectFonts;
import dev.kiln.laya.node.NodeImages;
import dev.kiln.laya.node.NodeProperties;
import dev.kiln.rig.Rig;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads Laya's timeline JSON, from the IDE or exported, as a rig. A slot is named after its node's compId and an
 * attachment after its image's URL; labels become events. Every method throws {@link AssetException}.
 */
@Internal
public final class TimelineReader {
    private static final String TARGET = "target";
    private static final int STAND_IN_SIZE = 100;

    private final LayaContext context;
    private final List<TimelineNode> nodes;
    private final List<TimelineClip> clips;

    private TimelineReader(Json root, LayaContext context) {
        if (!recognizes(root)) {
            throw root.fault(
                    Rule.MALFORMED_FILE,
                    "this is no Laya timeline: it has neither \"animations\" nor a tree of nodes",
                    "Export it again from the IDE.");
        }
        this.context = context;
        nodes = TimelineNode.flatten(root);
        Map<String, TimelineClip> byName = new LinkedHashMap<>();
        for (Json animation : root.get("animations").elements()) {
            if (!animation.isAbsent()) {
                context.diagnostics().succeeds(() -> addClip(animation, byName));
            }
        }
        clips = List.copyOf(byName.values());
    }

    /** Whether a document has the shape of a timeline, an effect template or a scene. */
    public static boolean recognizes(Json root) {
        if (!root.isObject()) {
            return false;
        }
        Json animations = root.get("animations");
        return (root.get("type").isString()
                        && root.get("props").isObject()
                        && Stream.of("animations", "child", "compId", "loadList")
                                .anyMatch(root::has))
                || (animations.isArray()
                        && animations.elements().stream().anyMatch(it -> it.has("nodes") && it.has("frameRate")));
    }

    private void addClip(Json animation, Map<String, TimelineClip> byName) {
        TimelineClip clip = TimelineClip.read(animation, "ani" + (byName.size() + 1), context.diagnostics());
        if (byName.put(clip.name(), clip) != null) {
            context.diagnostics()
                    .warn(
                            Rule.NAME_DUPLICATE,
                            clip.where(),
                            "two animations are named \"" + clip.name() + "\", and Laya plays only this one",
                            "Rename one.");
        }
    }

    /**
     * An {@code .ani}.
     *
     * @param root the folder that image URLs start from; null to look for it at and above the file
     */
    public static LayaAsset ani(Source source, LayaContext context, @Nullable Path root) {
        TimelineReader reader = new TimelineReader(Json.of(source), context);
        new TimelineChecks(reader.nodes, reader.clips, context).checkAni();
        WebRoot web = reader.webRoot(root);
        return reader.build(
                "laya-ani",
                reader.nodes,
                reader.clips,
                web,
                web::find,
                (nodes, clip, images, labels) -> new AniPlayer(nodes, clip, images));
    }

    /** A scene, with each of its animations played alone. See {@link #ani} for {@code root}. */
    public static LayaAsset scene(Source source, LayaContext context, @Nullable Path root) {
        TimelineReader reader = new TimelineReader(Json.of(source), context);
        new TimelineChecks(reader.nodes, reader.clips, context).checkScene();
        WebRoot web = reader.webRoot(root);
        return reader.build(
                "laya-scene", TimelineNode.withLabels(reader.nodes), reader.clips, web, web::find, ScenePlayer::new);
    }

    /**
     * An effect template, played on one image whose top left corner is at the origin.
     *
     * @param target that image; null for a stand-in of 100 x 100
     */
    public static LayaAsset effect(Source source, LayaContext context, @Nullable Path target) {
        TimelineReader reader = new TimelineReader(Json.of(source), context);
        AtlasImage sprite = target == null ? standIn(source.file()) : AtlasImage.loose(TARGET, target, context);
        Region size = sprite.region();
        Object props = JsonText.object("skin", TARGET, "width", size.width(), "height", size.height());
        Json json = Json.of(Source.ofText(source.file(), JsonText.compact(props)));
        TimelineNode node = new TimelineNode(TARGET, TARGET, "Image", -1, json, source.location());
        List<TimelineClip> clips =
                reader.clips.stream().limit(1).map(clip -> onTarget(clip, node)).toList();
        new TimelineChecks(List.of(node), clips, context).checkTracksOfObjects();
        if (reader.clips.size() > 1
                || reader.clips.stream().anyMatch(clip -> clip.tracks().size() > 1)) {
            context.diagnostics()
                    .add(new Diagnostic(
                            Rule.FEATURE_DROPPED,
                            Severity.INFO,
                            reader.clips.get(0).where(),
                            "an effect plays only the first node of its first animation",
                            "Delete the others, or move them to effects of their own."));
        }
        return reader.build(
                "laya-efc",
                List.of(node),
                clips,
                new WebRoot(context.folder(), context),
                (url, where) -> url.equals(TARGET)
                        ? Optional.of(sprite)
                        : reader.webRoot(null).find(url, where),
                ScenePlayer::new);
    }

    private static TimelineClip onTarget(TimelineClip clip, TimelineNode target) {
        Map<String, PropertyTrack> tracks = new LinkedHashMap<>();
        clip.tracks().values().stream().findFirst().orElse(Map.of()).forEach((property, track) -> {
            double own = target.number(property, NodeProperties.defaultOf(property));
            tracks.put(property, track.startingFrom(own, target.text(property)));
        });
        return new TimelineClip(
                clip.name(), clip.frameRate(), clip.frameCount(), Map.of(TARGET, tracks), clip.labels(), clip.where());
    }

    /** Four squares of different greys and a blue one at the top left, so that turning and mirroring show. */
    private static AtlasImage standIn(Path origin) {
        return AtlasImage.painted(TARGET, TARGET + ".png", new ImageSize(STAND_IN_SIZE, STAND_IN_SIZE), origin, () -> {
            int[] colors = {0x3d7fd9ff, 0xd8dce2ff, 0xb4bac4ff, 0x8a92a0ff};
            Pixels pixels = new Pixels(STAND_IN_SIZE, STAND_IN_SIZE, AlphaMode.STRAIGHT);
            for (int y = 0; y < STAND_IN_SIZE; y++) {
                for (int x = 0; x < STAND_IN_SIZE; x++) {
                    pixels.set(x, y, colors[2 * (2 * y / STAND_IN_SIZE) + 2 * x / STAND_IN_SIZE]);
                }
            }
            return pixels;
        });
    }

    private interface PlayerFactory {
        TimelinePlayer open(List<TimelineNode> nodes, TimelineClip clip, NodeImages images, Labels labels);
    }

    private LayaAsset build(
            String format,
            List<TimelineNode> shownNodes,
            List<TimelineClip> played,
            WebRoot web,
            NodeImages.Finder finder,
            PlayerFactory kind) {
        NodeImages images = new NodeImages(context, finder);
        ProjectFonts fonts = new ProjectFonts(context, web.folder(), web::fileAt);
        Labels labels = new Labels(context, images, () -> fonts, () -> Labels.Defaults.LAYA_2);
        Rig rig = NodeRecording.rig(
                format, shownNodes, played, clip -> kind.open(shownNodes, clip, images, labels), context.places());
        labels.report();
        return new LayaAsset(rig, images.texturesOf(rig));
    }

    private WebRoot webRoot(@Nullable Path given) {
        if (given != null) {
            if (!context.inputs().isFolder(given)) {
                throw new AssetException(Rule.FILE_UNREADABLE, Location.of(given), "the web root is no folder", "");
            }
            return new WebRoot(given, context);
        }
        Set<String> urls = new LinkedHashSet<>();
        for (String property : List.of("skin", "texture")) {
            for (TimelineNode node : nodes) {
                Optional.ofNullable(node.text(property)).ifPresent(urls::add);
                for (TimelineClip clip : clips) {
                    Optional.ofNullable(clip.tracksOf(node).get(property)).stream()
                            .flatMap(track -> track.keys().stream())
                            .flatMap(key -> Stream.ofNullable(key.text()))
                            .forEach(urls::add);
                }
            }
        }
        for (TimelineNode node : nodes) {
            Stream.of("font", "labelFont")
                    .flatMap(property -> Stream.ofNullable(node.text(property)))
                    .filter(ProjectFonts::isUrl)
                    .forEach(urls::add);
        }
        return WebRoot.guess(context, urls);
    }
}
