package dev.kiln.laya.timeline;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.io.Limit;
import dev.kiln.json.Json;
import dev.kiln.laya.node.LooseValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One animation of a timeline.
 *
 * @param tracks by the id of their node and then by property, in file order
 * @param labels in the order in which they fire
 */
record TimelineClip(
        String name,
        float frameRate,
        int frameCount,
        Map<String, Map<String, PropertyTrack>> tracks,
        List<Label> labels,
        Location where) {
    private static final int IDE_FRAME_RATE = 24;

    record Label(int frame, String name) {}

    /** One frame with no tracks. */
    static TimelineClip still(Location where) {
        return new TimelineClip("", IDE_FRAME_RATE, 1, Map.of(), List.of(), where);
    }

    /** Reports each faulty track, and leaves it out. */
    static TimelineClip read(Json json, String fallbackName, Diagnostics diagnostics) {
        Json rate = json.get("frameRate");
        float frameRate = rate.isAbsent() ? IDE_FRAME_RATE : (float) LooseValues.number(rate);
        if (!(frameRate > 0)) {
            throw rate.expected("a number above 0");
        }
        Map<String, Map<String, PropertyTrack>> tracks = new LinkedHashMap<>();
        List<Label> labels = new ArrayList<>();
        int last = 0;
        for (Json node : json.get("nodes").elements()) {
            String target = Objects.requireNonNullElse(LooseValues.text(node.get("target")), "?");
            Map<String, PropertyTrack> ofNode = tracks.computeIfAbsent(target, id -> new LinkedHashMap<>());
            for (Json keys : node.get("keyframes").members()) {
                PropertyTrack track = diagnostics
                        .attempt(() -> PropertyTrack.read(keys, diagnostics))
                        .orElse(null);
                if (track == null || track.keys().isEmpty()) {
                    continue;
                }
                ofNode.put(keys.key(), track);
                if (isCall(keys.key())) {
                    last = Math.max(
                            last, track.keys().get(track.keys().size() - 1).frame());
                } else {
                    last = Math.max(last, track.lastFrame());
                    track.keys().forEach(key -> labels.add(new Label(key.frame(), key.label())));
                }
            }
        }
        int count = last + 1;
        Limit.ANIMATION_SECONDS.check((long) (count / frameRate), json.location());
        labels.removeIf(label -> label.name().isEmpty() || label.frame() >= count);
        labels.sort(Comparator.comparingInt(Label::frame));
        String name = Objects.requireNonNullElse(LooseValues.text(json.get("name")), fallbackName);
        return new TimelineClip(name, frameRate, count, tracks, labels, json.location());
    }

    /** Whether a track of this name calls a method instead of setting a property. */
    static boolean isCall(String property) {
        return property.endsWith("()");
    }

    Map<String, PropertyTrack> tracksOf(TimelineNode node) {
        return tracks.getOrDefault(node.id(), Map.of());
    }
}
