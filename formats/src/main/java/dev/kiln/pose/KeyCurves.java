package dev.kiln.pose;

import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Timeline;
import java.util.List;

/** The interpolated channels of one timeline, with each Bézier already cut into its straight pieces. */
final class KeyCurves {
    private static final int LINEAR = -1;
    private static final int HELD = -2;
    /** Time and value of each end of each piece. */
    private static final int BEZIER_SIZE = 2 * (Curve.Bezier.SEGMENTS + 1);

    final float[] times;

    private final int channels;
    /** For each key and channel, the values at the start and at the end of the span that the key begins. */
    private final float[] spans;
    /** For each key: linear, held, or where its first channel's points start. */
    private final int[] shapes;

    private final float[] points;

    /** For a deform timeline the one channel is the progress from each key to the next. */
    KeyCurves(Timeline.Curved timeline) {
        List<Key> keys = timeline.keys();
        boolean progress = timeline instanceof Timeline.Deform;
        times = KeyTimes.of(keys);
        channels = timeline.curveChannels();
        spans = new float[2 * channels * keys.size()];
        shapes = new int[keys.size()];
        int beziers = 0;
        for (Key key : keys) {
            beziers += key.toNext() instanceof Curve.Bezier ? 1 : 0;
        }
        points = new float[beziers * channels * BEZIER_SIZE];
        int free = 0;
        for (int k = 0; k < keys.size(); k++) {
            Key key = keys.get(k);
            Key next = keys.get(Math.min(k + 1, keys.size() - 1));
            for (int channel = 0; channel < channels; channel++) {
                spans[2 * (k * channels + channel)] =
                        progress ? 0 : key.values().get(channel);
                spans[2 * (k * channels + channel) + 1] =
                        progress ? 1 : next.values().get(channel);
            }
            if (k == keys.size() - 1 || key.toNext() instanceof Curve.Stepped) {
                shapes[k] = HELD;
            } else if (key.toNext() instanceof Curve.Bezier bezier) {
                shapes[k] = free;
                for (int channel = 0; channel < channels; channel++, free += BEZIER_SIZE) {
                    flatten(k, channel, bezier.handles(), free);
                }
            } else {
                shapes[k] = LINEAR;
            }
        }
    }

    private void flatten(int key, int channel, Floats handles, int at) {
        int span = 2 * (key * channels + channel);
        int h = 4 * channel;
        for (int i = 0; i <= Curve.Bezier.SEGMENTS; i++) {
            double t = i / (double) Curve.Bezier.SEGMENTS;
            points[at + 2 * i] = (float) cubic(times[key], handles.get(h), handles.get(h + 2), times[key + 1], t);
            points[at + 2 * i + 1] =
                    (float) cubic(spans[span], handles.get(h + 1), handles.get(h + 3), spans[span + 1], t);
        }
    }

    /** One coordinate of a cubic Bézier. */
    static double cubic(double start, double firstHandle, double secondHandle, double end, double t) {
        double u = 1 - t;
        return u * u * (u * start + 3 * t * firstHandle) + t * t * (3 * u * secondHandle + t * end);
    }

    /** A channel's value at a time that {@link KeyTimes#find} has put in the span of {@code key}. */
    double value(int key, int channel, float seconds) {
        int shape = shapes[key];
        if (shape >= 0) {
            return alongPieces(shape + channel * BEZIER_SIZE, seconds);
        }
        int span = 2 * (key * channels + channel);
        if (shape == HELD) {
            return spans[span];
        }
        double progress = ((double) seconds - times[key]) / ((double) times[key + 1] - times[key]);
        return Maths.lerp(spans[span], spans[span + 1], progress);
    }

    private double alongPieces(int first, float seconds) {
        // The last point is the next key, which lies after the time, so the search ends.
        int end = first + 2;
        while (points[end] < seconds) {
            end += 2;
        }
        double start = points[end - 2];
        double duration = points[end] - start;
        return duration > 0
                ? Maths.lerp(points[end - 1], points[end + 1], (seconds - start) / duration)
                : points[end - 1];
    }
}
