package dev.kiln.laya.prefab;

import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Severity;
import dev.kiln.json.Json;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.label.LabelStyle;
import dev.kiln.laya.node.LooseValues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reports what a prefab asks for that Kiln does not draw or play. */
final class PrefabLosses {
    /** Properties that change how a node looks. */
    private static final List<String> UNDRAWN = List.of(
            "_gcmds",
            "bgColor",
            "borderColor",
            "background",
            "mask",
            "filters",
            "_filters",
            "postProcess",
            "gray",
            "grayed",
            "disabled",
            "scrollRect",
            "mesh",
            "material",
            "underline",
            "scene3D",
            "scroller",
            "clipping");

    private static final Set<String> PLAYED = Set.of(
            "x",
            "y",
            "width",
            "height",
            "rotation",
            "scaleX",
            "scaleY",
            "skewX",
            "skewY",
            "pivotX",
            "pivotY",
            "anchorX",
            "anchorY",
            "alpha",
            "visible",
            "zOrder",
            "blendMode",
            "skin",
            "src",
            "texture",
            "sizeGrid",
            "useSourceSize",
            "autoSize",
            "index",
            "selected",
            "stateNum",
            "clipX",
            "clipY",
            "left",
            "right",
            "top",
            "bottom",
            "centerX",
            "centerY",
            "name",
            "active",
            "mouseEnabled",
            "mouseThrough",
            "hitTestPrior",
            "cacheAs");

    private PrefabLosses() {}

    static void report(List<DisplayNode> nodes, List<PlayedState> states, LayaContext context) {
        Map<String, Location> undrawn = new LinkedHashMap<>();
        for (DisplayNode node : nodes) {
            if (!node.role().isAdded()) {
                undrawnIn(node)
                        .forEach(what -> undrawn.putIfAbsent(what + " (node " + node.name() + ")", node.where()));
            }
        }
        context.reportDropped(
                undrawn,
                Severity.WARNING,
                "not drawn: ",
                "Kiln draws the images, nine-slices and plain labels of a prefab.");
        Map<String, Location> unplayed = new LinkedHashMap<>();
        states.stream()
                .flatMap(state -> state.tracks().values().stream().flatMap(List::stream))
                .map(PlayedState.Bound::track)
                .filter(track -> Stream.of(PLAYED, LabelStyle.TEXTS, LabelStyle.NUMBERS)
                        .noneMatch(known -> known.contains(track.property())))
                .forEach(track -> unplayed.putIfAbsent(track.property(), track.where()));
        context.reportDropped(unplayed, Severity.WARNING, "Kiln does not play the tracks ", "");
    }

    private static List<String> undrawnIn(DisplayNode node) {
        PrefabNode source = node.source();
        List<String> undrawn = new ArrayList<>();
        if (node.role() == DisplayRole.OTHER || node.role() == DisplayRole.LIST) {
            undrawn.add(source.type);
        }
        if (source.hasFrameAnimation || source.type.equals("GMovieClip") || source.number("autoPlay", 0) > 0) {
            undrawn.add("frame animation");
        }
        if (source.type.equals("Panel")) {
            undrawn.add("clipping");
        }
        if (source.type.equals("GProgressBar") || source.type.equals("GSlider")) {
            undrawn.add("the value of " + source.type);
        }
        if (source.setting("blendMode")
                .filter(it -> "destinationOut".equals(LooseValues.text(it.value())))
                .isPresent()) {
            undrawn.add("blendMode");
        }
        UNDRAWN.stream()
                .filter(property ->
                        source.setting(property).filter(it -> isSet(it.value())).isPresent())
                .map(property -> property.equals("_gcmds") ? "vector graphics" : property)
                .forEach(undrawn::add);
        return undrawn;
    }

    private static boolean isSet(Json value) {
        return value.isArray() ? !value.elements().isEmpty() : LooseValues.number(value) != 0;
    }
}
