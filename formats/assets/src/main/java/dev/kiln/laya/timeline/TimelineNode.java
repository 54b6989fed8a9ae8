package dev.kiln.laya.timeline;

import dev.kiln.compare.PoseFile;
import dev.kiln.diagnostic.Location;
import dev.kiln.io.Limit;
import dev.kiln.json.Json;
import dev.kiln.laya.label.LabelStyle;
import dev.kiln.laya.node.LooseValues;
import dev.kiln.laya.node.NamedNode;
import dev.kiln.rig.UniqueNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One display object of a timeline.
 *
 * @param id its compId, by which tracks find it; empty if it has none
 * @param name its id, made up or numbered where that is absent or taken
 * @param parent an earlier node, or -1
 */
record TimelineNode(String id, String name, String type, int parent, Json props, Location where) implements NamedNode {
    /** The type of a node that Kiln adds to show the label of its parent. */
    static final String LABEL = "#label";

    /** The tree below {@code root}: each node, then its children in their order. */
    static List<TimelineNode> flatten(Json root) {
        List<TimelineNode> nodes = new ArrayList<>();
        add(root, -1, new UniqueNames(), nodes);
        return nodes;
    }

    private static void add(Json json, int parent, UniqueNames names, List<TimelineNode> nodes) {
        int index = nodes.size();
        Limit.COUNT.check(index, json.location());
        Json props = json.get("props");
        if (!props.isAbsent() && !props.isObject()) {
            throw props.expected("an object");
        }
        String id = Objects.requireNonNullElse(LooseValues.text(json.get("compId")), "");
        String name = names.unique(id.isEmpty() ? "node" + index : id);
        nodes.add(new TimelineNode(id, name, json.get("type").asString(""), parent, props, json.location()));
        for (Json child : json.get("child").elements()) {
            add(child, index, names, nodes);
        }
    }

    /** The same nodes, with a first child for the text of each that has a label. */
    static List<TimelineNode> withLabels(List<TimelineNode> nodes) {
        List<TimelineNode> all = new ArrayList<>();
        int[] moved = new int[nodes.size()];
        for (int index = 0; index < nodes.size(); index++) {
            TimelineNode node = nodes.get(index);
            moved[index] = all.size();
            all.add(new TimelineNode(
                    node.id, node.name, node.type, node.parent < 0 ? -1 : moved[node.parent], node.props, node.where));
            if (LabelStyle.Owner.ofType(node.type).isPresent()) {
                all.add(new TimelineNode(
                        LABEL, node.name + PoseFile.TEXT_SLOT, LABEL, moved[index], node.props.get(LABEL), node.where));
            }
        }
        return all;
    }

    /** The fallback also stands in for a value that is no number. */
    double number(String property, double fallback) {
        Json value = props.get(property);
        double number = value.isAbsent() ? Double.NaN : LooseValues.number(value);
        return Double.isNaN(number) ? fallback : number;
    }

    @Nullable
    String text(String property) {
        return LooseValues.text(props.get(property));
    }
}
