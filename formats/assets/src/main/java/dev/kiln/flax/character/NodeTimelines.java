package dev.kiln.flax.character;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.content.AnimationClip;
import dev.kiln.flax.content.Keyframes;
import dev.kiln.flax.content.Keyframes.Side;
import dev.kiln.flax.content.NodePoser;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.flax.math.Vec3;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns the motion of Flax nodes into timelines of parentless bones. The keys hold world transforms that were composed
 * by the engine's rules. In a plane its interpolation is linear in position, angle and scale, as a rig's is, so for
 * the hierarchies that Kiln writes the two agree at every time; for any other they agree on every frame.
 */
final class NodeTimelines {
    /** Scale keys multiply the setup scale, so a setup scale of 0 is stored as this, which no pixel can tell from 0. */
    private static final float NO_SCALE = 0x1p-60f;

    /** Of a unit quaternion's x and y. More than this turns a node out of the plane. */
    private static final float FLAT = 1e-4f;

    private final NodePoser poser;
    private final AnimationClip clip;
    private final Location where;

    NodeTimelines(NodePoser poser, AnimationClip clip, Location where) {
        this.poser = poser;
        this.clip = clip;
        this.where = where;
    }

    /** Throws an {@link AssetException} for a node that is turned out of the plane. */
    static Bone.Local toLocal(NodeTransform world, Location where) {
        if (Math.abs(world.rotation().x()) > FLAT || Math.abs(world.rotation().y()) > FLAT) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED,
                    where,
                    "a node is turned out of the xy plane, and Kiln poses only flat characters",
                    "Convert the source again.");
        }
        float degrees = (float) Math.toDegrees(world.rotation().angleAboutZ());
        Vec3 scale = world.scale();
        return new Bone.Local(
                world.position().x(),
                world.position().y(),
                degrees,
                scale.x() == 0 ? NO_SCALE : scale.x(),
                scale.y() == 0 ? NO_SCALE : scale.y(),
                0,
                0);
    }

    float seconds(float frame) {
        return (float) (frame / clip.fps());
    }

    /** Frame 0, the end, and each frame between them at which a curve that moves one of the nodes has a key. */
    SortedSet<Float> keyFrames(Collection<Integer> nodes) {
        float end = (float) clip.duration();
        SortedSet<Float> frames = new TreeSet<>(List.of(0f, end));
        for (int link : nodes.stream()
                .flatMap(node -> poser.chain(node).stream())
                .distinct()
                .toList()) {
            for (Keyframes curve : poser.curvesOf(link)) {
                for (int key = 0; key < curve.count(); key++) {
                    frames.add(Math.max(0, Math.min(end, curve.time(key))));
                }
            }
        }
        return frames;
    }

    List<Timeline> of(int node, Bone.Local setup) {
        SortedSet<Float> frames = keyFrames(List.of(node));
        if (!isLinearBetweenKeys(node)) {
            IntStream.rangeClosed(0, (int) clip.duration()).forEach(frame -> frames.add((float) frame));
        }
        Track translate = new Track(Property.TRANSLATE, Floats.of(0, 0));
        Track rotate = new Track(Property.ROTATE, Floats.of(0));
        Track scale = new Track(Property.SCALE, Floats.of(1, 1));
        double angle = setup.rotation();
        for (float frame : frames) {
            for (Side side : frame == 0 ? List.of(Side.AT) : List.of(Side.BEFORE, Side.AT)) {
                Bone.Local local = toLocal(poser.world(node, frame, side), where);
                angle += Math.IEEEremainder(local.rotation() - angle, 360);
                translate.add(seconds(frame), local.x() - setup.x(), local.y() - setup.y());
                rotate.add(seconds(frame), (float) (angle - setup.rotation()));
                scale.add(seconds(frame), local.scaleX() / setup.scaleX(), local.scaleY() / setup.scaleY());
            }
        }
        return Stream.of(translate, rotate, scale)
                .flatMap(track -> track.toTimeline(node).stream())
                .toList();
    }

    /** True unless a node that glides carries one that glides too or stands away from it. */
    private boolean isLinearBetweenKeys(int node) {
        boolean carried = false;
        for (int link : poser.chain(node)) {
            boolean glides = poser.curvesOf(link).stream().anyMatch(Keyframes::glides);
            if (carried && (glides || !poser.staysAtOrigin(link))) {
                return false;
            }
            carried |= glides;
        }
        return true;
    }

    /** Linear keys, of which a run of equal ones keeps only its first and last. */
    private static final class Track {
        private final Property property;
        private final Floats neutral;
        private final List<Key> keys = new ArrayList<>();

        Track(Property property, Floats neutral) {
            this.property = property;
            this.neutral = neutral;
        }

        void add(float seconds, float... numbers) {
            Key key = new Key(seconds, Floats.of(numbers), Curve.LINEAR);
            int last = keys.size() - 1;
            if (last >= 0 && keys.get(last).equals(key)) {
                return;
            }
            if (last >= 1
                    && keys.get(last).values().equals(key.values())
                    && keys.get(last - 1).values().equals(key.values())) {
                keys.remove(last);
            }
            keys.add(key);
        }

        Optional<Timeline> toTimeline(int bone) {
            return keys.stream().allMatch(key -> key.values().equals(neutral))
                    ? Optional.empty()
                    : Optional.of(new Timeline.Values(property, bone, keys));
        }
    }
}
