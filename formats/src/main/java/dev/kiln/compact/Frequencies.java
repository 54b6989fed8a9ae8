package dev.kiln.compact;

/**
 * The adaptive odds of 16 symbols, out of 32768. A table is five longs: the 16 cumulative counts as 16-bit lanes, so
 * that four are searched or updated at a stroke, then the closing count with the number of uses above it. Each symbol
 * has one count more than is stored, so none is ever impossible.
 */
final class Frequencies {
    static final int SYMBOLS = 16;
    static final int BITS = 15;

    private static final int STORED_TOTAL = (1 << BITS) - SYMBOLS;
    private static final int SLOWEST_RATE = 7;
    private static final long EACH_LANE = 0x0001_0001_0001_0001L;
    private static final long TOP_BITS = EACH_LANE << BITS;
    private static final long LANE_NUMBERS = 0x0003_0002_0001_0000L;
    private static final long[] EVEN = even();

    /** Four words for each symbol, with the lanes up to and including its own set. */
    private static final long[] LANES_UP_TO = lanesUpTo();

    private Frequencies() {}

    static long[] newTable() {
        return EVEN.clone();
    }

    /** The total count of the symbols below this one, which may be 16. */
    static int start(long[] table, int symbol) {
        return ((int) (table[symbol >> 2] >>> 16 * (symbol & 3)) & 0xffff) + symbol;
    }

    /** The symbol whose range holds {@code slot}. A lane keeps its top bit if its start is not above the slot. */
    static int symbolAt(long[] table, int slot) {
        long probe = (slot * EACH_LANE | TOP_BITS) - LANE_NUMBERS;
        long reached = (probe - table[0] & TOP_BITS)
                | (probe - table[1] - 4 * EACH_LANE & TOP_BITS) >>> 1
                | (probe - table[2] - 8 * EACH_LANE & TOP_BITS) >>> 2
                | (probe - table[3] - 12 * EACH_LANE & TOP_BITS) >>> 3;
        return Long.bitCount(reached) - 1;
    }

    /** Moves the odds towards a symbol: quickly while the table is new, then more and more slowly. */
    static void learn(long[] table, int symbol) {
        int uses = (int) (table[4] >>> 16);
        int rate = Integer.SIZE - Integer.numberOfLeadingZeros(uses + 1);
        table[4] += rate < SLOWEST_RATE ? 1 << 16 : 0;
        long withinLanes = (0xffff >>> rate) * EACH_LANE;
        table[0] = moved(table[0], LANES_UP_TO[4 * symbol], rate, withinLanes);
        table[1] = moved(table[1], LANES_UP_TO[4 * symbol + 1], rate, withinLanes);
        table[2] = moved(table[2], LANES_UP_TO[4 * symbol + 2], rate, withinLanes);
        table[3] = moved(table[3], LANES_UP_TO[4 * symbol + 3], rate, withinLanes);
    }

    private static long moved(long counts, long falling, int rate, long withinLanes) {
        long fall = counts >>> rate & withinLanes & falling;
        long rise = STORED_TOTAL * EACH_LANE - counts >>> rate & withinLanes & ~falling;
        return counts + rise - fall;
    }

    private static long[] even() {
        long[] table = new long[5];
        for (int symbol = 0; symbol <= SYMBOLS; symbol++) {
            table[symbol >> 2] |= (long) symbol * (STORED_TOTAL / SYMBOLS) << 16 * (symbol & 3);
        }
        return table;
    }

    private static long[] lanesUpTo() {
        long[] masks = new long[4 * SYMBOLS];
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            for (int lane = 0; lane <= symbol; lane++) {
                masks[4 * symbol + (lane >> 2)] |= 0xffffL << 16 * (lane & 3);
            }
        }
        return masks;
    }
}
