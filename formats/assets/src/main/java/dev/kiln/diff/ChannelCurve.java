package dev.kiln.diff;

import dev.kiln.geometry.Cubic;
import dev.kiln.io.Decimals;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One channel of a timeline, compared as a function of time, so that a key that adds nothing is no change.
 *
 * @param handleSlack how far a handle may be off besides, as a share of the way to the next key
 */
record ChannelCurve(List<Key> keys, int channel, double slack, double handleSlack) implements KeyedTrait {
    @Override
    public List<String> lines(Function<PartName, String> names) {
        return keys.stream()
                .map(key -> Decimals.seconds(key.seconds()) + " "
                        + Numbers.format(key.values().get(channel), slack) + curveText(key))
                .toList();
    }

    private String curveText(Key key) {
        if (key.toNext() instanceof Curve.Bezier bezier) {
            return IntStream.range(0, 4)
                    .mapToObj(at -> Decimals.format(bezier.handles().get(4 * channel + at), at % 2 == 0 ? 3 : 2))
                    .collect(Collectors.joining(" ", " bezier ", ""));
        }
        return key.toNext() instanceof Curve.Stepped ? " stepped" : "";
    }

    @Override
    public double firstKey() {
        return keys.get(0).seconds();
    }

    @Override
    public OptionalDouble timeOfChange(Trait after, KnownCauses causes) {
        if (!(after instanceof ChannelCurve other)) {
            return OptionalDouble.of(firstKey());
        }
        if (hasSameKeys(other)) {
            return OptionalDouble.empty();
        }
        if (Math.abs(firstKey() - other.firstKey()) > TIME_SLACK) {
            return OptionalDouble.of(Math.min(firstKey(), other.firstKey()));
        }
        double[] times = Stream.concat(keys.stream(), other.keys.stream())
                .mapToDouble(Key::seconds)
                .sorted()
                .toArray();
        // A changed value shows at its key. Only if none does are the curves between the keys at fault.
        OptionalDouble atKey = widestGap(other, times, 1);
        return atKey.isPresent() ? atKey : widestGap(other, times, Curve.Bezier.SEGMENTS);
    }

    private boolean hasSameKeys(ChannelCurve other) {
        boolean same = keys.size() == other.keys.size();
        for (int at = 0; same && at < keys.size(); at++) {
            Key one = keys.get(at);
            Key two = other.keys.get(at);
            same = Math.abs(one.seconds() - two.seconds()) <= TIME_SLACK
                    && Math.abs(one.values().get(channel) - two.values().get(other.channel)) <= slack
                    && one.toNext().getClass() == two.toNext().getClass();
            if (one.toNext() instanceof Curve.Bezier first && two.toNext() instanceof Curve.Bezier second) {
                Key next = keys.get(Math.min(at + 1, keys.size() - 1));
                double across = TIME_SLACK + handleSlack * (next.seconds() - one.seconds());
                double up = slack
                        + handleSlack
                                * Math.abs(next.values().get(channel)
                                        - one.values().get(channel));
                for (int cell = 0; cell < 4; cell++) {
                    float gap = first.handles().get(4 * channel + cell)
                            - second.handles().get(4 * other.channel + cell);
                    same &= Math.abs(gap) <= (cell % 2 == 0 ? across : up);
                }
            }
        }
        return same;
    }

    /** The key time that starts the span in which the two lie furthest apart, if that is more than the slack. */
    private OptionalDouble widestGap(ChannelCurve other, double[] times, int samplesPerSpan) {
        OptionalDouble widestAt = OptionalDouble.empty();
        double widest = slack;
        for (int span = 0; span < times.length; span++) {
            double length = times[Math.min(span + 1, times.length - 1)] - times[span];
            for (int sample = 0; sample < samplesPerSpan; sample++) {
                double seconds = times[span] + length * sample / samplesPerSpan;
                double gap = Math.max(
                        distanceFrom(other.valueAt(seconds), seconds), other.distanceFrom(valueAt(seconds), seconds));
                if (gap > widest) {
                    widest = gap;
                    widestAt = OptionalDouble.of(times[span]);
                }
            }
        }
        return widestAt;
    }

    /** How far a value lies outside those that this curve takes around a time. */
    private double distanceFrom(double value, double seconds) {
        double early = valueAt(seconds - TIME_SLACK);
        double exact = valueAt(seconds);
        double late = valueAt(seconds + TIME_SLACK);
        return Math.max(Math.min(exact, Math.min(early, late)) - value, value - Math.max(exact, Math.max(early, late)));
    }

    /** The first and last keys hold beyond the ends. */
    private double valueAt(double seconds) {
        int low = 0;
        for (int high = keys.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (keys.get(middle).seconds() <= seconds) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        Key key = keys.get(low);
        if (low == keys.size() - 1 || seconds <= key.seconds() || key.toNext() instanceof Curve.Stepped) {
            return key.values().get(channel);
        }
        return between(key, keys.get(low + 1), seconds);
    }

    private double between(Key key, Key next, double seconds) {
        double fromTime = key.seconds();
        double from = key.values().get(channel);
        double toTime = next.seconds();
        double to = next.values().get(channel);
        if (key.toNext() instanceof Curve.Bezier bezier) {
            Floats handles = bezier.handles();
            int at = 4 * channel;
            for (int segment = 1; segment < Curve.Bezier.SEGMENTS; segment++) {
                double t = (double) segment / Curve.Bezier.SEGMENTS;
                double time = Cubic.at(key.seconds(), handles.get(at), handles.get(at + 2), next.seconds(), t);
                double value = Cubic.at(
                        key.values().get(channel),
                        handles.get(at + 1),
                        handles.get(at + 3),
                        next.values().get(channel),
                        t);
                if (time >= seconds) {
                    toTime = time;
                    to = value;
                    break;
                }
                fromTime = time;
                from = value;
            }
        }
        return from + (to - from) * (seconds - fromTime) / (toTime - fromTime);
    }
}
