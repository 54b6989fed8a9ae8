package dev.kiln.image;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.io.Source;
import java.util.Arrays;

/** Reads one section of a BasisLZ stream: bits from the lowest up, and Huffman codes. Throws {@link AssetException}. */
final class BasisBits {
    private static final int LONGEST_CODE = 16;

    /** The order in which a table's header gives the lengths of its own codes. Those above 16 stand for runs. */
    private static final int[] HEADER_ORDER = {17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16
    };

    /** For a short and a long run of zeros, then of the last length: the bits of its count, and its least count. */
    private static final int[][] RUNS = {{3, 3}, {7, 11}, {2, 3}, {7, 7}};

    /** A canonical Huffman code: how many codes there are of each length, and the symbols in the order of theirs. */
    record Code(int[] counts, int[] symbols) {
        static Code ofLengths(int[] lengths) {
            int[] counts = new int[LONGEST_CODE + 1];
            int[] symbols = new int[lengths.length];
            int used = 0;
            for (int length = 1; length <= LONGEST_CODE; length++) {
                for (int symbol = 0; symbol < lengths.length; symbol++) {
                    if (lengths[symbol] == length) {
                        counts[length]++;
                        symbols[used++] = symbol;
                    }
                }
            }
            return new Code(counts, symbols);
        }
    }

    private final Source source;
    private final long end;
    private long position;

    /** The section lies within the file. */
    BasisBits(Source source, int start, int length) {
        this.source = source;
        position = 8L * start;
        end = position + 8L * length;
    }

    int bits(int count) {
        require(position + count <= end);
        int value = 0;
        for (int bit = 0; bit < count; bit++, position++) {
            value |= (source.bytes()[(int) (position >> 3)] >> (position & 7) & 1) << bit;
        }
        return value;
    }

    /** A number in groups of bits, each with one more that says whether another follows. */
    int groups(int bitsEach) {
        int value = 0;
        for (int shift = 0; ; shift += bitsEach) {
            require(shift + bitsEach < Integer.SIZE - 1);
            value |= bits(bitsEach) << shift;
            if (bits(1) == 0) {
                return value;
            }
        }
    }

    int symbol(Code code) {
        int rank = 0;
        int passed = 0;
        for (int length = 1; ; length++) {
            require(length <= LONGEST_CODE);
            rank = 2 * rank + bits(1);
            if (rank < code.counts[length]) {
                return code.symbols[passed + rank];
            }
            rank -= code.counts[length];
            passed += code.counts[length];
        }
    }

    Code code() {
        int[] lengths = new int[bits(14)];
        int[] header = new int[HEADER_ORDER.length];
        int given = lengths.length == 0 ? 0 : bits(5);
        require(given <= header.length);
        for (int i = 0; i < given; i++) {
            header[HEADER_ORDER[i]] = bits(3);
        }
        Code lengthCode = Code.ofLengths(header);
        for (int at = 0; at < lengths.length; ) {
            int symbol = symbol(lengthCode);
            if (symbol <= LONGEST_CODE) {
                lengths[at++] = symbol;
            } else {
                int kind = symbol - LONGEST_CODE - 1;
                int run = bits(RUNS[kind][0]) + RUNS[kind][1];
                require(at + run <= lengths.length && (kind < 2 || at > 0));
                Arrays.fill(lengths, at, at + run, kind < 2 ? 0 : lengths[at - 1]);
                at += run;
            }
        }
        return Code.ofLengths(lengths);
    }

    void require(boolean sound) {
        if (!sound) {
            throw Images.damaged(Location.atByte(source.file(), position / 8), "the KTX2's ETC1S data is invalid");
        }
    }
}
