package dev.kiln.check;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timed;
import dev.kiln.rig.Timeline;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The times at which a survey looks at an animation, in order. */
final class SurveyTimes {
    private static final double FPS = 30;
    private static final int MOST_STEPS = 240;
    private static final int MOST_CHANGES = 2000;

    private SurveyTimes() {}

    /** The start, and each time at which a key changes what is drawn or in which order. */
    static double[] changes(Animation animation) {
        return keyTimes(
                animation,
                timeline -> timeline instanceof Timeline.Attachments
                        || timeline instanceof Timeline.DrawOrder
                        || timeline instanceof Timeline.Frames);
    }

    /** The changes, the colour keys, and even steps from start to end. */
    static double[] dense(Animation animation) {
        int steps = (int) Math.max(1, Math.min(MOST_STEPS, Math.ceil(animation.duration() * FPS)));
        DoubleStream even =
                IntStream.rangeClosed(0, steps).mapToDouble(step -> (double) animation.duration() * step / steps);
        double[] colours = keyTimes(
                animation,
                timeline -> timeline instanceof Timeline.Values values
                        && values.property().target() == Property.Target.SLOT);
        return Stream.of(even, DoubleStream.of(colours), DoubleStream.of(changes(animation)))
                .flatMapToDouble(times -> times)
                .sorted()
                .distinct()
                .toArray();
    }

    private static double[] keyTimes(Animation animation, Predicate<Timeline> matters) {
        DoubleStream keyed = animation.timelines().stream()
                .filter(matters)
                .flatMap(timeline -> timeline.keys().stream())
                .mapToDouble(Timed::seconds)
                .filter(seconds -> seconds <= animation.duration());
        double[] times = DoubleStream.concat(DoubleStream.of(0), keyed)
                .sorted()
                .distinct()
                .toArray();
        int count = Math.min(times.length, MOST_CHANGES);
        return IntStream.range(0, count)
                .mapToDouble(i -> times[(int) ((long) i * times.length / count)])
                .toArray();
    }
}
