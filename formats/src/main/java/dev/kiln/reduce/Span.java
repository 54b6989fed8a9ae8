package dev.kiln.reduce;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;

/** The way from one key to a later one, as the straight pieces that the evaluator follows. */
final class Span {
    private final Key from;
    private final Key to;

    /** By channel, the times and the values of the pieces' ends. */
    private final double[][] times;

    private final double[][] values;

    Span(Key from, Curve curve, Key to) {
        this.from = from;
        this.to = to;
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

    double value(int channel, double seconds) {
        double[] x = times[channel];
        double[] y = values[channel];
        int end = 1;
        while (end < x.length - 1 && x[end] < seconds) {
            end++;
        }
        double length = x[end] - x[end - 1];
        return length > 0 ? y[end - 1] + (y[end] - y[end - 1]) * (seconds - x[end - 1]) / length : y[end - 1];
    }

    /**
     * Whether another span, which covers this one, stays within an allowance of it. Both are straight between their
     * corners, so the gap is widest at one of those.
     *
     * @param frameRate if above 0, only the times of frames count
     */
    boolean isFollowedBy(Span other, double allowance, float frameRate) {
        for (int channel = 0; channel < times.length && to.seconds() > from.seconds(); channel++) {
            for (double[] corners : new double[][] {times[channel], other.times[channel]}) {
                for (double corner : corners) {
                    boolean close = frameRate > 0
                            ? isCloseOnFrames(other, channel, corner, allowance, frameRate)
                            : isClose(other, channel, corner, allowance);
                    if (!close) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private boolean isCloseOnFrames(Span other, int channel, double corner, double allowance, float frameRate) {
        int nearest = (int) Math.rint(corner * frameRate);
        for (int frame = nearest - 1; frame <= nearest + 1; frame++) {
            float seconds = Animation.timeOfFrame(frame, frameRate);
            if (seconds < to.seconds() && !isClose(other, channel, seconds, allowance)) {
                return false;
            }
        }
        return true;
    }

    private boolean isClose(Span other, int channel, double seconds, double allowance) {
        return seconds < from.seconds()
                || seconds > to.seconds()
                || Math.abs(value(channel, seconds) - other.value(channel, seconds)) <= allowance;
    }

    private static double[] cubic(double start, double first, double second, double end) {
        double[] points = new double[Curve.Bezier.SEGMENTS + 1];
        for (int i = 0; i < points.length; i++) {
            double t = i / (double) Curve.Bezier.SEGMENTS;
            double u = 1 - t;
            points[i] = u * u * (u * start + 3 * t * first) + t * t * (3 * u * second + t * end);
        }
        return points;
    }
}
