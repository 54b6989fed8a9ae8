package dev.kiln.laya.timeline;

import dev.kiln.rig.Blend;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plays an animation of a scene or an effect, where tracks assign the properties of live objects. */
final class ScenePlayer implements TimelinePlayer {
    private final TimelineClip clip;
    private final TimelineImages images;
    private final List<SceneObject> objects = new ArrayList<>();
    private @Nullable Ints order;

    ScenePlayer(List<TimelineNode> nodes, TimelineClip clip, TimelineImages images) {
        this.clip = clip;
        this.images = images;
        for (TimelineNode node : nodes) {
            SceneObject parent = node.parent() < 0 ? null : objects.get(node.parent());
            SceneObject object = new SceneObject(node, objects.size(), parent, images);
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
        state.setTransform(object::get);
        state.pivotX = object.get("pivotX");
        state.pivotY = object.get("pivotY");
        double alpha = Math.max(0, Math.min(1, object.get("alpha")));
        state.alpha = parent.alpha * alpha;
        state.visible = parent.visible && object.get("visible") != 0 && alpha > FAINTEST;
        String blendMode = object.text("blendMode");
        state.blend = blendMode == null ? parent.blend : blendOf(blendMode);

        NodeImage image = object.picture();
        if (image != null) {
            state.width = object.size(SceneObject.Axis.X);
            state.height = object.size(SceneObject.Axis.Y);
        }
        String grid = object.role.drawsSkin() && object.text("skin") != null ? object.text("sizeGrid") : null;
        if (image == null || state.width <= 0 || state.height <= 0) {
            state.image = null;
        } else {
            state.image = grid == null ? image : images.sliced(image, NineSlice.parse(grid), state.width, state.height);
        }
    }

    /** By the blend factors that the engine sets: its "screen" adds, and its "overlay" is a screen. */
    private static Blend blendOf(String mode) {
        return switch (mode) {
            case "lighter", "add", "light", "screen" -> Blend.ADDITIVE;
            case "multiply" -> Blend.MULTIPLY;
            case "overlay" -> Blend.SCREEN;
            default -> Blend.NORMAL;
        };
    }

    /** Children of one zOrder keep the order that they have now, not the one that they began with. */
    private static boolean sortChildren(SceneObject object) {
        List<SceneObject> children = object.children;
        for (int i = 1; i < children.size(); i++) {
            if (children.get(i - 1).get("zOrder") > children.get(i).get("zOrder")) {
                children.sort(Comparator.comparingDouble(child -> child.get("zOrder")));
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
