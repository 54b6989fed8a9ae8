package dev.kiln.laya.timeline;

import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.json.Json;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.label.LabelStyle;
import dev.kiln.laya.node.LooseValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Reports what a timeline asks for that will not show, whether the engine ignores it or Kiln does not draw it. */
record TimelineChecks(List<TimelineNode> nodes, List<TimelineClip> clips, LayaContext context) {
    private static final Set<String> SCENE_PROPERTIES = Set.of(
            "texture",
            "sizeGrid",
            "blendMode",
            "visible",
            "zOrder",
            "left",
            "right",
            "top",
            "bottom",
            "centerX",
            "centerY",
            "index",
            "selected",
            "stateNum",
            "clipX",
            "clipY");
    /** Properties that change no picture. */
    private static final Set<String> UNSEEN = Set.of(
            "name", "var", "runtime", "mouseEnabled", "mouseThrough", "hitTestPrior", "cacheAs", "cacheAsBitmap");
    /** Properties that change how a scene looks, in ways that Kiln does not draw. */
    private static final List<String> UNDRAWN =
            List.of("underline", "autoPlay", "bgColor", "gray", "disabled", "filters", "scrollRect");

    void checkAni() {
        checkNumbers();
        checkTargets();
        Map<String, Location> ignored = new LinkedHashMap<>();
        forEachTrack((property, track) -> {
            boolean changes = track.keys().size() > 1 || property.equals("blendMode");
            if (changes && !AniPlayer.PROPERTIES.contains(property) && !UNSEEN.contains(property)) {
                ignored.putIfAbsent(property, track.where());
            }
        });
        context.reportDropped(
                ignored, Severity.INFO, "Laya's .ani player ignores the tracks ", "Animate them in a scene instead.");
    }

    void checkScene() {
        checkNumbers();
        checkTargets();
        checkTracksOfObjects();
        Map<String, Location> undrawn = new LinkedHashMap<>();
        for (TimelineNode node : nodes) {
            SceneRole role = SceneRole.of(node);
            boolean drawn = role == SceneRole.SPRITE || role == SceneRole.GROUP || role.drawsSkin();
            if (SceneRole.isMask(node)) {
                undrawn.putIfAbsent("mask (node " + node.name() + ")", node.where());
            } else if (!drawn && !node.type().equals("Script")) {
                undrawn.putIfAbsent(node.type() + " (node " + node.name() + ")", node.where());
            } else if (drawn) {
                UNDRAWN.stream()
                        .filter(name -> node.props().has(name)
                                && LooseValues.number(node.props().get(name)) != 0)
                        .forEach(name -> undrawn.putIfAbsent(name + " (node " + node.name() + ")", node.where()));
            }
        }
        context.reportDropped(
                undrawn,
                Severity.WARNING,
                "not drawn: ",
                "Kiln draws the images, nine-slices and plain labels of a scene.");
    }

    /** For scenes and effects, whose tracks may set anything that their objects have. */
    void checkTracksOfObjects() {
        Map<String, Location> unplayed = new LinkedHashMap<>();
        forEachTrack((property, track) -> {
            boolean known = AniPlayer.PROPERTIES.contains(property)
                    || SCENE_PROPERTIES.contains(property)
                    || LabelStyle.TEXTS.contains(property)
                    || LabelStyle.NUMBERS.contains(property)
                    || UNSEEN.contains(property);
            if (!known && (track.keys().size() > 1 || TimelineClip.isCall(property))) {
                unplayed.putIfAbsent(property, track.where());
            }
        });
        context.reportDropped(unplayed, Severity.WARNING, "Kiln does not play the tracks ", "");
    }

    /** The IDE itself writes "NaN" for a property that is unset. */
    private void checkNumbers() {
        for (TimelineNode node : nodes) {
            for (Json value : node.props().members()) {
                String text = LooseValues.text(value);
                boolean numeric =
                        AniPlayer.PROPERTIES.contains(value.key()) && !SceneObject.TEXTS.contains(value.key());
                if (numeric && text != null && !text.equals("NaN") && Double.isNaN(LooseValues.number(value))) {
                    context.diagnostics()
                            .warn(
                                    Rule.VALUE_NOT_FINITE,
                                    value.location(),
                                    value.key() + " of node " + node.name() + " is \"" + text
                                            + "\", which is no number; Kiln leaves it unset",
                                    "Give it a number.");
                }
            }
        }
    }

    private void checkTargets() {
        Set<String> ids = nodes.stream().map(TimelineNode::id).collect(Collectors.toSet());
        for (TimelineClip clip : clips) {
            clip.tracks().forEach((target, tracks) -> {
                if (!ids.contains(target) && !tracks.isEmpty()) {
                    context.diagnostics()
                            .add(
                                    Rule.KEYS_REDUNDANT,
                                    tracks.values().iterator().next().where(),
                                    "animation \"" + clip.name() + "\" has keys for node " + target + ", which is gone",
                                    "Delete them.");
                }
            });
        }
        forEachTrack((property, track) -> {
            if (!track.hasBegun(0) && !TimelineClip.isCall(property) && !SceneObject.TEXTS.contains(property)) {
                context.diagnostics()
                        .warn(
                                Rule.KEY_TIME_INVALID,
                                track.where(),
                                "the track \"" + property + "\" starts on frame "
                                        + track.keys().get(0).frame()
                                        + ", and until then Laya has no value for it; Kiln takes the node's own",
                                "Put a key on frame 0.");
            }
        });
    }

    private void forEachTrack(BiConsumer<String, PropertyTrack> action) {
        clips.forEach(clip -> clip.tracks().values().forEach(tracks -> tracks.forEach(action)));
    }
}
