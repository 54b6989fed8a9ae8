package dev.kiln.flax.bake;

import dev.kiln.flax.character.ShearlessTransform;
import dev.kiln.flax.content.AnimationClip;
import dev.kiln.flax.content.Keyframes;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Floats;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a node's samples into curves with few keys. Its error is a distance at the furthest vertex that the node
 * moves. Scale is reduced first, then rotation, then position, and each may use what those before it left unspent.
 */
final class NodeKeyReducer {
    /** Keys are never further apart than this, unless they are neighbouring samples. */
    private static final double WIDEST_TURN = Math.toRadians(120);

    private final float[] frames;
    private final List<ShearlessTransform> samples;
    private final Reach reach;

    /** For each sample, the error that the curves reduced so far leave there. */
    private final double[] spent;

    /** How far the node's vertices lie from it along each of its axes, before scaling. */
    record Reach(double x, double y) {
        Reach including(double otherX, double otherY) {
            return new Reach(Math.max(x, Math.abs(otherX)), Math.max(y, Math.abs(otherY)));
        }
    }

    /** The three curves, in the order in which they are reduced. */
    private enum Part {
        SCALE,
        ROTATION,
        POSITION
    }

    private NodeKeyReducer(float[] frames, List<ShearlessTransform> samples, Reach reach) {
        this.frames = frames;
        this.samples = samples;
        this.reach = reach;
        this.spent = new double[frames.length];
    }

    /**
     * A curve is empty where the bind value is near enough throughout.
     *
     * @param frames the time of each sample, never decreasing
     */
    static AnimationClip.Channel reduce(
            String node,
            float[] frames,
            List<ShearlessTransform> samples,
            ShearlessTransform bind,
            Reach reach,
            double tolerance) {
        NodeKeyReducer reducer = new NodeKeyReducer(frames, samples, reach);
        Keyframes scale = reducer.curve(Part.SCALE, bind, tolerance / 3);
        Keyframes rotation = reducer.curve(Part.ROTATION, bind, 2 * tolerance / 3);
        return new AnimationClip.Channel(node, reducer.curve(Part.POSITION, bind, tolerance), rotation, scale);
    }

    private Keyframes curve(Part part, ShearlessTransform bind, double allowed) {
        List<Integer> keys = new ArrayList<>();
        if (!spendOnConstant(part, bind, allowed)) {
            keys.add(0);
            int from = spendOnConstant(part, samples.get(0), allowed) ? frames.length : 0;
            while (from < frames.length - 1) {
                int to = furthest(part, from, allowed);
                for (int between = from + 1; between < to; between++) {
                    spent[between] += error(part, from, to, between);
                }
                keys.add(to);
                from = to;
            }
        }
        return toKeyframes(part, keys);
    }

    /** Whether one value will do for all samples; if so, its error is now spent. */
    private boolean spendOnConstant(Part part, ShearlessTransform value, double allowed) {
        for (int i = 0; i < frames.length; i++) {
            if (spent[i] + error(part, value, value, 0, i) > allowed) {
                return false;
            }
        }
        for (int i = 0; i < frames.length; i++) {
            spent[i] += error(part, value, value, 0, i);
        }
        return true;
    }

    /** A far sample that a straight line reaches from another: the stride doubles until it fails, and then halves. */
    private int furthest(Part part, int from, double allowed) {
        int reached = from + 1;
        int stride = 1;
        boolean growing = true;
        while (stride > 0) {
            boolean fits = reached + stride < frames.length && fits(part, from, reached + stride, allowed);
            reached += fits ? stride : 0;
            growing &= fits;
            stride = growing ? 2 * stride : stride / 2;
        }
        return reached;
    }

    private boolean fits(Part part, int from, int to, double allowed) {
        if (part == Part.ROTATION
                && Math.abs(samples.get(to).angle() - samples.get(from).angle()) > WIDEST_TURN) {
            return false;
        }
        for (int between = from + 1; between < to; between++) {
            if (spent[between] + error(part, from, to, between) > allowed) {
                return false;
            }
        }
        return true;
    }

    private double error(Part part, int from, int to, int between) {
        double span = (double) frames[to] - frames[from];
        if (span == 0) {
            // Of several samples at one frame, only the first and the last are ever seen.
            return 0;
        }
        double fraction = (frames[between] - (double) frames[from]) / span;
        return error(part, samples.get(from), samples.get(to), fraction, between);
    }

    private double error(Part part, ShearlessTransform from, ShearlessTransform to, double fraction, int sample) {
        ShearlessTransform wanted = samples.get(sample);
        return switch (part) {
            case SCALE ->
                Affine.length(
                        reach.x() * miss(from.scaleX(), to.scaleX(), fraction, wanted.scaleX()),
                        reach.y() * miss(from.scaleY(), to.scaleY(), fraction, wanted.scaleY()));
            case ROTATION ->
                Math.abs(miss(from.angle(), to.angle(), fraction, wanted.angle()))
                        * Math.max(radius(sample), Math.max(radius(sample - 1), radius(sample + 1)));
            case POSITION ->
                Affine.length(
                        miss(from.x(), to.x(), fraction, wanted.x()), miss(from.y(), to.y(), fraction, wanted.y()));
        };
    }

    /** A wrong angle at one sample shows all the way to its neighbours, where the node may be larger. */
    private double radius(int sample) {
        ShearlessTransform at = samples.get(Math.max(0, Math.min(samples.size() - 1, sample)));
        return Affine.length(reach.x() * at.scaleX(), reach.y() * at.scaleY());
    }

    private static double miss(double from, double to, double fraction, double wanted) {
        return from + (to - from) * fraction - wanted;
    }

    private Keyframes toKeyframes(Part part, List<Integer> keys) {
        int width = part == Part.ROTATION ? 4 : 3;
        FloatBuffer data = FloatBuffer.allocate(keys.size() * (width + 1));
        for (int key : keys) {
            NodeTransform value = samples.get(key).toTransform();
            data.put(frames[key])
                    .put(
                            switch (part) {
                                case SCALE -> value.scale().toArray();
                                case ROTATION -> value.rotation().toArray();
                                case POSITION -> value.position().toArray();
                            });
        }
        return new Keyframes(width, Floats.of(data.array()));
    }
}
