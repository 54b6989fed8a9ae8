package dev.kiln.laya.prefab;

import dev.kiln.diagnostic.Location;
import dev.kiln.io.Decimals;
import dev.kiln.laya.label.LabelStyle;
import dev.kiln.laya.label.Labels;
import dev.kiln.laya.node.LooseValues;
import dev.kiln.laya.node.NineSlice;
import dev.kiln.laya.node.NodeAxis;
import dev.kiln.laya.node.NodeImage;
import dev.kiln.laya.node.NodeProperties;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The properties of a node, which follow the engine's rules as they are assigned. */
final class LiveNode implements NodeProperties {
    /** Kiln's own property: whether the controllers of widgets hide the node. */
    static final String GEARED_AWAY = "#gearedAway";

    private static final String SOURCE_SIZE = "useSourceSize";
    /** Before the name of a size, the reach of a group's children. */
    private static final String EXTENT = "#extent-";

    final DisplayNode node;

    private final PrefabPictures pictures;
    /** What it is a changed copy of. */
    private final @Nullable LiveNode saved;
    /** Each a Double or a String. NaN and empty text are unset. */
    private final Map<String, Object> values = new HashMap<>();

    private Optional<PrefabPictures.Skin> skin = Optional.empty();

    LiveNode(DisplayNode node, PrefabPictures pictures) {
        this.node = node;
        this.pictures = pictures;
        saved = null;
        values.put("leading", 2.0);
        values.put(SOURCE_SIZE, node.role() == DisplayRole.WIDGET_IMAGE ? 1.0 : 0.0);
    }

    /** A copy to change. */
    LiveNode(LiveNode saved) {
        this.saved = saved;
        node = saved.node;
        pictures = saved.pictures;
        skin = saved.skin;
    }

    private @Nullable Object value(String property) {
        Object value = values.get(property);
        return value != null || saved == null ? value : saved.values.get(property);
    }

    @Override
    public double number(String property) {
        double number = toNumber(value(property));
        return Double.isNaN(number) ? NodeProperties.defaultOf(property) : number;
    }

    /** NaN for what is no number. */
    static double toNumber(@Nullable Object value) {
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        if (value instanceof String text) {
            return text.isEmpty() ? Double.NaN : LooseValues.number(text);
        }
        return value instanceof Double number ? number : Double.NaN;
    }

    @Override
    public @Nullable String text(String property) {
        Object value = value(property);
        if (value instanceof Double number && !number.isNaN() && LabelStyle.TEXTS.contains(property)) {
            return Decimals.format(number, 6);
        }
        return value instanceof String text && !text.isEmpty() ? text : null;
    }

    /** Assigns a value of the file: a Double, a String or a Boolean. */
    void load(String property, Object value, Location where) {
        String name = property.equals("autoSize") && node.role() == DisplayRole.WIDGET_IMAGE ? SOURCE_SIZE : property;
        values.put(name, value);
        if (name.equals(node.role().picture)) {
            skin = value instanceof String url && !url.isEmpty() ? pictures.skin(url, where) : Optional.empty();
        }
        for (NodeAxis axis : NodeAxis.BOTH) {
            // Anchor and pivot are one setting. A pivot is kept in pixels only while the node has no size.
            if (name.equals(axis.pivot()) && number(axis.size()) > 0) {
                values.put(axis.anchor(), number(axis.pivot()) / number(axis.size()));
            } else if (name.equals(axis.pivot())) {
                values.put(axis.anchor(), Double.NaN);
            } else if (name.equals(axis.size()) && Double.isNaN(number(axis.anchor()))) {
                values.put(axis.anchor(), 0.0);
            }
        }
    }

    /** Assigns a value as a track does. A new picture may set the size, and a new size ends that. */
    void play(String property, Object value, Location where) {
        boolean sizes = property.equals("width") || property.equals("height");
        boolean changes = sizes ? toNumber(value) != number(property) : !value.equals(value(property));
        load(property, value, where);
        if (changes && sizes) {
            values.put(SOURCE_SIZE, 0.0);
        } else if (changes) {
            takeSourceSize();
        }
    }

    void takeSourceSize() {
        if (number(SOURCE_SIZE) > 0 && (node.role() == DisplayRole.IMAGE || node.role() == DisplayRole.WIDGET_IMAGE)) {
            skin.ifPresent(it -> NodeAxis.BOTH.forEach(axis -> values.put(axis.size(), axis.lengthOf(it.image()))));
        }
    }

    /** Notes a child of a group, which is as large as they reach if it has no size. */
    void reachTo(LiveNode child) {
        for (NodeAxis axis : NodeAxis.BOTH) {
            double reach = child.number(axis.position()) + child.size(axis) * child.number(axis.scale());
            values.put(EXTENT + axis.size(), Math.max(number(EXTENT + axis.size()), reach));
        }
    }

    /** At its natural size. */
    @Nullable
    NodeImage picture() {
        return skin.map(it -> switch (node.role()) {
                    case BUTTON -> {
                        int strips = (int) Math.max(
                                1,
                                Math.min(
                                        3,
                                        it.settings().states() > 0
                                                ? it.settings().states()
                                                : number("stateNum")));
                        yield pictures.images.strip(it.image(), strips, number("selected") > 0 ? strips - 1 : 0);
                    }
                    case CLIP -> pictures.images.cell(it.image(), this);
                    default -> it.image();
                })
                .orElse(null);
    }

    /** Its own, or else its image's. Sprites have none. */
    Optional<NineSlice> grid() {
        return node.role() == DisplayRole.SPRITE
                ? Optional.empty()
                : Optional.ofNullable(text("sizeGrid"))
                        .map(NineSlice::parse)
                        .or(() -> skin.map(it -> it.settings().grid()));
    }

    /** Whether it has a label, be it one that cannot be drawn. */
    boolean hasText() {
        return node.labelOwner().isPresent() && (text("text") != null || text("label") != null);
    }

    Optional<Labels.Placed> label() {
        return node.labelOwner().flatMap(owner -> pictures.labels.place(owner, node, this, picture()));
    }

    /** As it was set, or else that of its picture, its text or what it holds. */
    double size(NodeAxis axis) {
        double stated = number(axis.size());
        if (!Double.isNaN(stated)) {
            return stated;
        }
        NodeImage image = picture();
        return image != null
                ? axis.lengthOf(image)
                : label().map(text -> axis.equals(NodeAxis.X) ? text.width() : text.height())
                        .orElse(number(EXTENT + axis.size()));
    }

    double pivot(NodeAxis axis) {
        double anchor = number(axis.anchor());
        return Double.isNaN(anchor) ? number(axis.pivot()) : anchor == 0 ? 0 : anchor * size(axis);
    }

    boolean hasLayout() {
        return NodeAxis.BOTH.stream()
                .flatMap(axis -> Stream.of(axis.near(), axis.far(), axis.centre()))
                .anyMatch(property -> !Double.isNaN(number(property)));
    }

    /** Whether something that its layout goes by differs from the saved node's. */
    boolean isResized() {
        LiveNode before = saved;
        return before != null
                && NodeAxis.BOTH.stream()
                        .flatMap(axis -> Stream.of(
                                axis.size(), axis.scale(), axis.anchor(), axis.near(), axis.far(), axis.centre()))
                        .anyMatch(property -> Double.compare(number(property), before.number(property)) != 0);
    }

    void layOutIn(LiveNode parent) {
        for (NodeAxis axis : NodeAxis.BOTH) {
            double room = parent.size(axis);
            double stretched = axis.stretchedSize(this, room);
            if (!Double.isNaN(stretched) && parent.number(axis.size()) > 0) {
                values.put(axis.size(), stretched);
            }
            double position = axis.laidOut(this, room, size(axis), pivot(axis));
            if (!Double.isNaN(position)) {
                values.put(axis.position(), position);
            }
        }
    }
}
