package dev.kiln.flax.bake;

import dev.kiln.flax.character.ShearlessTransform;
import dev.kiln.flax.content.AnimationClip;
import dev.kiln.flax.content.Keyframes;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.flax.math.Quat;
import dev.kiln.flax.math.Vec3;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Floats;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/** A node of the written skeleton, with what it does in each sample of the recording. */
abstract class BakedNode {
    final String name;
    final int parent;

    BakedNode(String name, int parent) {
        this.name = name;
        this.parent = parent;
    }

    abstract NodeTransform bind();

    /** Its curves in one animation; all three are empty if it stays in its bind pose. */
    abstract AnimationClip.Channel channel(
            PoseRecording recording, PoseRecording.ClipSamples clipSamples, double tolerance);

    /** Hides all that it carries by stepping its scale between 1 and 0, which collapses their triangles to a point. */
    static final class Switch extends BakedNode {
        private final BitSet shown;

        Switch(String name, int parent, BitSet shown) {
            super(name, parent);
            this.shown = shown;
        }

        @Override
        NodeTransform bind() {
            return new NodeTransform(Vec3.ZERO, Quat.IDENTITY, scale(PoseRecording.SETUP));
        }

        private Vec3 scale(int sample) {
            return shown.get(sample) ? Vec3.ONE : Vec3.ZERO;
        }

        @Override
        AnimationClip.Channel channel(
                PoseRecording recording, PoseRecording.ClipSamples clipSamples, double tolerance) {
            FloatBuffer keys = FloatBuffer.allocate(8 * (clipSamples.end() - clipSamples.start()));
            keys.put(0).put(scale(clipSamples.start()).toArray());
            for (int sample = clipSamples.start() + 1; sample < clipSamples.end(); sample++) {
                if (shown.get(sample) != shown.get(sample - 1)) {
                    keys.put(recording.frame(sample)).put(scale(sample - 1).toArray());
                    keys.put(recording.frame(sample)).put(scale(sample).toArray());
                }
            }
            boolean asBound = keys.position() == 4 && shown.get(clipSamples.start()) == shown.get(PoseRecording.SETUP);
            Floats data = asBound ? Floats.EMPTY : Floats.of(Arrays.copyOf(keys.array(), keys.position()));
            return new AnimationClip.Channel(
                    name, Keyframes.NO_VECTORS, Keyframes.NO_ROTATIONS, new Keyframes(3, data));
        }
    }

    /** Follows a world transform: that of one node of a source bone, or the position of one vertex. */
    static final class Follower extends BakedNode {
        private final BitSet shown;
        private final IntFunction<Affine> world;
        private final ShearlessTransform bind;
        private NodeKeyReducer.Reach reach = new NodeKeyReducer.Reach(0, 0);
        private double skinningError;

        /**
         * Follows {@code world} where it matters.
         *
         * @param shown the samples in which it carries something visible
         * @param world asked for the setup pose, for those samples, and for the one after each of them
         */
        Follower(String name, int parent, BitSet shown, IntFunction<Affine> world) {
            super(name, parent);
            this.shown = shown;
            this.world = world;
            this.bind = ShearlessTransform.following(ShearlessTransform.IDENTITY, world.apply(PoseRecording.SETUP));
        }

        /** Notes a point in its own space that it moves, and the error which that point has before keys are dropped. */
        void carry(double x, double y, double error) {
            reach = reach.including(x, y);
            skinningError = Math.max(skinningError, error);
        }

        @Override
        NodeTransform bind() {
            return bind.toTransform();
        }

        @Override
        AnimationClip.Channel channel(
                PoseRecording recording, PoseRecording.ClipSamples clipSamples, double tolerance) {
            FloatBuffer frames = FloatBuffer.allocate(2 * (clipSamples.end() - clipSamples.start()));
            List<ShearlessTransform> placements = new ArrayList<>();
            ShearlessTransform latest = bind;
            for (int sample = clipSamples.start(); sample < clipSamples.end(); sample++) {
                // What is shown stays so until the next sample, and must move towards it.
                if (shown.get(sample) || (sample > clipSamples.start() && shown.get(sample - 1))) {
                    ShearlessTransform next = ShearlessTransform.following(latest, world.apply(sample));
                    if (!placements.isEmpty() && latest.leadingTo(next).angle() != latest.angle()) {
                        placements.add(latest.leadingTo(next));
                        frames.put(frames.get(frames.position() - 1));
                    }
                    latest = next;
                    placements.add(latest);
                    frames.put(recording.frame(sample));
                }
            }
            float[] times = Arrays.copyOf(frames.array(), frames.position());
            return NodeKeyReducer.reduce(name, times, placements, bind, reach, tolerance - skinningError);
        }
    }
}
