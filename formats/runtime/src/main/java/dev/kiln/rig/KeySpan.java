package dev.kiln.rig;

import dev.kiln.Internal;
import dev.kiln.geometry.Cubic;

/** The way from one key to a later one, as the straight pieces that the evaluator follows. */
@Internal
public final class KeySpan {
    /** By channel, the times and the values of the pieces' ends. */
    private final double[][] times;

    private final double[][] values;

    public KeySpan(Key from, Curve curve, Key to) {
        int channels = from.values().size();
        times = new double[channels][];
        values = new double[channels][];
        for (int channel = 0; channel < channels; channel++) {
            double start = from.values().get(channel);
            double end = curve instanceof Curve.Stepped ? start : to.values().get(channel);
            if (curve instanceof Curve.Bezier bezier) {
                Floats handles = bezier.handles();
                int at = 4 * channel;
                times[channel] = cubic(from.seconds(), handles.get(at), handles.get(at + 2), to.seconds());
                values[channel] = cubic(start, handles.get(at + 1), handles.get(at + 3), end);
            } else {
                times[channel] = new double[] {from.seconds(), to.seconds()};
                values[channel] = new double[] {start, end};
            }
        }
    }

    /** The times at which a channel's pieces end, with the first one's start. The array is shared. */
    public double[] corners(int channel) {
        return times[channel];
    }

    public double value(int channel, double seconds) {
        double[] x = times[channel];
        double[] y = values[channel];
        int end = 1;
        while (end < x.length - 1 && x[end] < seconds) {
            end++;
        }
        double length = x[end] - x[end - 1];
        return length > 0 ? y[end - 1] + (y[end] - y[end - 1]) * (seconds - x[end - 1]) / length : y[end - 1];
    }

    /** One coordinate of a cubic at equal steps of its parameter, both ends included. */
    private static double[] cubic(double start, double first, double second, double end) {
        double[] points = new double[Curve.Bezier.SEGMENTS + 1];
        for (int i = 0; i < points.length; i++) {
            points[i] = Cubic.at(start, first, second, end, i / (double) Curve.Bezier.SEGMENTS);
        }
        return points;
    }
}
