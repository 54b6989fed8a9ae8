package dev.kiln.packer.layout;

import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Nests outlines: each in its turn goes as far up, and then as far left, as it fits among those before it. */
final class OutlineFiller implements BinFiller {
    /** Of a box's two ways of lying, take the one whose centre of mass ends higher up, not whose lower edge does. */
    private static final int PREFER_HIGH_CENTRE = 1;

    /** A step of the search's budget is this many {@link FreeRows#tests}. */
    private static final int TESTS_PER_STEP = 200;

    /** Rows are tried this far apart. The first that fits is then moved up row by row. */
    private static final int ROW_STRIDE = 4;

    private final List<Outline> outlines;
    private final boolean[] turnable;
    private final FreeRows free = new FreeRows();
    private final long totalArea;
    /** By index, in a bin with no border. */
    private final @Nullable BoxPosition[] positions;

    private int[] order = {};
    private int preferences;
    private int bin;
    private int binHeight;
    private long unplacedArea;
    private int usedWidth;
    private int usedHeight;
    private long fills;

    OutlineFiller(PaddedBoxes boxes) {
        outlines = boxes.outlines;
        turnable = boxes.turnable;
        positions = new BoxPosition[outlines.size()];
        totalArea = outlines.stream().mapToLong(outline -> outline.area).sum();
    }

    @Override
    public void start(int[] newOrder, int newPreferences) {
        order = newOrder;
        preferences = newPreferences;
        Arrays.fill(positions, null);
        bin = -1;
        unplacedArea = totalArea;
    }

    @Override
    public void fill(int width, int height, long mostLeftOut) {
        bin++;
        fills++;
        binHeight = height;
        usedWidth = 0;
        usedHeight = 0;
        free.reset(width, height);
        long room = (long) width * height;
        long leftOut = 0;
        for (int rank = 0; rank < order.length && leftOut <= mostLeftOut; rank++) {
            int box = order[rank] >> 1;
            long area = outlines.get(box).area;
            if (positions[box] == null) {
                boolean placed = area <= room && place(box, (order[rank] & 1) != 0);
                room -= placed ? area : 0;
                leftOut += placed ? 0 : area;
            }
        }
    }

    private boolean place(int box, boolean favourTurned) {
        Outline outline = outlines.get(box);
        boolean turned = turnable[box] && favourTurned;
        RowRuns shape = turned ? outline.turned : outline.upright;
        int y = highestFit(shape, binHeight);
        if (turnable[box]) {
            RowRuns other = turned ? outline.upright : outline.turned;
            // The favoured way has a lead, so that the search can decide close cases.
            int lead = Math.min(shape.width, shape.height) / 2;
            int otherY = highestFit(other, y == FreeRows.NOWHERE ? binHeight : y + depth(shape) - depth(other) - lead);
            if (otherY != FreeRows.NOWHERE) {
                turned = !turned;
                shape = other;
                y = otherY;
            }
        }
        if (y == FreeRows.NOWHERE) {
            return false;
        }
        int x = free.leftmostFit(shape, y);
        free.occupy(shape, x, y);
        positions[box] = new BoxPosition(bin, x, y, turned);
        usedWidth = Math.max(usedWidth, x + shape.width);
        usedHeight = Math.max(usedHeight, y + shape.height);
        unplacedArea -= outline.area;
        return true;
    }

    private int depth(RowRuns shape) {
        return (preferences & PREFER_HIGH_CENTRE) != 0 ? shape.centreY : shape.height;
    }

    /** About the least y, up to {@code mostY}, at which the shape fits. */
    private int highestFit(RowRuns shape, int mostY) {
        int last = Math.min(mostY, binHeight - shape.height);
        for (int next = 0; last >= 0 && next < last + ROW_STRIDE; next += ROW_STRIDE) {
            int y = Math.min(next, last);
            if (free.leftmostFit(shape, y) != FreeRows.NOWHERE) {
                while (y > 0 && free.leftmostFit(shape, y - 1) != FreeRows.NOWHERE) {
                    y--;
                }
                return y;
            }
        }
        return FreeRows.NOWHERE;
    }

    @Override
    public long totalArea() {
        return totalArea;
    }

    @Override
    public long unplacedArea() {
        return unplacedArea;
    }

    @Override
    public int usedWidth() {
        return usedWidth;
    }

    @Override
    public int usedHeight() {
        return usedHeight;
    }

    @Override
    public long work() {
        return fills + free.tests() / TESTS_PER_STEP;
    }

    @Override
    public SortedMap<Integer, BoxPosition> positions(int border) {
        SortedMap<Integer, BoxPosition> placed = new TreeMap<>();
        for (int box = 0; box < positions.length; box++) {
            BoxPosition at = positions[box];
            if (at != null) {
                placed.put(box, new BoxPosition(at.page(), at.x() + border, at.y() + border, at.turned()));
            }
        }
        return placed;
    }
}
