package dev.kiln.packer.layout;

import dev.kiln.Internal;
import java.util.BitSet;

/** A set of the pixels of a rectangle. */
@Internal
public final class TexelMask {
    private final int width;
    private final BitSet[] rows;

    /** An empty one. */
    public TexelMask(int width, int height) {
        this.width = width;
        rows = new BitSet[height];
        for (int y = 0; y < height; y++) {
            rows[y] = new BitSet(width);
        }
    }

    public int width() {
        return width;
    }

    public int height() {
        return rows.length;
    }

    /** The row itself, not a copy. */
    public BitSet row(int y) {
        return rows[y];
    }

    public long area() {
        long area = 0;
        for (BitSet row : rows) {
            area += row.cardinality();
        }
        return area;
    }

    /**
     * Adds the pixels whose centres are less than {@code reach} from a triangle along both axes. A reach of 0.5 gives
     * those that it touches, and 1 those that linear filtering reads.
     *
     * @param corners x, y three times, in pixels
     */
    public void addTriangle(double[] corners, double reach) {
        double top = Math.min(corners[1], Math.min(corners[3], corners[5]));
        double bottom = Math.max(corners[1], Math.max(corners[3], corners[5]));
        int end = firstCentreFrom(bottom + reach, rows.length);
        for (int y = firstCentreAfter(top - reach, rows.length); y < end; y++) {
            double[] span = {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
            for (int from = 0; from < 6; from += 2) {
                widenByEdge(corners, from, y + 0.5 - reach, y + 0.5 + reach, span);
            }
            int first = firstCentreAfter(span[0] - reach, width);
            rows[y].set(first, Math.max(first, firstCentreFrom(span[1] + reach, width)));
        }
    }

    /** Widens the span of x by the part of one edge that lies between two values of y. */
    private static void widenByEdge(double[] corners, int from, double top, double bottom, double[] span) {
        int to = (from + 2) % 6;
        double startY = corners[from + 1];
        double endY = corners[to + 1];
        if (Math.max(startY, endY) < top || Math.min(startY, endY) > bottom) {
            return;
        }
        for (int end = 0; end < 2; end++) {
            double y = Math.max(top, Math.min(bottom, end == 0 ? startY : endY));
            double along = startY == endY ? end : (y - startY) / (endY - startY);
            double x = corners[from] + along * (corners[to] - corners[from]);
            span[0] = Math.min(span[0], x);
            span[1] = Math.max(span[1], x);
        }
    }

    private static int firstCentreAfter(double position, int count) {
        return (int) Math.max(0, Math.min(count, Math.floor(position + 0.5)));
    }

    private static int firstCentreFrom(double position, int count) {
        return (int) Math.max(0, Math.min(count, Math.ceil(position - 0.5)));
    }

    /** A rectangle of it. What lies beyond its edges repeats them. */
    public TexelMask window(int left, int top, int columns, int rowCount) {
        TexelMask part = new TexelMask(columns, rowCount);
        for (int y = 0; y < rowCount; y++) {
            BitSet row = rows[Math.max(0, Math.min(rows.length - 1, top + y))];
            for (int start = row.nextSetBit(0); start >= 0; start = row.nextSetBit(row.nextClearBit(start))) {
                int end = row.nextClearBit(start);
                int from = start == 0 ? 0 : Math.max(0, start - left);
                int to = end == width ? columns : Math.min(columns, end - left);
                part.rows[y].set(from, Math.max(from, to));
            }
        }
        return part;
    }

    /** Turned anticlockwise, as Spine's atlases store a sprite. */
    TexelMask turned() {
        TexelMask turned = new TexelMask(rows.length, width);
        for (int y = 0; y < rows.length; y++) {
            for (int x = rows[y].nextSetBit(0); x >= 0; x = rows[y].nextSetBit(x + 1)) {
                turned.rows[width - 1 - x].set(y);
            }
        }
        return turned;
    }

    /** With every pixel smeared this far to the right and down. */
    TexelMask padded(int padding) {
        TexelMask padded = new TexelMask(width + padding, rows.length + padding);
        for (int y = 0; y < rows.length; y++) {
            BitSet row = rows[y];
            for (int start = row.nextSetBit(0); start >= 0; start = row.nextSetBit(row.nextClearBit(start))) {
                int end = row.nextClearBit(start) + padding;
                for (int down = 0; down <= padding; down++) {
                    padded.rows[y + down].set(start, end);
                }
            }
        }
        return padded;
    }
}
