package dev.kiln.laya.timeline;

import dev.kiln.json.Json;
import dev.kiln.laya.label.LabelStyle;
import dev.kiln.laya.label.Labels;
import dev.kiln.laya.node.LooseValues;
import dev.kiln.laya.node.NodeAxis;
import dev.kiln.laya.node.NodeImage;
import dev.kiln.laya.node.NodeImages;
import dev.kiln.laya.node.NodeProperties;
import dev.kiln.laya.node.NodeState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A live node of a scene. Tracks assign its properties, and it keeps them from frame to frame. */
final class SceneObject implements NodeProperties {
    /** The properties that hold text. */
    static final Set<String> TEXTS = Stream.concat(
                    Stream.of("skin", "texture", "sizeGrid", "blendMode"), LabelStyle.TEXTS.stream())
            .collect(Collectors.toUnmodifiableSet());

    /** A change to one of these makes a component work out its pivot and its layout again. */
    private static final Set<String> RESIZING = Set.of("width", "height", "scaleX", "scaleY", "anchorX", "anchorY");

    final TimelineNode node;
    final int index;
    final SceneRole role;
    final List<SceneObject> children = new ArrayList<>();
    final NodeState state = new NodeState();

    private final @Nullable SceneObject parent;
    private final NodeImages images;
    private final Labels labels;
    private final Map<String, Double> numbers = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private boolean resized = true;

    SceneObject(TimelineNode node, int index, @Nullable SceneObject parent, NodeImages images, Labels labels) {
        this.node = node;
        this.index = index;
        this.parent = parent;
        this.images = images;
        this.labels = labels;
        role = parent != null && parent.role == SceneRole.UNLISTED ? SceneRole.UNLISTED : SceneRole.of(node);
        for (Json prop : node.props().members()) {
            if (TEXTS.contains(prop.key())) {
                setText(prop.key(), LooseValues.text(prop));
            } else if (!prop.isAbsent()) {
                set(prop.key(), LooseValues.number(prop));
            }
        }
    }

    @Override
    public double number(String property) {
        Double value = numbers.get(property);
        return value != null ? value : NodeProperties.defaultOf(property);
    }

    /** Ignores NaN. */
    void set(String property, double value) {
        if (!Double.isNaN(value) && value != number(property)) {
            numbers.put(property, value);
            resized |= RESIZING.contains(property) || NodeAxis.X.laysOut(property) || NodeAxis.Y.laysOut(property);
        }
    }

    @Override
    public @Nullable String text(String property) {
        return texts.get(property);
    }

    void setText(String property, @Nullable String value) {
        String before = value == null ? texts.remove(property) : texts.put(property, value);
        resized |= (property.equals("skin") || property.equals("text")) && !Objects.equals(before, value);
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
            int states = (int) Math.max(1, Math.min(3, number("stateNum")));
            return images.strip(whole, states, number("selected") != 0 ? states - 1 : 0);
        }
        return role == SceneRole.CLIP ? images.cell(whole, this) : whole;
    }

    Optional<Labels.Placed> label() {
        return LabelStyle.Owner.ofType(node.type())
                .filter(owner -> role != SceneRole.UNLISTED)
                .flatMap(owner -> labels.place(owner, node, this, picture()));
    }

    /** As it was set, or else that of its picture or of what it holds. */
    double size(NodeAxis axis) {
        double stated = number(axis.size());
        // An image that is given no size at all shrinks to nothing; the others then take their natural size.
        if (!Double.isNaN(stated) && (stated != 0 || role == SceneRole.IMAGE)) {
            return stated;
        }
        NodeImage image = picture();
        if (image != null) {
            return axis.lengthOf(image);
        }
        double extent = label().map(text -> axis.equals(NodeAxis.X) ? text.width() : text.height())
                .orElse(0.0);
        for (SceneObject child : role.isComponent() && !role.drawsSkin() ? children : List.<SceneObject>of()) {
            if (child.role != SceneRole.UNLISTED && child.number("visible") != 0) {
                extent =
                        Math.max(extent, child.number(axis.position()) + child.size(axis) * child.number(axis.scale()));
            }
        }
        return extent;
    }

    /** Applies anchors and layout if a change asks for it. Call it for parents before their children. */
    void updateLayout() {
        if (resized && role.isComponent()) {
            for (NodeAxis axis : NodeAxis.BOTH) {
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

    private void applyAnchor(NodeAxis axis) {
        if (!Double.isNaN(number(axis.anchor()))) {
            set(axis.pivot(), number(axis.anchor()) * size(axis));
        }
    }

    private boolean hasLayout() {
        return numbers.keySet().stream().anyMatch(name -> NodeAxis.X.laysOut(name) || NodeAxis.Y.laysOut(name));
    }

    private void layOut(NodeAxis axis, double room) {
        double stretched = axis.stretchedSize(this, room);
        if (!Double.isNaN(stretched) && parent != null && parent.number(axis.size()) > 0) {
            set(axis.size(), stretched);
            applyAnchor(axis);
        }
        set(axis.position(), axis.laidOut(this, room, size(axis), number(axis.pivot())));
    }
}
