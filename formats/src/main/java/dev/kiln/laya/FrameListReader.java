package dev.kiln.laya;

import dev.kiln.Internal;
import dev.kiln.atlas.NaturalOrder;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.io.Inputs;
import dev.kiln.io.Json;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import dev.kiln.rig.Rig;
import java.nio.charset.StandardCharsets;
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
                    List<String> lines = new String(head.bytes(), StandardCharsets.UTF_8)
                            .replace("\ufeff", "")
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
    public static LayaAsset folder(Path folder, double intervalMs, Lookup lookup) {
        List<Frame> frames = imagesIn(folder, lookup.inputs()).stream()
                .map(file -> new Frame(FileNames.name(file), file, Location.of(file)))
                .toList();
        return play(frames, intervalMs, lookup);
    }

    /** A text file with one image on each line, relative to the file. Throws {@link AssetException}. */
    public static LayaAsset list(Source source, double intervalMs, Lookup lookup) {
        List<Frame> frames = new ArrayList<>();
        int line = 0;
        for (String name : source.text().lines().map(String::strip).toList()) {
            Location where = Location.atLine(source.file(), ++line);
            if (!name.isEmpty()) {
                frames.add(new Frame(
                        name, lookup.inputs().locate(FileNames.resolve(lookup.folder(), name, where)), where));
            }
        }
        return play(frames, intervalMs, lookup);
    }

    private static LayaAsset play(List<Frame> frames, double intervalMs, Lookup lookup) {
        Location where = Location.of(lookup.places().file());
        Limit.FRAMES.check(frames.size(), where);
        Map<String, Path> files = new HashMap<>();
        Gallery gallery = new Gallery(lookup, (name, place) -> {
            Path file = Objects.requireNonNull(files.get(name));
            if (!lookup.inputs().isFile(file)) {
                lookup.diagnostics().add(Rule.PAGE_MISSING, place, "there is no image \"" + name + "\"", "");
                return Optional.empty();
            }
            return lookup.diagnostics().attempt(() -> Sprite.loose(name, file, lookup));
        });
        List<Track.Keyframe> keys = new ArrayList<>();
        for (Frame frame : frames) {
            files.put(frame.name, frame.file);
            gallery.find(frame.name, frame.where);
            keys.add(new Track.Keyframe(keys.size(), Double.NaN, frame.name, null, ""));
        }
        Json noProps = Source.ofText(where.file(), "{}").json();
        List<Node> nodes = List.of(new Node(SLOT, SLOT, "Sprite", -1, noProps, where));
        Map<String, Map<String, Track>> tracks = Map.of(SLOT, Map.of("skin", new Track(keys, where)));
        Clip clip = new Clip(ANIMATION, (float) (1000 / intervalMs), keys.size(), tracks, List.of(), where);
        Rig rig = TimelineRig.build(
                "frames", nodes, List.of(clip), played -> new AniStage(nodes, played, gallery), lookup.places());
        return new LayaAsset(rig, gallery.texturesOf(rig));
    }
}
