package dev.kiln.spine.bake;

import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Samples some numbers through an animation, so finely that straight lines between the samples follow them. */
final class AdaptiveSampler {
    /** The most samples that are added for each time of the grid, on average. It bounds the work on noise. */
    private static final int MOST_ADDED = 32;

    /** Numbers that change with time. */
    interface Signal {
        /** {@code before} is the sample before, for numbers such as angles that have several forms. */
        double[] at(float seconds, double[] before);

        /** How much one of the numbers may be off at a time. */
        double precision(int channel, float seconds);
    }

    /** With {@code held}, the values stay until the next sample. */
    record Sample(float seconds, double[] values, boolean held) {}

    private final Signal signal;
    private final List<Sample> samples = new ArrayList<>();
    private long spare;

    private AdaptiveSampler(Signal signal) {
        this.signal = signal;
    }

    /** The samples, at the times of their keys. */
    static List<Sample> of(SampleGrid grid, Signal signal, double[] start) {
        AdaptiveSampler sampler = new AdaptiveSampler(signal);
        sampler.spare = (long) MOST_ADDED * grid.times.length;
        sampler.samples.add(new Sample(0, signal.at(0, start), false));
        for (int i = 1; i < grid.times.length; i++) {
            float time = grid.times[i];
            if (grid.framesOnly) {
                sampler.samples.add(new Sample(
                        grid.keyTime(time), signal.at(time, sampler.last().values()), false));
            } else if (grid.keyTime(time) == time) {
                sampler.extendTo(time);
            }
        }
        return sampler.samples;
    }

    private Sample last() {
        return samples.get(samples.size() - 1);
    }

    private void extendTo(float time) {
        Sample from = last();
        double[] to = signal.at(time, from.values());
        float middle = (from.seconds() + time) / 2;
        if (time - from.seconds() < SampleGrid.FINEST || middle == time || middle == from.seconds()) {
            boolean jumps = !isHalfway(from.values(), from.values(), to, time);
            samples.set(samples.size() - 1, new Sample(from.seconds(), from.values(), jumps));
        } else if (spare > 0 && !isHalfway(from.values(), signal.at(middle, from.values()), to, middle)) {
            spare--;
            extendTo(middle);
            extendTo(time);
            return;
        }
        samples.add(new Sample(time, to, false));
    }

    private boolean isHalfway(double[] from, double[] middle, double[] to, float seconds) {
        for (int channel = 0; channel < middle.length; channel++) {
            if (Math.abs((from[channel] + to[channel]) / 2 - middle[channel]) > signal.precision(channel, seconds)) {
                return false;
            }
        }
        return true;
    }

    /** A key for each sample. */
    static List<Key> keys(List<Sample> samples, Function<double[], Floats> values) {
        return samples.stream()
                .map(it -> new Key(it.seconds(), values.apply(it.values()), it.held() ? Curve.STEPPED : Curve.LINEAR))
                .toList();
    }

    static Floats toFloats(double... values) {
        float[] floats = new float[values.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) values[i];
        }
        return Floats.of(floats);
    }
}
