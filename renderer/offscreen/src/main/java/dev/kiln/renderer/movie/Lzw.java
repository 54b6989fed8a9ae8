package dev.kiln.renderer.movie;

import dev.kiln.io.ByteWriter;
import java.nio.ByteOrder;
import java.util.Arrays;

/** GIF's compression: codes of 9 to 12 bits, lowest bit first, each for a string of bytes that was seen before. */
final class Lzw {
    static final int SYMBOL_BITS = 8;

    private static final int RESET = 1 << SYMBOL_BITS;
    private static final int END = RESET + 1;
    private static final int CODE_BITS = 12;
    private static final int SLOT_BITS = 14;

    /** A hash table. An entry is a string's prefix code, its last byte and its own code; 0 is a free slot. */
    private final int[] strings = new int[1 << SLOT_BITS];

    /** The codes of 1, 2, 3... clear pixels. Most of a frame is clear, and those strings need no search. */
    private final int[] clearRuns = new int[1 << CODE_BITS];

    /** An index of {@link #clearRuns}. */
    private int longestClearRun;

    private final ByteWriter out = new ByteWriter(ByteOrder.LITTLE_ENDIAN);
    private int nextCode = END + 1;
    private int width = SYMBOL_BITS + 1;
    private int pendingBits;
    private int pendingCount;

    private Lzw() {
        clearRuns[0] = Palette.CLEAR;
    }

    static byte[] compress(byte[] symbols) {
        Lzw lzw = new Lzw();
        lzw.emit(RESET);
        lzw.emit(lzw.emitAllButLast(symbols));
        lzw.widenFor(lzw.nextCode);
        lzw.emit(END);
        return (lzw.pendingCount > 0 ? lzw.out.u8(lzw.pendingBits) : lzw.out).toByteArray();
    }

    /** Returns the code of the last string. */
    private int emitAllButLast(byte[] symbols) {
        int[] known = strings;
        int prefix = symbols[0] & 0xff;
        for (int at = 1; at < symbols.length; at++) {
            int string = prefix << SYMBOL_BITS | symbols[at] & 0xff;
            int slot = string * 0x9e3779b1 >>> Integer.SIZE - SLOT_BITS;
            while (known[slot] != 0 && known[slot] >>> CODE_BITS != string) {
                slot = slot + 1 & known.length - 1;
            }
            if (known[slot] != 0) {
                prefix = known[slot] & (1 << CODE_BITS) - 1;
                continue;
            }
            prefix = learn(string, slot);
            if (prefix == Palette.CLEAR) {
                int most = Math.min(longestClearRun, symbols.length - 1 - at);
                int differs = Arrays.mismatch(symbols, at, at + most, symbols, at + 1, at + 1 + most);
                int further = differs < 0 ? most : differs;
                prefix = clearRuns[further];
                at += further;
            }
        }
        return prefix;
    }

    /** Writes the prefix of a new string, and returns its last symbol, which starts the next. */
    private int learn(int string, int slot) {
        emit(string >>> SYMBOL_BITS);
        if (nextCode < 1 << CODE_BITS) {
            widenFor(nextCode);
            if (string == (clearRuns[longestClearRun] << SYMBOL_BITS | Palette.CLEAR)) {
                clearRuns[++longestClearRun] = nextCode;
            }
            strings[slot] = string << CODE_BITS | nextCode++;
        } else {
            emit(RESET);
            Arrays.fill(strings, 0);
            longestClearRun = 0;
            nextCode = END + 1;
            width = SYMBOL_BITS + 1;
        }
        return string & 0xff;
    }

    private void widenFor(int code) {
        if (code == 1 << width && width < CODE_BITS) {
            width++;
        }
    }

    private void emit(int code) {
        pendingBits |= code << pendingCount;
        for (pendingCount += width; pendingCount >= Byte.SIZE; pendingCount -= Byte.SIZE) {
            out.u8(pendingBits & 0xff);
            pendingBits >>>= Byte.SIZE;
        }
    }
}
