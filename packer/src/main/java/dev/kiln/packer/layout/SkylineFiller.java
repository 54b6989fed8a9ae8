package dev.kiln.packer.layout;

import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Fills bins one after another by best fit: it takes the lowest gap in the skyline, puts in the piece that suits it
 * best, and gives the gap up only when nothing fits. One pass costs about n log n, so a search can afford thousands.
 */
final class SkylineFiller implements BinFiller {
    /** Fits to prefer over simply the first piece that goes in. Each suits some sets and harms others. */
    private static final int PREFER_SPANNING = 1;

    private static final int PREFER_LEVEL_WITH_HIGH_SIDE = 2;
    private static final int PREFER_LEVEL_WITH_LOW_SIDE = 4;
    private static final int PREFER_PAIRS = 8;

    private static final int UNPLACED = -1;

    private final boolean[] turnable;
    private final UnplacedBoxes unplaced;
    private final Skyline skyline = new Skyline();
    private final long totalArea;

    // By rank in the order.
    private final int[] bins;
    private final int[] pieces;
    private final int[] xs;
    private final int[] ys;

    private int[] order = {};
    private int preferences;
    private int bin;
    private long unplacedArea;
    private int usedWidth;
    private int usedHeight;
    private long work;

    SkylineFiller(PaddedBoxes boxes) {
        int count = boxes.widths.length;
        turnable = boxes.turnable;
        unplaced = new UnplacedBoxes(boxes);
        bins = new int[count];
        pieces = new int[count];
        xs = new int[count];
        ys = new int[count];
        totalArea = IntStream.range(0, count)
                .mapToLong(box -> (long) boxes.widths[box] * boxes.heights[box])
                .sum();
    }

    @Override
    public void start(int[] newOrder, int newPreferences) {
        order = newOrder;
        preferences = newPreferences;
        unplaced.refill(order);
        Arrays.fill(bins, UNPLACED);
        bin = -1;
        unplacedArea = totalArea;
    }

    @Override
    public void fill(int width, int height, long mostLeftOut) {
        bin++;
        usedWidth = 0;
        usedHeight = 0;
        work += 4 + order.length / 8;
        unplaced.startBin();
        skyline.reset(width, height);
        while (!unplaced.isExhausted()) {
            int gap = skyline.lowest();
            int level = skyline.level(gap);
            if (level >= height) {
                return;
            }
            work += 1 + skyline.stretches() / 64;
            int leftSide = skyline.levelOrWall(gap - 1) - level;
            int rightSide = skyline.levelOrWall(gap + 1) - level;
            int piece = choose(skyline.width(gap), height - level, leftSide, rightSide);
            if (piece == UnplacedBoxes.NONE) {
                skyline.raise(gap, true, skyline.width(gap), level + Math.min(leftSide, rightSide));
            } else {
                int pieceHeight = unplaced.height(piece);
                place(piece, gap, pieceHeight == leftSide || (pieceHeight != rightSide && leftSide >= rightSide));
            }
        }
    }

    private int choose(int gap, int room, int leftSide, int rightSide) {
        if (gap < unplaced.leastWidth()) {
            return UnplacedBoxes.NONE;
        }
        int piece = UnplacedBoxes.NONE;
        if ((preferences & PREFER_SPANNING) != 0) {
            piece = unplaced.spanning(gap, room, leftSide, rightSide);
        }
        if (piece == UnplacedBoxes.NONE && (preferences & PREFER_LEVEL_WITH_HIGH_SIDE) != 0) {
            piece = unplaced.withHeight(Math.max(leftSide, rightSide), gap);
        }
        if (piece == UnplacedBoxes.NONE && (preferences & PREFER_LEVEL_WITH_LOW_SIDE) != 0) {
            piece = unplaced.withHeight(Math.min(leftSide, rightSide), gap);
        }
        if (piece == UnplacedBoxes.NONE) {
            piece = unplaced.firstFitting(gap, room);
            if (piece != UnplacedBoxes.NONE && (preferences & PREFER_PAIRS) != 0) {
                piece = unplaced.withPartner(piece, gap, room);
            }
        }
        return piece;
    }

    private void place(int piece, int gap, boolean atLeft) {
        int rank = piece >> 1;
        int width = unplaced.width(piece);
        int height = unplaced.height(piece);
        bins[rank] = bin;
        pieces[rank] = piece;
        xs[rank] = skyline.start(gap) + (atLeft ? 0 : skyline.width(gap) - width);
        ys[rank] = skyline.level(gap);
        usedWidth = Math.max(usedWidth, xs[rank] + width);
        usedHeight = Math.max(usedHeight, ys[rank] + height);
        unplacedArea -= (long) width * height;
        unplaced.take(piece);
        skyline.raise(gap, atLeft, width, ys[rank] + height);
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
        return work;
    }

    @Override
    public SortedMap<Integer, BoxPosition> positions(int border) {
        SortedMap<Integer, BoxPosition> positions = new TreeMap<>();
        for (int rank = 0; rank < order.length; rank++) {
            if (bins[rank] != UNPLACED) {
                boolean square = unplaced.width(pieces[rank]) == unplaced.height(pieces[rank]);
                boolean turned = !square && turnable[order[rank] >> 1] && ((order[rank] ^ pieces[rank]) & 1) != 0;
                positions.put(
                        order[rank] >> 1, new BoxPosition(bins[rank], xs[rank] + border, ys[rank] + border, turned));
            }
        }
        return positions;
    }
}
