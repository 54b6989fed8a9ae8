package dev.kiln.laya.timeline;

import dev.kiln.laya.label.Labels;
import dev.kiln.laya.node.NineSlice;
import dev.kiln.laya.node.NodeAxis;
import dev.kiln.laya.node.NodeImage;
import dev.kiln.laya.node.NodeImages;
import dev.kiln.laya.node.NodeState;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plays an animation of a scene or an effect, where tracks assign the properties of live objects. */
final class ScenePlayer implements TimelinePlayer {
    private final TimelineClip clip;
    private final NodeImages images;
    private final List<SceneObject> objects = new ArrayList<>();
    private @Nullable Ints order;

    ScenePlayer(List<TimelineNode> nodes, TimelineClip clip, NodeImages images, Labels labels) {
        this.clip = clip;
        this.images = images;
        for (TimelineNode node : nodes) {
            SceneObject parent = node.parent() < 0 ? null : objects.get(node.parent());
            SceneObject object = new SceneObject(node, objects.size(), parent, images, labels);
            if (parent != null) {
                parent.children.add(object);
            }
            objects.add(object);
        }
    }

    @Override
    public List<NodeState> show(int frame) {
        for (SceneObject object : objects) {
            clip.tracksOf(object.node).forEach((property, track) -> {
                if (SceneObject.TEXTS.contains(property)) {
                    object.setText(property, track.textAt(frame));
                } else {
                    object.set(property, track.numberAt(frame));
                }
            });
        }
        objects.forEach(SceneObject::updateLayout);
        boolean reordered = false;
        for (SceneObject object : objects) {
            int parent = object.node.parent();
            update(object, parent < 0 ? new NodeState() : objects.get(parent).state);
            reordered |= sortChildren(object);
        }
        if (reordered) {
            IntStream.Builder backToFront = IntStream.builder();
            list(objects.get(0), backToFront);
            order = Ints.of(backToFront.build().toArray());
        }
        return objects.stream().map(object -> object.state).toList();
    }

    private void update(SceneObject object, NodeState parent) {
        NodeState state = object.state;
        state.setTransform(object::number);
        state.pivotX = object.number("pivotX");
        state.pivotY = object.number("pivotY");
        state.inherit(parent, object);

        if (object.node.type().equals(TimelineNode.LABEL)) {
            state.image = null;
            objects.get(object.node.parent()).label().ifPresent(label -> label.showIn(state));
            return;
        }
        NodeImage image = object.picture();
        if (image != null) {
            state.width = object.size(NodeAxis.X);
            state.height = object.size(NodeAxis.Y);
        }
        String grid = object.role.drawsSkin() && object.text("skin") != null ? object.text("sizeGrid") : null;
        if (image == null || state.width <= 0 || state.height <= 0) {
            state.image = null;
        } else {
            state.image = grid == null ? image : images.sliced(image, NineSlice.parse(grid), state.width, state.height);
        }
    }

    /** Children of one zOrder keep the order that they have now, not the one that they began with. */
    private static boolean sortChildren(SceneObject object) {
        List<SceneObject> children = object.children;
        for (int i = 1; i < children.size(); i++) {
            if (children.get(i - 1).number("zOrder") > children.get(i).number("zOrder")) {
                children.sort(Comparator.comparingDouble(child -> child.number("zOrder")));
                return true;
            }
        }
        return false;
    }

    private void list(SceneObject object, IntStream.Builder backToFront) {
        backToFront.add(object.index);
        object.children.forEach(child -> list(child, backToFront));
    }

    @Override
    public @Nullable Ints order() {
        return order;
    }
}
