package dev.kiln.laya.clip;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.laya.node.LooseValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * A state of a {@code .mcc} controller, or of the copy that an animator keeps.
 *
 * @param clip the UUID or path of its clip; absent if it has none
 * @param passes 0 for ever; -1 to leave it to the clip
 * @param start with {@code end}, the part played, as fractions of the clip
 * @param weight its layer's, by which numbers are multiplied
 * @param additive whether its layer adds the numbers' change to the nodes' own values
 */
@Internal
public record ControllerState(
        String name,
        String layer,
        Json clip,
        int passes,
        double speed,
        double start,
        double end,
        boolean yoyo,
        double weight,
        boolean additive,
        Location where) {
    private static final String ENTRY = "-1";
    private static final Set<String> MARKERS = Set.of(ENTRY, "-2", "-3");

    /** The states of a {@code .mcc} file. Throws {@link AssetException}. */
    public static List<ControllerState> inFile(Source source, Diagnostics diagnostics) {
        Json root = Json.of(source);
        if (!root.isObject()) {
            throw root.expected("an object");
        }
        List<ControllerState> states = new ArrayList<>();
        for (Json layer : root.get("controllerLayers").elements()) {
            List<Json> all = layer.get("states").elements();
            if (all.stream().anyMatch(state -> idOf(state).equals(ENTRY))) {
                add(layer, layer, states, diagnostics);
            } else if (!all.isEmpty()) {
                diagnostics.add(
                        Rule.FEATURE_DROPPED,
                        layer.location(),
                        "the layer has no entry state, so Laya plays none of its states",
                        "Make the layer again in the IDE.");
            }
        }
        return states;
    }

    /** The states of an animator's own {@code controllerLayers}. */
    public static List<ControllerState> inLayers(Json layers, Diagnostics diagnostics) {
        List<ControllerState> states = new ArrayList<>();
        layers.elements().forEach(layer -> add(layer, layer, states, diagnostics));
        return states;
    }

    private static String idOf(Json state) {
        return Objects.requireNonNullElse(LooseValues.text(state.get("id")), "");
    }

    private static void add(Json group, Json layer, List<ControllerState> states, Diagnostics diagnostics) {
        for (Json json : group.get("states").elements()) {
            if (json.has("states")) {
                add(json, layer, states, diagnostics);
            } else if (!json.isAbsent() && !MARKERS.contains(idOf(json))) {
                ControllerState state = read(json, layer);
                states.add(state);
                if (state.clip.isAbsent()) {
                    diagnostics.add(
                            Rule.CLIP_MISSING,
                            state.where,
                            "the state \"" + state.name + "\" has no clip, so Laya drops it",
                            "Give it one, or delete it.");
                }
            }
        }
    }

    private static ControllerState read(Json state, Json layer) {
        Json loop = state.get("loop");
        Json clip = state.get("clip").get("_$uuid");
        return new ControllerState(
                Objects.requireNonNullElse(LooseValues.text(state.get("name")), "state"),
                Objects.requireNonNullElse(LooseValues.text(layer.get("name")), ""),
                clip.asString("").isEmpty() ? state.get("_$uuid") : clip,
                loop.isBoolean() ? (loop.asBoolean(false) ? 0 : 1) : (int) loop.asDouble(-1),
                state.get("speed").asDouble(1),
                state.get("clipStart").asDouble(0),
                state.get("clipEnd").asDouble(1),
                LooseValues.number(state.get("yoyo")) > 0,
                layer.get("defaultWeight").asDouble(1),
                LooseValues.number(layer.get("blendingMode")) > 0,
                state.location());
    }
}
