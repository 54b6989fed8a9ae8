package dev.kiln.laya.node;

import dev.kiln.Internal;
import dev.kiln.laya.keys.BoneChannels;
import dev.kiln.laya.keys.Channel;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Color;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one node does in one animation.
 *
 * @param pivot the shift that puts the pivot on the node's origin
 * @param stretch the scale that takes its picture to the node's size
 * @param alpha its own times that of all above it
 * @param drawn in the order in which they first show
 * @param looks by the time in seconds from which each holds; the first is 0
 */
@Internal
public record NodeKeys(
        BoneChannels own,
        BoneChannels pivot,
        BoneChannels stretch,
        Channel alpha,
        Set<Drawn> drawn,
        NavigableMap<Float, Appearance> looks) {
    /** A picture with the size and pivot that it is drawn at. */
    public record Drawn(NodeImage image, Blend blend, double width, double height, double pivotX, double pivotY) {
        /** Empty if the node draws nothing. */
        public static Optional<Drawn> by(NodeState state) {
            return Optional.ofNullable(state.visible ? state.image : null)
                    .map(image -> new Drawn(image, state.blend, state.width, state.height, state.pivotX, state.pivotY));
        }
    }

    /** The region that a node draws, or null, with its tint as 0xRRGGBB. */
    public record Appearance(@Nullable String region, Blend blend, int tint) {
        public static Appearance of(NodeState state) {
            NodeImage image = state.visible ? state.image : null;
            return new Appearance(image == null ? null : image.region(), state.blend, state.tint);
        }

        @Nullable
        String regionIn(Blend mode) {
            return blend == mode ? region : null;
        }

        Color color(float alpha) {
            Color opaque = Color.ofRgba(tint << 8);
            return new Color(opaque.red(), opaque.green(), opaque.blue(), alpha);
        }
    }

    Appearance firstLook() {
        return looks.firstEntry().getValue();
    }

    /** Adds the timelines of its slot for one blend mode. */
    void addTo(List<Timeline> timelines, int index, Slot slot) {
        List<Timeline.AttachmentKey> shown = new ArrayList<>();
        List<Key> tints = new ArrayList<>();
        looks.forEach((seconds, look) -> {
            String region = look.regionIn(slot.blend());
            if (shown.isEmpty()
                    || !Objects.equals(region, shown.get(shown.size() - 1).key())) {
                shown.add(new Timeline.AttachmentKey(seconds, region));
            }
            Floats rgb = rgbOf(look.color(1));
            if (tints.isEmpty() || !rgb.equals(tints.get(tints.size() - 1).values())) {
                tints.add(new Key(seconds, rgb, Curve.STEPPED));
            }
        });
        if (shown.size() > 1 || !Objects.equals(shown.get(0).key(), slot.attachment())) {
            timelines.add(new Timeline.Attachments(index, shown));
        }
        if (shown.stream().allMatch(key -> key.key() == null)) {
            return;
        }
        alpha.addAlphaTo(timelines, index, slot.color().alpha());
        if (tints.size() > 1 || !tints.get(0).values().equals(rgbOf(slot.color()))) {
            Key last = tints.remove(tints.size() - 1);
            tints.add(new Key(last.seconds(), last.values(), Curve.LINEAR));
            timelines.add(new Timeline.Values(Property.RGB, index, tints));
        }
    }

    private static Floats rgbOf(Color color) {
        return Floats.of(color.red(), color.green(), color.blue());
    }
}
