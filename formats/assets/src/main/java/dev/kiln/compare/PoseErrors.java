package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.io.Decimals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How far apart two things play: the worst error of each measure, and what differs in kind. */
@Internal
public final class PoseErrors {
    /** What is measured. */
    public enum Measure {
        /** The distance between two vertices, in units. */
        VERTEX,
        /** The distance between two bones' origins, in units. */
        BONE,
        /** The largest gap in a bone's a, b, c or d. */
        MATRIX,
        /** The largest gap in a colour channel that runs from 0 to 1. */
        COLOR;

        /** A bone's matrix may be off by as much as moves a point this far from it by the tolerance. */
        private static final double LEVER_UNITS = 50;

        /** The most that a tolerance in units allows. Colours get half a level of 255, or a whole one if it is lax. */
        public double limit(double tolerance) {
            return switch (this) {
                case VERTEX, BONE -> tolerance;
                case MATRIX -> tolerance / LEVER_UNITS;
                case COLOR -> tolerance <= PoseComparison.DEFAULT_TOLERANCE ? 0.002 : 0.004;
            };
        }

        public String id() {
            return Words.id(this);
        }
    }

    /** An error and its place. */
    public record Reading(double error, PoseLocation spot) {}

    private static final Reading NONE = new Reading(0, new PoseLocation(null, null, 0, ""));
    private static final int MOST_MISMATCHES = 20;

    private final EnumMap<Measure, Reading> worst = new EnumMap<>(Measure.class);
    private final List<Reading> poses = new ArrayList<>();
    /** By a key that lets a lasting difference be reported once. */
    private final Map<String, String> mismatches = new LinkedHashMap<>();

    public Reading worst(Measure measure) {
        return worst.getOrDefault(measure, NONE);
    }

    /** The worst vertex of each pose compared, in the order of playing. */
    public List<Reading> poses() {
        return Collections.unmodifiableList(poses);
    }

    /** The pose whose worst vertex is at least as far off as that of 99 in 100. */
    public Reading percentile99() {
        List<Reading> sorted = new ArrayList<>(poses);
        sorted.sort(Comparator.comparingDouble(Reading::error));
        return sorted.isEmpty() ? NONE : sorted.get((int) Math.ceil(0.99 * sorted.size()) - 1);
    }

    /** The first differences that no tolerance covers, each with its place. */
    public List<String> mismatches() {
        return List.copyOf(mismatches.values());
    }

    /** An error for each mismatch and each measure past its limit; none if the two agree. */
    public List<Diagnostic> faults(double tolerance, Location where) {
        List<Diagnostic> faults = new ArrayList<>();
        for (Measure measure : Measure.values()) {
            Reading reading = worst(measure);
            if (reading.error > measure.limit(tolerance)) {
                String unit = measure == Measure.VERTEX || measure == Measure.BONE ? " units" : "";
                String what = measure == Measure.COLOR ? "colour" : measure == Measure.BONE ? "origin" : measure.id();
                String problem = (measure == Measure.VERTEX ? "a " : "the ") + what + " of " + reading.spot
                        + " is off by " + format(reading.error) + unit + ", past the limit of "
                        + format(measure.limit(tolerance));
                faults.add(new Diagnostic(Rule.POSE_ERROR_EXCEEDED, where, problem, ""));
            }
        }
        mismatches.values().forEach(text -> faults.add(new Diagnostic(Rule.POSE_MISMATCH, where, text, "")));
        return faults;
    }

    /** As {@link Math#max}, NaN included, but quick before the optimising compiler has run. */
    public static double larger(double known, double next) {
        return next <= known ? known : Math.max(known, next);
    }

    /** An error for a person to read. */
    public static String format(double error) {
        return Double.isFinite(error) ? Decimals.format(error, error < 0.01 ? 6 : 4) : "infinity";
    }

    public void addAll(PoseErrors others) {
        others.worst.forEach(this::note);
        others.mismatches.forEach(this::mismatch);
        poses.addAll(others.poses);
    }

    void note(Measure measure, Reading reading) {
        if (reading.error > worst(measure).error) {
            worst.put(measure, reading);
        }
    }

    void addPose(Reading worstVertex) {
        poses.add(worstVertex);
        note(Measure.VERTEX, worstVertex);
    }

    void mismatch(String key, String text) {
        if (mismatches.size() < MOST_MISMATCHES) {
            mismatches.putIfAbsent(key, text);
        }
    }

    void mismatch(String text) {
        mismatch(text, text);
    }
}
