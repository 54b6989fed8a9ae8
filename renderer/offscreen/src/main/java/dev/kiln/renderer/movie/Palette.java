package dev.kiln.renderer.movie;

import dev.kiln.image.Pixels;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * A picture in 255 colours and one clear index. The group of colours with the largest squared error is split at its
 * mean, along its widest channel, until the table is full; a picture with no more colours than that stays exact.
 */
final class Palette {
    static final int CLEAR = 255;

    /** A colour with this share of the picture keeps its exact value, so that flat areas do not flicker. */
    private static final double FLAT_SHARE = 0.02;

    private final ColorCounts colors = new ColorCounts();
    /** The colours' numbers, arranged so that each group is a range. */
    private final int[] members;

    private final byte[] table = new byte[3 * 256];
    private final byte[] indices;

    /** {@code cut} is its mean in its widest {@code channel}. */
    private record Group(int from, int to, double error, int channel, double cut) {}

    Palette(Pixels picture) {
        int[] colorOfPixel = new int[picture.width() * picture.height()];
        ByteBuffer.wrap(picture.rgba()).asIntBuffer().get(colorOfPixel);
        for (int at = 0; at < colorOfPixel.length; at++) {
            colorOfPixel[at] = (colorOfPixel[at] & 0xff) < 128 ? -1 : colors.add(colorOfPixel[at] >>> 8);
        }
        members = new int[colors.size()];
        Arrays.setAll(members, number -> number);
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
        List<Group> groups = new ArrayList<>();
        if (members.length > 0) {
            groups.add(group(0, members.length));
        }
        while (groups.size() < Math.min(CLEAR, members.length)) {
            Group worst = Collections.max(groups, Comparator.comparingDouble(Group::error));
            int middle = partition(worst);
            groups.set(groups.indexOf(worst), group(worst.from, middle));
            groups.add(group(middle, worst.to));
        }
        return groups;
    }

    /** A colour weighs the square root of its count, which leaves small details some entries of their own. */
    private Group group(int from, int to) {
        double weight = 0;
        double[] sums = new double[3];
        double[] squares = new double[3];
        for (int at = from; at < to; at++) {
            double own = Math.ceil(Math.sqrt(colors.count(members[at])));
            weight += own;
            for (int channel = 0; channel < 3; channel++) {
                int value = colors.channel(members[at], channel);
                sums[channel] += own * value;
                squares[channel] += own * value * value;
            }
        }
        double[] errors = new double[3];
        int widest = 0;
        for (int channel = 0; channel < 3; channel++) {
            errors[channel] = squares[channel] - sums[channel] * (sums[channel] / weight);
            widest = errors[channel] > errors[widest] ? channel : widest;
        }
        return new Group(from, to, errors[0] + errors[1] + errors[2], widest, sums[widest] / weight);
    }

    /** Moves the colours below the cut to the front, and returns where the others start. */
    private int partition(Group group) {
        int middle = group.from;
        for (int at = group.from; at < group.to; at++) {
            int member = members[at];
            if (colors.channel(member, group.channel) < group.cut) {
                members[at] = members[middle];
                members[middle++] = member;
            }
        }
        return middle;
    }

    private void enter(Group group, int index, byte[] indexOfColor) {
        long count = 0;
        long[] sums = new long[3];
        int commonest = members[group.from];
        for (int at = group.from; at < group.to; at++) {
            int member = members[at];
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
