package dev.kiln.pose;

import dev.kiln.geometry.Cubic;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Timeline;
import java.util.Arrays;
import java.util.List;

/** One interpolated channel of a timeline, cut into straight pieces. */
final class KeyCurve {
    /** The time of the first key, before which there is no value. With no keys it is NaN, which no time reaches. */
    final float start;

    /** When each piece takes over. */
    private final float[] times;
    /** For each piece, its value at that time and its change a second. */
    private final double[] lines;

    // Time is divided into even buckets, about one for each piece, which leaves almost nothing to search.
    private final float bucketsPerSecond;
    private final int lastBucket;
    /** For each bucket and one more, the last piece that takes over before it; the first piece if none does. */
    private final int[] pieceBefore;

    /** For a deform timeline the one channel is the progress from each key to the next. */
    KeyCurve(Timeline.Curved timeline, int channel) {
        Pieces pieces = cut(timeline, channel);
        times = Arrays.copyOf(pieces.times, pieces.count);
        lines = pieces.lines;
        lastBucket = times.length;
        start = times.length == 0 ? Float.NaN : times[0];
        bucketsPerSecond = times.length == 0 ? 0 : lastBucket / (times[times.length - 1] - start);
        pieceBefore = new int[lastBucket + 2];
        for (int bucket = 0, piece = 0; bucket < pieceBefore.length; bucket++) {
            while (piece + 1 < times.length && bucketOf(times[piece + 1]) < bucket) {
                piece++;
            }
            pieceBefore[bucket] = piece;
        }
    }

    /** The value at a time from {@link #start} on. */
    double value(float seconds) {
        int bucket = bucketOf(seconds);
        int piece = KeyTimes.find(times, seconds, pieceBefore[bucket], pieceBefore[bucket + 1]);
        double slope = lines[2 * piece + 1];
        return slope == 0 ? lines[2 * piece] : lines[2 * piece] + slope * ((double) seconds - times[piece]);
    }

    private int bucketOf(float seconds) {
        float bucket = (seconds - start) * bucketsPerSecond;
        return bucket < lastBucket ? (int) bucket : lastBucket;
    }

    private static Pieces cut(Timeline.Curved timeline, int channel) {
        List<Key> keys = timeline.keys();
        boolean progress = timeline instanceof Timeline.Deform;
        int most = 0;
        for (Key key : keys) {
            most += key.toNext() instanceof Curve.Bezier ? Curve.Bezier.SEGMENTS : 1;
        }
        Pieces pieces = new Pieces(most);
        for (int k = 0; k < keys.size(); k++) {
            Key key = keys.get(k);
            Key next = keys.get(Math.min(k + 1, keys.size() - 1));
            float from = progress ? 0 : key.values().get(channel);
            float to = progress ? 1 : next.values().get(channel);
            if (key.toNext() instanceof Curve.Bezier bezier && next.seconds() > key.seconds()) {
                pieces.addBezier(key.seconds(), from, bezier.handles(), 4 * channel, next.seconds(), to);
            } else {
                boolean held = key.toNext() instanceof Curve.Stepped;
                pieces.addLine(key.seconds(), key.seconds(), from, next.seconds(), held ? from : to);
            }
        }
        return pieces;
    }

    private static final class Pieces {
        final float[] times;
        final double[] lines;
        int count;

        Pieces(int most) {
            times = new float[most];
            lines = new double[2 * most];
        }

        /** Adds the line through two points, to take over at {@code since}. */
        void addLine(float since, float fromTime, float from, float toTime, float to) {
            double slope = toTime > fromTime ? ((double) to - from) / ((double) toTime - fromTime) : 0;
            times[count] = since;
            lines[2 * count] = since == fromTime ? from : from + slope * ((double) since - fromTime);
            lines[2 * count + 1] = slope;
            count++;
        }

        /**
         * Handles beyond the keys' times make a curve double back. A time belongs to the first segment that reaches it.
         *
         * @param at where the channel's two handles start, each a time and a value
         */
        void addBezier(float startTime, float start, Floats handles, int at, float endTime, float end) {
            float since = startTime;
            float fromTime = startTime;
            float from = start;
            for (int i = 1; i <= Curve.Bezier.SEGMENTS && since < endTime; i++) {
                double t = i / (double) Curve.Bezier.SEGMENTS;
                float toTime = Floats.round(Cubic.at(startTime, handles.get(at), handles.get(at + 2), endTime, t));
                float to = Floats.round(Cubic.at(start, handles.get(at + 1), handles.get(at + 3), end, t));
                if (toTime >= since) {
                    addLine(since, fromTime, from, toTime, to);
                    since = Math.nextUp(toTime);
                }
                fromTime = toTime;
                from = to;
            }
        }
    }
}
