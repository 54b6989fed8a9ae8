package dev.kiln.laya.keys;

import dev.kiln.Internal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * An animation's time, cut where a value may jump or change course.
 *
 * @param cuts in seconds, rising from 0 to the duration
 * @param moves whether the value may change within the span that holds a time
 */
@Internal
public record TimeSpans(List<Double> cuts, DoublePredicate moves) {
    /** In seconds: how far before or after a cut a value is read, to get the one on that side of a jump. */
    public static final double INSTANT = 1e-9;

    private static final int SEARCH_STEPS = 32;

    /** Times outside the animation are dropped, and those that all but coincide become one. */
    public static TimeSpans of(DoubleStream times, double duration, DoublePredicate moves) {
        List<Double> cuts = new ArrayList<>(List.of(0.0));
        times.filter(time -> time < duration - 4 * INSTANT).sorted().forEach(time -> {
            if (time > cuts.get(cuts.size() - 1) + 4 * INSTANT) {
                cuts.add(time);
            }
        });
        if (duration > 0) {
            cuts.add(duration);
        }
        return new TimeSpans(cuts, moves);
    }

    public double duration() {
        return cuts.get(cuts.size() - 1);
    }

    public TimeSpans cutAlsoAt(Collection<Double> times) {
        return of(Stream.concat(cuts.stream(), times.stream()).mapToDouble(time -> time), duration(), moves);
    }

    /** A value that changes in steps, by the times from which it holds. The first is 0. */
    public <T> NavigableMap<Double, T> stepsOf(DoubleFunction<T> value) {
        NavigableMap<Double, T> steps = new TreeMap<>();
        for (int i = 0; i < cuts.size(); i++) {
            double start = cuts.get(i);
            add(steps, start, value.apply(start + INSTANT));
            double end = cuts.get(Math.min(i + 1, cuts.size() - 1));
            if (end > start && moves.test((start + end) / 2)) {
                double stride = (end - start - 2 * INSTANT) / SEARCH_STEPS;
                for (int step = 0; step < SEARCH_STEPS; step++) {
                    double from = start + INSTANT + step * stride;
                    search(steps, value, from, from + stride, value.apply(from + stride));
                }
            }
        }
        return steps;
    }

    private static <T> void search(
            NavigableMap<Double, T> steps, DoubleFunction<T> value, double from, double to, T atEnd) {
        if (to - from < INSTANT / 2) {
            add(steps, to, atEnd);
        } else if (!steps.lastEntry().getValue().equals(atEnd)) {
            double middle = (from + to) / 2;
            search(steps, value, from, middle, value.apply(middle));
            search(steps, value, middle, to, atEnd);
        }
    }

    private static <T> void add(NavigableMap<Double, T> steps, double time, T value) {
        if (steps.isEmpty() || !steps.lastEntry().getValue().equals(value)) {
            steps.put(time, value);
        }
    }
}
