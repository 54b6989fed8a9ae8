package dev.kiln.texture;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Chooses a palette for weighted colours. The group with the largest squared error is split at its mean until there
 * are enough groups, and k-means then moves their centres.
 */
final class Quantizer {
    /** Of k-means. More gain a few hundredths of a dB. */
    static final int ROUNDS = 10;

    /** An opaque colour may take over an entry of this much alpha, so that a glow's core shares the glow's colour. */
    private static final int SOLID_ALPHA = 240;

    private final ColorHistogram histogram;
    private final int[] colors;
    /** The colours' numbers, arranged so that each group is a range. */
    private final int[] members;

    /** {@code cut} is its mean in its widest {@code channel}. */
    private record Group(int from, int to, double error, int channel, double cut) {}

    Quantizer(ColorHistogram histogram) {
        this.histogram = histogram;
        colors = histogram.colors();
        members = new int[colors.length];
    }

    /** At most this many colours, but two if some are opaque and some are not. */
    int[] palette(int count, int rounds) {
        List<Group> groups = split(count);
        int[] entryOf = new int[colors.length];
        for (int entry = 0; entry < groups.size(); entry++) {
            for (int at = groups.get(entry).from; at < groups.get(entry).to; at++) {
                entryOf[members[at]] = entry;
            }
        }
        int[] palette = new int[groups.size()];
        moveToMeans(palette, entryOf);
        for (int round = 0; round < rounds; round++) {
            NearestColor nearest = new NearestColor(palette, SOLID_ALPHA);
            for (int number = 0; number < colors.length; number++) {
                entryOf[number] = nearest.find(colors[number], entryOf[number]);
            }
            moveToMeans(palette, entryOf);
        }
        return palette;
    }

    private List<Group> split(int count) {
        Arrays.setAll(members, number -> number);
        int opaque = partition(0, members.length, Colors::isOpaque);
        List<Group> groups = new ArrayList<>(List.of(group(0, opaque), group(opaque, members.length)));
        groups.removeIf(group -> group.from == group.to);
        while (!groups.isEmpty() && groups.size() < count) {
            Group worst = Collections.max(groups, Comparator.comparingDouble(Group::error));
            int middle = partition(worst.from, worst.to, color -> Colors.channel(color, worst.channel) <= worst.cut);
            if (middle == worst.from || middle == worst.to) {
                break;
            }
            groups.set(groups.indexOf(worst), group(worst.from, middle));
            groups.add(group(middle, worst.to));
        }
        return groups;
    }

    /** Moves the colours that pass to the front of a range, and returns where they end. */
    private int partition(int from, int to, IntPredicate test) {
        int end = from;
        for (int at = from; at < to; at++) {
            int number = members[at];
            if (test.test(colors[number])) {
                members[at] = members[end];
                members[end++] = number;
            }
        }
        return end;
    }

    private Group group(int from, int to) {
        long weight = 0;
        long[] sums = new long[4];
        long[] squares = new long[4];
        for (int at = from; at < to; at++) {
            long own = histogram.weight(members[at]);
            weight += own;
            for (int channel = 0; channel < 4; channel++) {
                int value = Colors.channel(colors[members[at]], channel);
                sums[channel] += own * value;
                squares[channel] += own * value * value;
            }
        }
        double[] errors = new double[4];
        int widest = 0;
        for (int channel = 0; channel < 4 && to - from > 1; channel++) {
            errors[channel] = squares[channel] - (double) sums[channel] / weight * sums[channel];
            widest = errors[channel] > errors[widest] ? channel : widest;
        }
        double error = errors[0] + errors[1] + errors[2] + errors[3];
        return new Group(from, to, error, widest, (double) sums[widest] / weight);
    }

    /** An entry that serves an opaque colour stays opaque. */
    private void moveToMeans(int[] palette, int[] entryOf) {
        long[] weights = new long[palette.length];
        long[] sums = new long[4 * palette.length];
        boolean[] opaque = new boolean[palette.length];
        for (int number = 0; number < colors.length; number++) {
            int entry = entryOf[number];
            long weight = histogram.weight(number);
            weights[entry] += weight;
            opaque[entry] |= Colors.isOpaque(colors[number]);
            for (int channel = 0; channel < 4; channel++) {
                sums[4 * entry + channel] += weight * Colors.channel(colors[number], channel);
            }
        }
        for (int entry = 0; entry < palette.length; entry++) {
            if (weights[entry] > 0) {
                int mean = ColorHistogram.mean(sums, entry, weights[entry]);
                palette[entry] = opaque[entry] ? Colors.madeOpaque(mean) : mean;
            }
        }
    }
}
