package dev.kiln.laya.prefab;

import dev.kiln.io.Decimals;
import dev.kiln.json.Json;
import dev.kiln.laya.node.LooseValues;
import dev.kiln.laya.project.LayaProject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Makes the nodes of a prefab as the engine does when it loads one. */
final class SavedPose {
    private SavedPose() {}

    /** One for each of the nodes. */
    static List<LiveNode> of(List<DisplayNode> nodes, PrefabPictures pictures, LayaProject project) {
        nodes.stream().filter(node -> !node.role().isAdded()).forEach(node -> WidgetRules.passOnTitle(node.source()));
        List<LiveNode> live = new ArrayList<>();
        Map<PrefabNode, LiveNode> bySource = new HashMap<>();
        for (DisplayNode node : nodes) {
            LiveNode own = new LiveNode(node, pictures);
            live.add(own);
            if (!node.role().isAdded()) {
                load(own, project);
                WidgetRules.apply(own, bySource);
                bySource.put(node.source(), own);
                if (node.parent() >= 0) {
                    showIfSelected(own, live.get(node.parent()));
                }
            }
        }
        for (int index = nodes.size() - 1; index > 0; index--) {
            LiveNode parent = live.get(nodes.get(index).parent());
            if (parent.node.role() == DisplayRole.GROUP && live.get(index).number("visible") != 0) {
                parent.reachTo(live.get(index));
            }
        }
        live.stream()
                .filter(own -> own.node.parent() >= 0 && own.hasLayout())
                .forEach(own -> own.layOutIn(live.get(own.node.parent())));
        return live;
    }

    private static void load(LiveNode own, LayaProject project) {
        PrefabNode source = own.node.source();
        String picture = own.node.role().picture;
        Optional<PrefabNode.Setting> shown = source.setting(picture);
        for (PrefabNode.Setting setting : source.settings) {
            Json json = setting.value();
            // A picture that is overridden is never looked for.
            if (!setting.property().equals(picture) || shown.equals(Optional.of(setting))) {
                Json written = json.has("_$uuid") ? json.get("_$uuid") : json;
                own.load(
                        setting.property(),
                        json.has("_$uuid") ? project.urlOf(written) : valueOf(json),
                        written.location());
            }
        }
        own.takeSourceSize();
    }

    private static Object valueOf(Json json) {
        if (json.isString()) {
            return json.asString();
        }
        if (json.isArray() && json.elements().stream().allMatch(Json::isNumber)) {
            return json.elements().stream()
                    .map(number -> Decimals.format(number.asDouble(), 3))
                    .collect(Collectors.joining(","));
        }
        return json.isObject() ? 1.0 : json.isAbsent() ? Double.NaN : LooseValues.number(json);
    }

    /** A ViewStack shows one of its children that are named item0, item1 and so on. */
    private static void showIfSelected(LiveNode own, LiveNode parent) {
        String name = own.node.source().name();
        if (parent.node.source().type.equals("ViewStack") && name.matches("item\\d+")) {
            own.load("visible", name.equals("item" + (int) parent.number("selectedIndex")), own.node.where());
        }
    }
}
