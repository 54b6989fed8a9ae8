package dev.kiln.compact;

/**
 * Codes a float from up to eight predictions. Most take one symbol, which names a direct prediction or the size of the
 * difference from the first. The rest escape to a longer form that can start from any prediction.
 */
final class PredictedFloat extends Codec {
    static final int MOST = 8;

    /** The kinds that {@link #lastKind} tells apart: each direct prediction, a difference and an escape. */
    static final int KINDS = MOST + 2;

    private static final int DIFFERENCE = MOST;

    private static final int ESCAPE = FrequencyTable.SYMBOLS - 1;

    /** How far above the expected magnitude one symbol reaches. */
    private static final int HEADROOM = 3;

    /** In bits: about what an escape costs, counting the frequency table that it needs. */
    private static final int ESCAPE_COST = 8;

    /** The caller sets these before each value. */
    final double[] predictions;

    private final int directCount;
    private final SymbolContexts choices;
    private final SymbolContexts escapes;
    private int kind;
    private int magnitude;

    /** With {@code count} predictions, the first {@code directCount} of which have a symbol of their own. */
    PredictedFloat(Coder coder, int count, int directCount, int contexts) {
        super(coder);
        this.predictions = new double[count];
        this.directCount = directCount;
        this.choices = new SymbolContexts(coder, contexts);
        this.escapes = new SymbolContexts(coder, count + 1);
    }

    /** Codes one value. {@code expected} is the likely magnitude of its difference from the first prediction. */
    float code(FloatGrid grid, float value, int context, int expected) {
        int lowest = Math.max(1, Math.min(expected + HEADROOM, SymbolContext.LITERAL - 1) - (ESCAPE - 1 - directCount));
        int symbol = choices.at(context).symbol(coder.isWriting() ? choose(grid, value, lowest) : 0);
        if (symbol == ESCAPE) {
            return escape(grid, value, expected);
        }
        // A branch here would often be mispredicted, so a mask is used.
        int isDirect = symbol - directCount >> 31;
        kind = symbol & isDirect | DIFFERENCE & ~isDirect;
        magnitude = lowest + symbol - directCount & ~isDirect;
        int base = grid.steps(predictions[symbol & isDirect]);
        return grid.value(base + coder.difference(magnitude, coder.isWriting() ? grid.steps(value) - base : 0));
    }

    int lastKind() {
        return kind;
    }

    /** The magnitude of the latest value's difference; 0 if it was a prediction. */
    int lastMagnitude() {
        return magnitude;
    }

    private float escape(FloatGrid grid, float value, int expected) {
        kind = KINDS - 1;
        magnitude = 0;
        int choice = escapes.at(predictions.length).symbol(coder.isWriting() ? chooseEscape(grid, value) : 0);
        int index = coder.index(choice % MOST, predictions.length);
        if (choice < MOST) {
            return (float) predictions[index];
        }
        SymbolContext field = escapes.at(index);
        float result = field.real(grid, value, predictions[index], expected);
        magnitude = field.lastMagnitude();
        return result;
    }

    private int choose(FloatGrid grid, float value, int lowest) {
        if (!grid.holds(value)) {
            return ESCAPE;
        }
        for (int i = 0; i < directCount; i++) {
            if (grid.steps(predictions[i]) == grid.steps(value)) {
                return i;
            }
        }
        int size = grid.magnitude(predictions[0], value);
        int symbol = directCount + size - lowest;
        int otherwise = grid.magnitude(predictions[chooseEscape(grid, value) % MOST], value) + ESCAPE_COST;
        return size < lowest || symbol >= ESCAPE || size > otherwise ? ESCAPE : symbol;
    }

    private int chooseEscape(FloatGrid grid, float value) {
        int best = 0;
        for (int i = 0; i < predictions.length; i++) {
            if (Float.floatToRawIntBits((float) predictions[i]) == Float.floatToRawIntBits(value)) {
                return i;
            }
            best = grid.magnitude(predictions[i], value) < grid.magnitude(predictions[best], value) ? i : best;
        }
        return MOST + best;
    }
}
