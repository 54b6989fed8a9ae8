package dev.kiln.laya.timeline;

import dev.kiln.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A live node of a scene. Tracks assign its properties, and it keeps them from frame to frame. */
final class SceneObject {
    /** The properties that hold text. */
    static final Set<String> TEXTS = Set.of("skin", "texture", "sizeGrid", "blendMode");

    /** A change to one of these makes a component work out its pivot and its layout again. */
    private static final Set<String> RESIZING = Set.of("width", "height", "scaleX", "scaleY", "anchorX", "anchorY");

    /** The names of the properties along one axis. */
    record Axis(
            String position,
            String size,
            String scale,
            String pivot,
            String anchor,
            String near,
            String far,
            String centre) {
        static final Axis X = new Axis("x", "width", "scaleX", "pivotX", "anchorX", "left", "right", "centerX");
        static final Axis Y = new Axis("y", "height", "scaleY", "pivotY", "anchorY", "top", "bottom", "centerY");

        boolean laysOut(String property) {
            return property.equals(near) || property.equals(far) || property.equals(centre);
        }
    }

    final TimelineNode node;
    final int index;
    final SceneRole role;
    final List<SceneObject> children = new ArrayList<>();
    final NodeState state = new NodeState();

    private final @Nullable SceneObject parent;
    private final TimelineImages images;
    private final Map<String, Double> numbers = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private boolean resized = true;

    SceneObject(TimelineNode node, int index, @Nullable SceneObject parent, TimelineImages images) {
        this.node = node;
        this.index = index;
        this.parent = parent;
        this.images = images;
        role = parent != null && parent.role == SceneRole.UNLISTED ? SceneRole.UNLISTED : SceneRole.of(node);
        for (Json prop : node.props().members()) {
            if (TEXTS.contains(prop.key())) {
                setText(prop.key(), TimelineValues.text(prop));
            } else if (!prop.isAbsent()) {
                set(prop.key(), TimelineValues.number(prop));
            }
        }
    }

    /** What a property is before anything sets it; NaN for those that are then unset. */
    static double defaultOf(String property) {
        return switch (property) {
            case "scaleX", "scaleY", "alpha", "visible", "clipX", "clipY" -> 1;
            case "stateNum" -> 3;
            case "anchorX", "anchorY", "left", "right", "top", "bottom", "centerX", "centerY" -> Double.NaN;
            case "width", "height" -> Double.NaN;
            default -> 0;
        };
    }

    double get(String property) {
        Double value = numbers.get(property);
        return value != null ? value : defaultOf(property);
    }

    /** Ignores NaN. */
    void set(String property, double value) {
        if (!Double.isNaN(value) && value != get(property)) {
            numbers.put(property, value);
            resized |= RESIZING.contains(property) || Axis.X.laysOut(property) || Axis.Y.laysOut(property);
        }
    }

    @Nullable
    String text(String property) {
        return texts.get(property);
    }

    void setText(String property, @Nullable String value) {
        String before = value == null ? texts.remove(property) : texts.put(property, value);
        resized |= property.equals("skin") && !Objects.equals(before, value);
    }

    /** Its picture at its natural size. */
    @Nullable
    NodeImage picture() {
        String skin = role.drawsSkin() ? text("skin") : null;
        String url = skin != null ? skin : text("texture");
        NodeImage whole = url == null || role == SceneRole.UNLISTED ? null : images.find(url, node.where());
        if (whole == null || skin == null) {
            return whole;
        }
        if (role == SceneRole.BUTTON) {
            int states = (int) Math.max(1, Math.min(3, get("stateNum")));
            double height = whole.height() / states;
            return images.part(whole, 0, get("selected") != 0 ? (states - 1) * height : 0, whole.width(), height);
        }
        return role == SceneRole.CLIP ? frameOf(whole) : whole;
    }

    private NodeImage frameOf(NodeImage grid) {
        double columns = Math.max(1, Math.floor(get("clipX")));
        double rows = Math.max(1, Math.floor(get("clipY")));
        double width = get("clipWidth") > 0 ? get("clipWidth") : Math.ceil(grid.width() / columns);
        double height = get("clipHeight") > 0 ? get("clipHeight") : Math.ceil(grid.height() / rows);
        double cell = Math.max(0, Math.min(Math.floor(get("index")), columns * rows - 1));
        return images.part(grid, cell % columns * width, Math.floor(cell / columns) * height, width, height);
    }

    /** As it was set, or else that of its picture or of what it holds. */
    double size(Axis axis) {
        double stated = get(axis.size);
        // An image that is given no size at all shrinks to nothing; the others then take their natural size.
        if (!Double.isNaN(stated) && (stated != 0 || role == SceneRole.IMAGE)) {
            return stated;
        }
        NodeImage image = picture();
        if (image != null) {
            return axis.equals(Axis.X) ? image.width() : image.height();
        }
        double extent = 0;
        for (SceneObject child : role.isComponent() && !role.drawsSkin() ? children : List.<SceneObject>of()) {
            if (child.role != SceneRole.UNLISTED && child.get("visible") != 0) {
                extent = Math.max(extent, child.get(axis.position) + child.size(axis) * child.get(axis.scale));
            }
        }
        return extent;
    }

    /** Applies anchors and layout if a change asks for it. Call it for parents before their children. */
    void updateLayout() {
        if (resized && role.isComponent()) {
            for (Axis axis : List.of(Axis.X, Axis.Y)) {
                applyAnchor(axis);
                if (parent != null && hasLayout()) {
                    layOut(axis, parent.size(axis));
                }
            }
        }
        if (resized) {
            children.forEach(child -> child.resized |= child.hasLayout());
        }
        resized = false;
    }

    private void applyAnchor(Axis axis) {
        if (!Double.isNaN(get(axis.anchor))) {
            set(axis.pivot, get(axis.anchor) * size(axis));
        }
    }

    private boolean hasLayout() {
        return numbers.keySet().stream().anyMatch(name -> Axis.X.laysOut(name) || Axis.Y.laysOut(name));
    }

    private void layOut(Axis axis, double room) {
        double scale = get(axis.scale);
        double near = get(axis.near);
        double far = get(axis.far);
        double centre = get(axis.centre);
        boolean stretched = Double.isNaN(centre) && !Double.isNaN(near + far);
        if (stretched && parent != null && parent.get(axis.size) > 0) {
            set(axis.size, (room - near - far) / (scale != 0 ? scale : 0.01));
            applyAnchor(axis);
        }
        double spare = room - size(axis) * scale;
        double edge = !Double.isNaN(centre) ? spare / 2 + centre : !Double.isNaN(near) ? near : spare - far;
        set(axis.position, Math.floor(edge + get(axis.pivot) * scale + 0.5));
    }
}
