package dev.kiln.renderer.movie;

import dev.kiln.image.Pixels;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A picture in 255 colours and one clear index. The group of colours with the largest squared error is split at its
 * mean, along its widest channel, until the table is full; a picture with no more colours than that stays exact.
 */
final class Palette {
    static final int CLEAR = 255;

    /** A colour with this share of the picture keeps its exact value, so that flat areas do not flicker. */
    private static final double FLAT_SHARE = 0.02;

    private static final int COLOR_BITS = 24;
    private static final int NUMBER_SHIFT = 40;
    private static final int MOST_WEIGHT = 0xffff;

    private final ColorCounts colors = new ColorCounts();
    /** The colours, arranged so that each group is a range: a colour's number, then its weight and its 0xRRGGBB. */
    private final long[] members;

    private final byte[] table = new byte[3 * 256];
    private final byte[] indices;

    /** A range of {@link #members}, with the weighted sums of their channels and of the squares of those. */
    private static final class Group {
        int from;
        int to;
        long weight;
        final long[] sums = new long[3];
        final long[] squares = new long[3];
        double error;
        int widest;

        Group(long[] members, int from, int to) {
            this.from = from;
            this.to = to;
            for (int channel = 0; channel < 3; channel++) {
                sum(members, channel);
            }
        }

        private void sum(long[] members, int channel) {
            int shift = 16 - 8 * channel;
            long weights = 0;
            long sum = 0;
            long square = 0;
            for (int at = from, end = to; at < end; at++) {
                long member = members[at];
                long own = member >>> COLOR_BITS & MOST_WEIGHT;
                long value = member >>> shift & 0xff;
                weights += own;
                sum += own * value;
                square += own * value * value;
            }
            weight = weights;
            sums[channel] = sum;
            squares[channel] = square;
        }

        void remove(Group front) {
            from = front.to;
            weight -= front.weight;
            for (int channel = 0; channel < 3; channel++) {
                sums[channel] -= front.sums[channel];
                squares[channel] -= front.squares[channel];
            }
        }

        Group measured() {
            double most = Double.NEGATIVE_INFINITY;
            error = 0;
            for (int channel = 0; channel < 3; channel++) {
                double own = squares[channel] - sums[channel] * ((double) sums[channel] / weight);
                error += own;
                if (own > most) {
                    most = own;
                    widest = channel;
                }
            }
            return this;
        }
    }

    Palette(Pixels picture) {
        int[] colorOfPixel = new int[picture.width() * picture.height()];
        ByteBuffer.wrap(picture.rgba()).asIntBuffer().get(colorOfPixel);
        colors.number(colorOfPixel);
        members = new long[colors.size()];
        for (int number = 0; number < members.length; number++) {
            // A colour weighs the square root of its count, which leaves small details some entries of their own.
            long weight = (long) Math.sqrt(colors.count(number) - 1) + 1;
            members[number] = (long) number << NUMBER_SHIFT | weight << COLOR_BITS | colors.color(number);
        }
        indices = new byte[colorOfPixel.length];

        byte[] indexOfColor = new byte[members.length];
        List<Group> groups = groups();
        for (int index = 0; index < groups.size(); index++) {
            enter(groups.get(index), index, indexOfColor);
        }
        for (int at = 0; at < indices.length; at++) {
            indices[at] = colorOfPixel[at] < 0 ? (byte) CLEAR : indexOfColor[colorOfPixel[at]];
        }
    }

    /** Red, green and blue for each of 256 indices. */
    byte[] table() {
        return table;
    }

    /** One for each pixel. */
    byte[] indices() {
        return indices;
    }

    private List<Group> groups() {
        Group all = new Group(members, 0, members.length);
        List<Group> groups = new ArrayList<>(members.length > 0 ? List.of(all.measured()) : List.of());
        while (groups.size() < Math.min(CLEAR, members.length)) {
            int worst = 0;
            for (int at = 1; at < groups.size(); at++) {
                worst = groups.get(at).error > groups.get(worst).error ? at : worst;
            }
            Group rest = groups.get(worst);
            Group front = front(rest);
            rest.remove(front);
            groups.set(worst, front.measured());
            groups.add(rest.measured());
        }
        return groups;
    }

    /** Moves the colours below the mean of the widest channel to the front, and returns them as a group. */
    private Group front(Group group) {
        long[] all = members;
        int shift = 16 - 8 * group.widest;
        long cut = (group.sums[group.widest] + group.weight - 1) / group.weight;
        int end = group.from;
        // With no branch, which would be mispredicted for half the colours.
        for (int at = group.from, to = group.to; at < to; at++) {
            long member = all[at];
            all[at] = all[end];
            all[end] = member;
            end += (int) ((member >>> shift & 0xff) - cut >>> Long.SIZE - 1);
        }
        return new Group(all, group.from, end);
    }

    private void enter(Group group, int index, byte[] indexOfColor) {
        long count = 0;
        long[] sums = new long[3];
        int commonest = (int) (members[group.from] >>> NUMBER_SHIFT);
        for (int at = group.from; at < group.to; at++) {
            int member = (int) (members[at] >>> NUMBER_SHIFT);
            indexOfColor[member] = (byte) index;
            count += colors.count(member);
            commonest = colors.count(member) > colors.count(commonest) ? member : commonest;
            for (int channel = 0; channel < 3; channel++) {
                sums[channel] += (long) colors.count(member) * colors.channel(member, channel);
            }
        }
        boolean flat = colors.count(commonest) >= FLAT_SHARE * indices.length;
        for (int channel = 0; channel < 3; channel++) {
            long mean = (sums[channel] + count / 2) / count;
            table[3 * index + channel] = (byte) (flat ? colors.channel(commonest, channel) : mean);
        }
    }
}
