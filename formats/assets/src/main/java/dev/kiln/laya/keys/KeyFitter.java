package dev.kiln.laya.keys;

import dev.kiln.Internal;
import dev.kiln.rig.Floats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Takes values frame by frame and keeps the fewest keys, found greedily, that give them back at every frame.
 *
 * <p>From the latest key, each frame narrows the range of slopes that pass within the tolerance of it. A frame that
 * no remaining slope reaches makes the frame before it a key.
 */
@Internal
public final class KeyFitter {
    /** A key. Its values are those that were given for its frame. */
    public record Knot(int frame, Floats values, boolean held) {}

    private final WorkBudget budget;
    private final double[] tolerances;
    private final double[] anchor;
    private final double[] latest;
    private final double[] leastSlope;
    private final double[] mostSlope;
    private final List<Knot> corners = new ArrayList<>();
    private int anchorFrame;
    private int frames;

    /** With a tolerance for each channel. */
    public KeyFitter(WorkBudget budget, double... tolerances) {
        this.budget = budget;
        this.tolerances = tolerances.clone();
        anchor = new double[tolerances.length];
        latest = new double[tolerances.length];
        leastSlope = new double[tolerances.length];
        mostSlope = new double[tolerances.length];
    }

    /** The values of the next frame, from frame 0 on. */
    public void add(double... values) {
        if (frames == 0) {
            anchorAt(0, values);
        } else {
            if (!inReach(values)) {
                anchorAt(frames - 1, latest);
            }
            int span = frames - anchorFrame;
            for (int i = 0; i < values.length; i++) {
                leastSlope[i] = Math.max(leastSlope[i], (values[i] - tolerances[i] - anchor[i]) / span);
                mostSlope[i] = Math.min(mostSlope[i], (values[i] + tolerances[i] - anchor[i]) / span);
            }
        }
        System.arraycopy(values, 0, latest, 0, values.length);
        frames++;
    }

    private boolean inReach(double[] values) {
        for (int i = 0; i < values.length; i++) {
            double slope = (values[i] - anchor[i]) / (frames - anchorFrame);
            if (slope < leastSlope[i] || slope > mostSlope[i]) {
                return false;
            }
        }
        return true;
    }

    private void anchorAt(int frame, double[] values) {
        budget.spendKey(values.length);
        corners.add(knot(frame, values));
        anchorFrame = frame;
        System.arraycopy(values, 0, anchor, 0, values.length);
        Arrays.fill(leastSlope, Double.NEGATIVE_INFINITY);
        Arrays.fill(mostSlope, Double.POSITIVE_INFINITY);
    }

    private static Knot knot(int frame, double[] values) {
        float[] rounded = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            // Adding zero turns -0 into 0, so that equal values have equal bits.
            rounded[i] = (float) values[i] + 0f;
        }
        return new Knot(frame, Floats.of(rounded), false);
    }

    /** Keys joined by straight lines, the first and the last frame among them. */
    public List<Knot> straightKeys() {
        List<Knot> keys = new ArrayList<>(corners);
        if (frames - 1 > anchorFrame) {
            keys.add(knot(frames - 1, latest));
        }
        return keys;
    }

    /**
     * Fewer keys: a flat stretch that ends in a jump becomes one held key, and a flat end is left to the last key.
     * The error is at most twice the tolerance.
     */
    List<Knot> keys() {
        List<Knot> straight = straightKeys();
        List<Knot> keys = new ArrayList<>();
        int at = 0;
        while (at < straight.size()) {
            Knot key = straight.get(at);
            boolean flat = at + 1 < straight.size() && isLevel(key, straight.get(at + 1));
            int end = flat ? at + 1 : at;
            boolean last = end == straight.size() - 1;
            boolean held =
                    !last && straight.get(end + 1).frame() == straight.get(end).frame() + 1;
            keys.add(new Knot(key.frame(), key.values(), held));
            at = held || last ? end + 1 : at + 1;
        }
        return keys;
    }

    private boolean isLevel(Knot from, Knot to) {
        for (int i = 0; i < tolerances.length; i++) {
            if (Math.abs(from.values().get(i) - to.values().get(i)) > tolerances[i]) {
                return false;
            }
        }
        return true;
    }
}
