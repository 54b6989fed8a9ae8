package dev.kiln.compact;

/** Codes a float as one of up to eight guesses, or as a difference from one of them. */
final class Guesses {
    static final int MOST = 8;

    /** In bits: about what it costs to name a guess other than the first. */
    private static final int SWITCHING_COST = 3;

    /** The caller sets these before each value. */
    final double[] guess = new double[MOST];

    private final Coder coder;
    private final Fields choices;
    private final Fields differences;
    private int choice;
    private int magnitude = Field.NEUTRAL;

    Guesses(Coder coder, int contexts) {
        this.coder = coder;
        this.choices = new Fields(coder, contexts);
        this.differences = new Fields(coder, MOST);
    }

    /**
     * Codes one value.
     *
     * @param count how many of {@link #guess} are set
     * @param expected the likely magnitude of a difference
     */
    float code(Grid grid, float value, int count, int context, int expected) {
        choice = choices.at(context).symbol(coder.isWriting() ? choose(grid, value, count) : 0);
        int index = coder.index(choice % MOST, count);
        if (choice < MOST) {
            return (float) guess[index];
        }
        Field field = differences.at(index);
        float result = field.real(grid, value, guess[index], expected);
        magnitude = field.lastMagnitude();
        return result;
    }

    /** The latest choice: a guess's index if it was exact, else that plus 8. */
    int lastChoice() {
        return choice;
    }

    /** The magnitude of the latest difference. */
    int lastMagnitude() {
        return magnitude;
    }

    private int choose(Grid grid, float value, int count) {
        int best = 0;
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            if (Float.floatToRawIntBits((float) guess[i]) == Float.floatToRawIntBits(value)) {
                return i;
            }
            int magnitude = grid.magnitude(guess[i], value);
            int cost = magnitude == 0 ? 0 : magnitude + (i == 0 ? 0 : SWITCHING_COST);
            if (cost < least) {
                best = i;
                least = cost;
            }
        }
        return MOST + best;
    }
}
