package dev.kiln.laya.timeline;

import dev.kiln.Internal;
import dev.kiln.atlas.NaturalOrder;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.laya.AtlasImage;
import dev.kiln.laya.LayaAsset;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.node.NodeImages;
import dev.kiln.rig.Rig;
import dev.kiln.text.TextEncoding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reads a series of images as one animation, as Laya plays them: each with its top left corner at the origin. */
@Internal
public final class FrameListReader {
    private static final String ANIMATION = "default";
    private static final String SLOT = "frame";

    /** One frame: its name, its file, and the place that names it. */
    private record Frame(String name, Path file, Location where) {}

    private FrameListReader() {}

    /** The images directly in a folder, in natural order: {@code walk2} comes before {@code walk10}. */
    public static List<Path> imagesIn(Path folder, Inputs inputs) {
        return inputs.list(folder).stream()
                .filter(file -> Images.hasImageExtension(FileNames.name(file)) && inputs.isFile(file))
                .sorted(Comparator.comparing(FileNames::name, NaturalOrder::compare))
                .toList();
    }

    /** Whether a file starts as a list of images does: a name on each line, the first of them that of a file. */
    public static boolean recognizes(Source head, Inputs inputs) {
        return new Diagnostics()
                .attempt(() -> {
                    List<String> lines = TextEncoding.decodeHead(head)
                            .lines()
                            .map(String::strip)
                            .filter(line -> !line.isEmpty())
                            .limit(2)
                            .toList();
                    return !lines.isEmpty()
                            && lines.stream().allMatch(Images::hasImageExtension)
                            && inputs.isFile(inputs.locate(
                                    FileNames.resolve(FileNames.folder(head.file()), lines.get(0), head.location())));
                })
                .orElse(false);
    }

    /** Throws {@link AssetException}. */
    public static LayaAsset folder(Path folder, double intervalMs, LayaContext context) {
        List<Frame> frames = imagesIn(folder, context.inputs()).stream()
                .map(file -> new Frame(FileNames.name(file), file, Location.of(file)))
                .toList();
        return play(frames, intervalMs, context);
    }

    /** A text file with one image on each line, relative to the file. Throws {@link AssetException}. */
    public static LayaAsset list(Source source, double intervalMs, LayaContext context) {
        List<Frame> frames = new ArrayList<>();
        int line = 0;
        for (String name :
                TextEncoding.decode(source).lines().map(String::strip).toList()) {
            Location where = Location.atLine(source.file(), ++line);
            if (!name.isEmpty()) {
                frames.add(new Frame(
                        name, context.inputs().locate(FileNames.resolve(context.folder(), name, where)), where));
            }
        }
        return play(frames, intervalMs, context);
    }

    private static LayaAsset play(List<Frame> frames, double intervalMs, LayaContext context) {
        Location where = Location.of(context.places().file());
        Limit.FRAMES.check(frames.size(), where);
        Map<String, Path> files = new HashMap<>();
        NodeImages images = new NodeImages(context, (name, place) -> {
            Path file = Objects.requireNonNull(files.get(name));
            if (!context.inputs().isFile(file)) {
                context.diagnostics().add(Rule.PAGE_MISSING, place, "there is no image \"" + name + "\"", "");
                return Optional.empty();
            }
            return context.diagnostics().attempt(() -> AtlasImage.loose(name, file, context));
        });
        List<PropertyTrack.Keyframe> keys = new ArrayList<>();
        for (Frame frame : frames) {
            files.put(frame.name, frame.file);
            images.find(frame.name, frame.where);
            keys.add(new PropertyTrack.Keyframe(keys.size(), Double.NaN, frame.name, null, ""));
        }
        Json noProps = Json.of(Source.ofText(where.file(), "{}"));
        List<TimelineNode> nodes = List.of(new TimelineNode(SLOT, SLOT, "Sprite", -1, noProps, where));
        Map<String, Map<String, PropertyTrack>> tracks = Map.of(SLOT, Map.of("skin", new PropertyTrack(keys, where)));
        TimelineClip clip =
                new TimelineClip(ANIMATION, (float) (1000 / intervalMs), keys.size(), tracks, List.of(), where);
        Rig rig = NodeRecording.rig(
                "frames", nodes, List.of(clip), played -> new AniPlayer(nodes, played, images), context.places());
        return new LayaAsset(rig, images.texturesOf(rig));
    }
}
