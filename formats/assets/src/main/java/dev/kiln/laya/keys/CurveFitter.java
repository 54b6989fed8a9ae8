package dev.kiln.laya.keys;

import dev.kiln.Internal;
import dev.kiln.geometry.Cubic;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;

/**
 * Turns a number that is known at every time into keys. Each span becomes one held, straight or Bézier key if that
 * follows it within the tolerance, as a rig plays the key, and is divided until they do if not.
 */
@Internal
public final class CurveFitter {
    /** A multiple of 3, for the handles, and of twice the segments of a Bézier key, for their middles. */
    private static final int SAMPLES = 6 * Curve.Bezier.SEGMENTS;

    private static final int MOST_PARTS = 12;
    /** In seconds. A piece this short that still fits no curve is a jump. */
    private static final double SHORTEST = 2e-6;
    /** A few times the precision of a 32-bit float. */
    private static final double FLOAT_ERROR = 1e-6;

    private final DoubleUnaryOperator value;
    private final double tolerance;
    /** A power of ten, whose reciprocal is far below the tolerance. */
    private final double grid;

    private final WorkBudget budget;
    private final List<Key> keys = new ArrayList<>();
    /** The value that the latest key leads to. */
    private double reached;

    private CurveFitter(DoubleUnaryOperator value, double tolerance, WorkBudget budget) {
        this.value = value;
        this.tolerance = tolerance;
        this.grid = StrictMath.pow(10, Math.ceil(StrictMath.log10(100 / tolerance)));
        this.budget = budget;
    }

    /** The last key has the value from just after the end. */
    public static Channel fit(DoubleUnaryOperator value, TimeSpans spans, double tolerance, WorkBudget budget) {
        CurveFitter fitter = new CurveFitter(value, tolerance, budget);
        List<Double> cuts = spans.cuts();
        for (int i = 0; i + 1 < cuts.size(); i++) {
            fitter.addSpan(cuts.get(i), cuts.get(i + 1), spans.moves());
        }
        fitter.hold(spans.duration(), value.applyAsDouble(spans.duration() + TimeSpans.INSTANT));
        Key last = fitter.keys.remove(fitter.keys.size() - 1);
        fitter.keys.add(new Key(last.seconds(), last.values(), Curve.LINEAR));
        return new Channel(fitter.keys, 0);
    }

    private void addSpan(double start, double end, DoublePredicate moves) {
        double first = value.applyAsDouble(start + TimeSpans.INSTANT);
        if (!moves.test((start + end) / 2)) {
            hold(start, first);
        } else if (start == 0 && end > 2 * SHORTEST && !isSame(value.applyAsDouble(0), first)) {
            // Some easings leave their first value with a small jump, and time 0 is the one instant that always shows.
            hold(0, value.applyAsDouble(0));
            addPiece(SHORTEST, end);
        } else {
            addPiece(start, end);
        }
    }

    private void addPiece(double start, double end) {
        budget.spendSamples(SAMPLES);
        double[] samples = new double[SAMPLES + 1];
        double allowed = tolerance;
        for (int i = 0; i <= SAMPLES; i++) {
            double time = start + TimeSpans.INSTANT + (end - start - 2 * TimeSpans.INSTANT) * i / SAMPLES;
            // Rounding undoes the instant by which the ends are missed, so that a key has its source's value.
            samples[i] = Math.rint(value.applyAsDouble(time) * grid) / grid;
            allowed = Math.max(allowed, Math.abs(samples[i]) * FLOAT_ERROR);
        }
        double from = samples[0];
        double to = samples[SAMPLES];
        if (Arrays.stream(samples).allMatch(sample -> isSame(sample, from)) || end - start < SHORTEST * (1 + end)) {
            hold(start, from);
            return;
        }
        if (errorOf(samples, (2 * from + to) / 3, (from + 2 * to) / 3) <= allowed) {
            add(start, from, to, Curve.LINEAR);
            return;
        }
        // The handles of the cubic through the values at 0, 1/3, 2/3 and 1.
        double out = (-5 * from + 18 * samples[SAMPLES / 3] - 9 * samples[2 * SAMPLES / 3] + 2 * to) / 6;
        double in = (2 * from - 9 * samples[SAMPLES / 3] + 18 * samples[2 * SAMPLES / 3] - 5 * to) / 6;
        // Most keys are flat, and a handle that is exactly so takes less room in a file.
        out = isSame(out, from) ? from : out;
        in = isSame(in, to) ? to : in;
        double error = errorOf(samples, out, in);
        if (!(error > allowed)) {
            Floats handles = Floats.of(
                    (float) ((2 * start + end) / 3), (float) out, (float) ((start + 2 * end) / 3), (float) in);
            add(start, from, to, new Curve.Bezier(handles));
            return;
        }
        // The error of straight segments falls with the square of their number.
        int parts = (int) Math.min(MOST_PARTS, Math.ceil(1.1 * Math.sqrt(error / allowed)));
        for (int part = 0; part < parts; part++) {
            addPiece(start + (end - start) * part / parts, start + (end - start) * (part + 1) / parts);
        }
    }

    /** How far the straight segments of a Bézier key with these handles stray from the samples. */
    private static double errorOf(double[] samples, double out, double in) {
        int perSegment = SAMPLES / Curve.Bezier.SEGMENTS;
        double error = 0;
        double from = samples[0];
        for (int at = 0; at < SAMPLES; at += perSegment) {
            double to = Cubic.at(samples[0], out, in, samples[SAMPLES], (at + perSegment) / (double) SAMPLES);
            for (int i = 0; i < perSegment; i++) {
                error = Math.max(error, Math.abs(from + (to - from) * i / perSegment - samples[at + i]));
            }
            from = to;
        }
        return error;
    }

    private boolean isSame(double one, double other) {
        return Math.abs(one - other) <= tolerance / 10;
    }

    private boolean isHolding() {
        return !keys.isEmpty() && keys.get(keys.size() - 1).toNext() instanceof Curve.Stepped;
    }

    private void hold(double time, double held) {
        if (!isHolding() || !isSame(held, reached)) {
            add(time, held, held, Curve.STEPPED);
        }
    }

    private void add(double time, double from, double to, Curve curve) {
        if (!keys.isEmpty() && !isHolding() && !isSame(from, reached)) {
            // Two keys at one time make a jump.
            addKey(time, reached, Curve.STEPPED);
        }
        addKey(time, isHolding() && isSame(from, reached) ? reached : from, curve);
        reached = to;
    }

    private void addKey(double time, double keyed, Curve curve) {
        budget.spendKey(1);
        keys.add(new Key((float) time, Floats.of((float) keyed + 0f), curve));
    }
}
