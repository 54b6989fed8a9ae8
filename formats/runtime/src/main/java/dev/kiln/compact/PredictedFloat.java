package dev.kiln.compact;

/**
 * Codes a float with the help of up to eight guesses. Most take one symbol, which names a favourite guess or the size
 * of the difference from the first. The rest escape to a longer form that can start from any guess.
 */
final class PredictedFloat {
    static final int MOST = 8;

    /** The kinds that {@link #lastKind} tells apart: each favourite, a difference and an escape. */
    static final int KINDS = MOST + 2;

    private static final int DIFFERENCE = MOST;

    private static final int ESCAPE = FrequencyTable.SYMBOLS - 1;

    /** How far above the expected magnitude one symbol reaches. */
    private static final int HEADROOM = 3;

    /** In bits: about what an escape costs, counting the odds that it brings in. */
    private static final int ESCAPE_COST = 8;

    /** The caller sets these before each value. */
    final double[] guess;

    private final Coder coder;
    private final int favourites;
    private final SymbolContexts choices;
    private final SymbolContexts escapes;
    private int kind;
    private int magnitude;

    /** With {@code count} guesses, the first {@code favourites} of which have a symbol of their own. */
    PredictedFloat(Coder coder, int count, int favourites, int contexts) {
        this.coder = coder;
        this.guess = new double[count];
        this.favourites = favourites;
        this.choices = new SymbolContexts(coder, contexts);
        this.escapes = new SymbolContexts(coder, count + 1);
    }

    /** Codes one value. {@code expected} is the likely magnitude of its difference from the first guess. */
    float code(FloatGrid grid, float value, int context, int expected) {
        int lowest = Math.max(1, Math.min(expected + HEADROOM, SymbolContext.LITERAL - 1) - (ESCAPE - 1 - favourites));
        int symbol = choices.at(context).symbol(coder.isWriting() ? choose(grid, value, lowest) : 0);
        if (symbol == ESCAPE) {
            return escape(grid, value, expected);
        }
        // Which it is cannot be foreseen, so a mask serves instead of a branch.
        int isFavourite = symbol - favourites >> 31;
        kind = symbol & isFavourite | DIFFERENCE & ~isFavourite;
        magnitude = lowest + symbol - favourites & ~isFavourite;
        int base = grid.steps(guess[symbol & isFavourite]);
        return grid.value(base + coder.difference(magnitude, coder.isWriting() ? grid.steps(value) - base : 0));
    }

    int lastKind() {
        return kind;
    }

    /** The magnitude of the latest value's difference; 0 if it was a guess. */
    int lastMagnitude() {
        return magnitude;
    }

    private float escape(FloatGrid grid, float value, int expected) {
        kind = KINDS - 1;
        magnitude = 0;
        int choice = escapes.at(guess.length).symbol(coder.isWriting() ? chooseEscape(grid, value) : 0);
        int index = coder.index(choice % MOST, guess.length);
        if (choice < MOST) {
            return (float) guess[index];
        }
        SymbolContext field = escapes.at(index);
        float result = field.real(grid, value, guess[index], expected);
        magnitude = field.lastMagnitude();
        return result;
    }

    private int choose(FloatGrid grid, float value, int lowest) {
        if (!grid.holds(value)) {
            return ESCAPE;
        }
        for (int i = 0; i < favourites; i++) {
            if (grid.steps(guess[i]) == grid.steps(value)) {
                return i;
            }
        }
        int size = grid.magnitude(guess[0], value);
        int symbol = favourites + size - lowest;
        int otherwise = grid.magnitude(guess[chooseEscape(grid, value) % MOST], value) + ESCAPE_COST;
        return size < lowest || symbol >= ESCAPE || size > otherwise ? ESCAPE : symbol;
    }

    private int chooseEscape(FloatGrid grid, float value) {
        int best = 0;
        for (int i = 0; i < guess.length; i++) {
            if (Float.floatToRawIntBits((float) guess[i]) == Float.floatToRawIntBits(value)) {
                return i;
            }
            best = grid.magnitude(guess[i], value) < grid.magnitude(guess[best], value) ? i : best;
        }
        return MOST + best;
    }
}
