package dev.kiln.compact;

import dev.kiln.io.Limit;
import dev.kiln.rig.Ints;
import java.util.Arrays;

/**
 * Codes triangles in their given order. An edge is open if it is on the outline and not used yet, or if a triangle
 * has used it the other way round. Most corners lie at the end of an open edge, or in the triangle before.
 */
final class TriangleCodec extends Codec {
    /** Symbols 0 to 2 are the corners of the triangle before. */
    private static final int OTHER = 3;

    private static final int FIRST_OPEN = 4;
    private static final int MOST_OPEN = 4;

    private final SymbolContext count = coder.field();
    private final SymbolContext reversed = coder.field();
    private final SymbolContexts choices = new SymbolContexts(coder, 3 * (2 * MOST_OPEN + 2));
    private final SymbolContexts others = new SymbolContexts(coder, 3);
    private final int[] candidates = new int[FIRST_OPEN + 2 * MOST_OPEN];

    TriangleCodec(Coder coder) {
        super(coder);
    }

    /** For each vertex, the far ends of its newest open edges, the newest first. Each is plus one; 0 is none. */
    private static final class Ends {
        private final int[] ends;

        Ends(int vertices) {
            ends = new int[MOST_OPEN * vertices];
        }

        void add(int vertex, int end) {
            for (int at = MOST_OPEN * vertex + MOST_OPEN - 1; at > MOST_OPEN * vertex; at--) {
                ends[at] = ends[at - 1];
            }
            ends[MOST_OPEN * vertex] = end + 1;
        }

        boolean remove(int vertex, int end) {
            int last = MOST_OPEN * vertex + MOST_OPEN - 1;
            boolean found = false;
            for (int at = MOST_OPEN * vertex; at <= last; at++) {
                found |= ends[at] == end + 1;
                ends[at] = !found ? ends[at] : at < last ? ends[at + 1] : 0;
            }
            return found;
        }

        /** Writes a vertex's ends from {@code from} on, and returns the index after them. */
        int list(int vertex, int[] out, int from) {
            int at = from;
            for (int i = MOST_OPEN * vertex; at < from + MOST_OPEN && ends[i] != 0; i++) {
                out[at++] = ends[i] - 1;
            }
            return at;
        }
    }

    Ints code(Ints given, int vertices, int hull) {
        // A triangulation of the outline has this many.
        int usual = 2 * vertices - hull - 2;
        int[] corners = coder.array(given, 3.0 * count.near(given.size() / 3, usual));
        Limit.COUNT.check(vertices, coder.where());
        Ends leaving = new Ends(vertices);
        Ends arriving = new Ends(vertices);
        boolean backwards = reversed.flag(coder.isWriting() && runsBackwards(corners));
        int outline = coder.index(hull, vertices + 1);
        for (int vertex = 0; vertex < outline; vertex++) {
            int next = backwards ? (vertex == 0 ? outline : vertex) - 1 : vertex + 1 == outline ? 0 : vertex + 1;
            leaving.add(vertex, next);
            arriving.add(next, vertex);
        }
        Arrays.fill(candidates, 0);
        for (int at = 0; at < corners.length; at += 3) {
            int a = corner(0, corners[at], FIRST_OPEN, 0, candidates[0], vertices);
            int open = leaving.list(a, candidates, FIRST_OPEN);
            int b = corner(1, corners[at + 1], open, open - FIRST_OPEN, a, vertices);
            int middle = leaving.list(b, candidates, FIRST_OPEN);
            int c = third(corners[at + 2], middle, arriving.list(a, candidates, middle), b, vertices);
            use(a, b, leaving, arriving);
            use(b, c, leaving, arriving);
            use(c, a, leaving, arriving);
            corners[at] = candidates[0] = a;
            corners[at + 1] = candidates[1] = b;
            corners[at + 2] = candidates[2] = c;
        }
        return Ints.of(corners);
    }

    /** A corner that closes two open edges at once is almost certain, so it is the only candidate. */
    private int third(int given, int middle, int end, int second, int vertices) {
        for (int i = FIRST_OPEN; i < middle; i++) {
            for (int j = middle; j < end; j++) {
                if (candidates[i] == candidates[j]) {
                    candidates[FIRST_OPEN] = candidates[i];
                    return corner(2, given, FIRST_OPEN + 1, 2 * MOST_OPEN + 1, second, vertices);
                }
            }
        }
        return corner(2, given, end, end - FIRST_OPEN, second, vertices);
    }

    private int corner(int corner, int given, int symbols, int context, int neighbour, int vertices) {
        SymbolContext field = choices.at(3 * context + corner);
        int choice = coder.index(field.symbol(coder.isWriting() ? choose(given, symbols) : 0), symbols);
        return coder.index(choice == OTHER ? others.at(corner).near(given, neighbour) : candidates[choice], vertices);
    }

    private int choose(int vertex, int symbols) {
        for (int symbol = FIRST_OPEN; symbol < symbols; symbol++) {
            if (candidates[symbol] == vertex) {
                return symbol;
            }
        }
        for (int symbol = 0; symbol < OTHER; symbol++) {
            if (candidates[symbol] == vertex) {
                return symbol;
            }
        }
        return OTHER;
    }

    private static void use(int from, int to, Ends leaving, Ends arriving) {
        arriving.remove(to, from);
        if (!leaving.remove(from, to)) {
            leaving.add(to, from);
            arriving.add(from, to);
        }
    }

    private static boolean runsBackwards(int[] corners) {
        int balance = 0;
        for (int i = 0; i < corners.length; i++) {
            int step = corners[i % 3 == 2 ? i - 2 : i + 1] - corners[i];
            balance += Math.abs(step) == 1 ? step : 0;
        }
        return balance < 0;
    }
}
