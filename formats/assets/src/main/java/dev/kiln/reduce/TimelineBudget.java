package dev.kiln.reduce;

import dev.kiln.compare.PoseErrors;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import java.util.List;

/** A timeline with the allowance within which it is reduced, in its own units. */
final class TimelineBudget {
    /** A timeline that has been made finer this often is kept exact. */
    private static final int MOST_REFINEMENTS = 8;

    /** The share of the tolerance that each timeline starts with. Errors down a chain of bones seldom line up. */
    private static final double SHARE = 0.6;

    private static final double COLOR_SHARE = 0.8;

    private final Timeline exact;
    private final Reduction.Thinning thinning;
    private double allowance;
    private int refinements;
    private Timeline reduced;

    TimelineBudget(Timeline exact, Reduction.Thinning thinning, double allowance) {
        this.exact = exact;
        this.thinning = thinning;
        this.allowance = allowance;
        this.reduced = allowance > 0 ? thinning.apply(exact, allowance) : exact;
    }

    /** The allowance that a timeline starts with; 0 if it stays exact. */
    static double firstAllowance(Rig rig, Timeline timeline, VertexSensitivity sensitivity, double tolerance) {
        double unitsPerValue = Double.POSITIVE_INFINITY;
        if (timeline instanceof Timeline.Values values) {
            if (values.property().target() == Property.Target.SLOT) {
                return COLOR_SHARE * Math.min(1 / 255.0, PoseErrors.Measure.COLOR.limit(tolerance));
            }
            unitsPerValue = sensitivity.of(values.property(), values.target());
        } else if (timeline instanceof Timeline.Deform deform) {
            Skin.Entry entry = rig.entry(deform.attachment());
            unitsPerValue = sensitivity.scaleOf(entry.slot(), rig.verticesOf(entry.attachment()));
        }
        // A value that moved nothing in the few poses measured may still move something, so it stays exact.
        return unitsPerValue > 0 ? SHARE * tolerance / unitsPerValue : 0;
    }

    Timeline exact() {
        return exact;
    }

    Timeline reduced() {
        return reduced;
    }

    boolean isExact() {
        return reduced.equals(exact);
    }

    void refine() {
        allowance = ++refinements < MOST_REFINEMENTS ? allowance / 2 : 0;
        reduced = allowance > 0 ? thinning.apply(exact, allowance) : exact;
    }

    /** The thinning that suits a {@code .kiln}. */
    static Timeline reduce(Timeline exact, double allowance, float frameRate) {
        if (exact instanceof Timeline.Values values) {
            boolean isColor = values.property().target() == Property.Target.SLOT;
            List<Key> keys = KeyThinner.thin(values.keys(), allowance, frameRate, !isColor);
            return new Timeline.Values(values.property(), values.target(), keys);
        }
        if (exact instanceof Timeline.Deform deform) {
            Rounding rounding = Rounding.within(1.5 * allowance, KeyThinner.allValues(deform.keys()));
            return new Timeline.Deform(
                    deform.attachment(),
                    deform.keys().stream()
                            .map(key -> new Key(key.seconds(), rounding.apply(key.values()), key.toNext()))
                            .toList());
        }
        return exact;
    }
}
