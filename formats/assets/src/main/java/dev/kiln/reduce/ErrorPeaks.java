package dev.kiln.reduce;

import dev.kiln.io.Limit;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Timed;
import dev.kiln.rig.Timeline;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the moments at which an error is largest. Even sampling is not enough: as a limb straightens under IK, the
 * error rises to a spike that is far narrower than a frame. So each rise is followed to its top.
 */
final class ErrorPeaks {
    private static final double SAMPLES_A_SECOND = 240;

    /** In seconds. Curves are steepest, and so least well sampled, beside their keys. */
    private static final double[] BESIDE_KEYS = {-1e-3, -1e-5, 1e-5, 1e-3};

    /** A rise is followed once it reaches this height. */
    private static final double WORTH_FOLLOWING = 0.2;

    private static final int ZOOMS = 9;

    private ErrorPeaks() {}

    /** A moment at which one of the signals has a peak. */
    private record Peak(double seconds, int signal) {}

    /**
     * The times, in order, at which the error has a peak above {@code least}.
     *
     * @param signals at a time, the error as a share of its limit, and then any signs of a spike that other errors may
     *     hide. Each pass asks in order of time, which physics needs to be quick
     */
    static double[] find(Animation animation, double least, DoubleFunction<double[]> signals) {
        NavigableMap<Double, double[]> known = new TreeMap<>();
        firstTimes(animation).forEach(seconds -> known.put(seconds, signals.apply(seconds)));
        List<Peak> peaks = known.entrySet().stream()
                .flatMap(it -> IntStream.range(0, it.getValue().length).mapToObj(i -> new Peak(it.getKey(), i)))
                .filter(peak -> isPeak(peak, known))
                .toList();
        for (int zoom = 0; zoom < ZOOMS && !animation.isFrameBased(); zoom++) {
            SortedSet<Double> halfway = new TreeSet<>();
            peaks.forEach(peak -> around(peak, known).forEach(it -> halfway.add((peak.seconds() + it.seconds()) / 2)));
            halfway.forEach(seconds -> known.computeIfAbsent(seconds, signals::apply));
            peaks = peaks.stream().map(peak -> climb(peak, known)).distinct().toList();
        }
        return known.entrySet().stream()
                .filter(it -> it.getValue()[0] > least && isPeak(new Peak(it.getKey(), 0), known))
                .mapToDouble(Map.Entry::getKey)
                .toArray();
    }

    /** The moment before, the moment itself and the moment after, as far as they are known. */
    private static Stream<Peak> around(Peak peak, NavigableMap<Double, double[]> known) {
        return Stream.of(known.lowerKey(peak.seconds()), peak.seconds(), known.higherKey(peak.seconds()))
                .filter(Objects::nonNull)
                .map(seconds -> new Peak(seconds, peak.signal()));
    }

    /** The highest of the moments around; of equals, the earliest. */
    private static Peak climb(Peak peak, NavigableMap<Double, double[]> known) {
        return around(peak, known)
                .reduce((best, next) -> height(next, known) > height(best, known) ? next : best)
                .orElse(peak);
    }

    private static boolean isPeak(Peak peak, NavigableMap<Double, double[]> known) {
        return height(peak, known) > WORTH_FOLLOWING && climb(peak, known).equals(peak);
    }

    private static double height(Peak peak, NavigableMap<Double, double[]> known) {
        return Objects.requireNonNull(known.get(peak.seconds()))[peak.signal()];
    }

    private static SortedSet<Double> firstTimes(Animation animation) {
        SortedSet<Double> times = new TreeSet<>();
        double rate = animation.isFrameBased() ? animation.frameRate() : SAMPLES_A_SECOND;
        int count = (int) Math.min(Math.ceil(animation.duration() * rate), (double) Limit.FRAMES.most());
        IntStream.rangeClosed(0, count).forEach(sample -> times.add(sample / rate));
        for (Timeline timeline : animation.isFrameBased() ? List.<Timeline>of() : animation.timelines()) {
            for (Timed key : timeline.keys()) {
                Arrays.stream(BESIDE_KEYS).forEach(offset -> times.add(Math.max(0, key.seconds() + offset)));
            }
        }
        return times;
    }
}
