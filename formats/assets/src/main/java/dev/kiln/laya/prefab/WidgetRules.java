package dev.kiln.laya.prefab;

import dev.kiln.json.Json;
import dev.kiln.laya.node.LooseValues;
import dev.kiln.laya.node.NodeAxis;
import java.util.List;
import java.util.Map;

/** What the widgets of LayaAir 3.3 do as they load. Later changes, by tracks or by the game, are not followed. */
final class WidgetRules {
    /** By a relation's number, how far the widget moves with each unit that its target grows. */
    private static final double[] MOVES = {0, 0, 0, 0, 0.5, 1, 0.5, 0, 0.5, 1, 0, 0.5, 1, 0.5, 0, 0.5, 1};

    private static final int WIDTH = 1;
    private static final int HEIGHT = 2;
    private static final int FIRST_VERTICAL_MOVE = 10;
    private static final int RIGHT_EDGE = 20;
    private static final int BOTTOM_EDGE = 24;

    private WidgetRules() {}

    /** A button or label hands its title and icon to the widgets that show them. */
    static void passOnTitle(PrefabNode node) {
        pass(node, "title", "titleWidget", "text");
        pass(node, "titleColor", "titleWidget", "color");
        pass(node, "titleFontSize", "titleWidget", "fontSize");
        pass(node, "icon", "iconWidget", "src");
    }

    private static void pass(PrefabNode node, String property, String widget, String as) {
        node.referredToBy(widget)
                .ifPresent(target -> node.setting(property)
                        .ifPresent(it -> target.settings.add(new PrefabNode.Setting(as, it.value(), it.scope()))));
    }

    /** {@code earlier} has the nodes before this one, those above it among them. */
    static void apply(LiveNode own, Map<PrefabNode, LiveNode> earlier) {
        PrefabNode source = own.node.source();
        source.setting("gears").ifPresent(gears -> own.load(LiveNode.GEARED_AWAY, !isOnPage(gears), source.where));
        source.setting("relations").ifPresent(relations -> {
            for (Json relation : relations.value().elements()) {
                LiveNode target = relations
                        .scope()
                        .referredTo(relation.get("target"))
                        .map(earlier::get)
                        .orElse(null);
                List<Json> data = relation.get("data").elements();
                for (int i = 0; target != null && i + 1 < data.size(); i += 2) {
                    relate(
                            own,
                            target,
                            relations.scope(),
                            data.get(i).asInt(),
                            data.get(i + 1).asInt() == 1);
                }
            }
        });
    }

    private static boolean isOnPage(PrefabNode.Setting gears) {
        Boolean shown = null;
        for (Json gear : gears.value().elements()) {
            Json controller = gear.get("controller");
            PrefabNode owner = gears.scope().referredTo(controller).orElse(null);
            if (owner != null && gear.get("_$type").asString("").equals("GearDisplay")) {
                int page = pageOf(owner, controller.get("_$ctrl").asString(""));
                List<Json> pages = gear.get("pages").elements();
                boolean on = pages.isEmpty() || pages.stream().anyMatch(it -> it.asInt() == page);
                shown = shown == null ? on : gear.get("condition").asInt(0) == 0 ? shown && on : shown || on;
            }
        }
        return shown == null || shown;
    }

    private static int pageOf(PrefabNode owner, String controller) {
        if (controller.equals("button")) {
            return owner.number("selected", 0) > 0 ? 1 : 0;
        }
        return owner.setting("controllers")
                .map(all -> all.value().get(controller).get("selectedIndex").asInt(0))
                .orElse(0);
    }

    /** Follows a target that has another size than in the file that holds the relation. */
    private static void relate(LiveNode own, LiveNode target, PrefabNode.Scope scope, int kind, boolean proportional) {
        boolean resizes = kind == WIDTH || kind == HEIGHT || kind == RIGHT_EDGE || kind == BOTTOM_EDGE;
        if (!resizes && (kind < 0 || kind >= MOVES.length)) {
            return;
        }
        boolean vertical = kind == HEIGHT || (kind >= FIRST_VERTICAL_MOVE && kind != RIGHT_EDGE);
        NodeAxis axis = vertical ? NodeAxis.Y : NodeAxis.X;
        double designed = target.node.source().settings.stream()
                .filter(it -> it.scope() == scope && it.property().equals(axis.size()))
                .mapToDouble(it -> LooseValues.number(it.value()))
                .reduce(Double.NaN, (earlier, later) -> later);
        String property = resizes ? axis.size() : axis.position();
        List<PrefabNode.Scope> inside = own.node.source().inside;
        boolean overridden = own.node
                .source()
                .setting(property)
                .filter(it -> it.scope() != scope && !inside.contains(it.scope()))
                .isPresent();
        double growth = target.size(axis) - designed;
        if (designed > 0 && growth != 0 && !overridden) {
            double before = resizes ? own.size(axis) : own.number(property);
            double change = proportional ? before * growth / designed : growth * (resizes ? 1 : MOVES[kind]);
            own.play(property, before + change, own.node.where());
        }
    }
}
