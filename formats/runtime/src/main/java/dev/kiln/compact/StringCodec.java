package dev.kiln.compact;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Codes strings as UTF-16 units, copying runs from earlier strings (LZ77). */
final class StringCodec extends Codec {
    private static final int END = 8;
    private static final int COPY = 9;
    private static final int WIDE = 10;
    private static final int SHORTEST_COPY = 3;

    /** How many earlier places a writer tries for each copy. */
    private static final int MOST_TRIES = 64;

    private final SymbolContexts steps = new SymbolContexts(coder, WIDE + 1);
    private final SymbolContexts lowHalves = new SymbolContexts(coder, END);
    private final SymbolContext distance = coder.field();
    private final SymbolContext length = coder.field();
    private final StringBuilder history = new StringBuilder();

    /** For a writer: where each run of three units starts in the history. */
    private final Map<String, List<Integer>> starts = new HashMap<>();

    private record Copy(int distance, int length) {}

    StringCodec(Coder coder) {
        super(coder);
    }

    String code(String text) {
        int start = history.length();
        for (int step = END; ; ) {
            int at = history.length() - start;
            Copy copy = longestCopy(text, at);
            char unit = at < text.length() ? text.charAt(at) : 0;
            int wanted = at >= text.length() ? END : copy != null ? COPY : unit < 128 ? unit >> 4 : WIDE;
            step = coder.index(steps.at(step).symbol(wanted), WIDE + 1);
            if (step == END) {
                return history.substring(start);
            } else if (step == COPY) {
                copy(copy != null ? copy : new Copy(0, 0));
            } else {
                coder.reserve(1, Integer.BYTES);
                int low = step == WIDE
                        ? coder.shortBits(Character.SIZE, unit)
                        : lowHalves.at(step).symbol(unit & 15);
                append((char) (step == WIDE ? low : step << 4 | low));
            }
        }
    }

    private void copy(Copy given) {
        int back = coder.index(distance.natural(given.distance() - 1), history.length()) + 1;
        double count = (double) length.natural(given.length() - SHORTEST_COPY) + SHORTEST_COPY;
        coder.reserve(count, Integer.BYTES);
        for (int i = 0; i < count; i++) {
            append(history.charAt(history.length() - back));
        }
    }

    private void append(char unit) {
        history.append(unit);
        int run = history.length() - SHORTEST_COPY;
        if (coder.isWriting() && run >= 0) {
            starts.computeIfAbsent(history.substring(run), unused -> new ArrayList<>())
                    .add(run);
        }
    }

    private @Nullable Copy longestCopy(String text, int at) {
        if (at + SHORTEST_COPY > text.length()) {
            return null;
        }
        List<Integer> places = starts.getOrDefault(text.substring(at, at + SHORTEST_COPY), List.of());
        Copy best = null;
        for (int i = places.size() - 1; i >= Math.max(0, places.size() - MOST_TRIES); i--) {
            int back = history.length() - places.get(i);
            int count = 0;
            while (count < back
                    && at + count < text.length()
                    && history.charAt(places.get(i) + count) == text.charAt(at + count)) {
                count++;
            }
            if (best == null || count > best.length()) {
                best = new Copy(back, count);
            }
        }
        return best;
    }
}
