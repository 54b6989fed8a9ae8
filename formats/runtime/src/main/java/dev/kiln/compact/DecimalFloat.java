package dev.kiln.compact;

import dev.kiln.rig.Color;
import dev.kiln.rig.Floats;

/** A single float, stored with its own number of decimals. */
final class DecimalFloat extends Codec {
    private static final int USUAL = 0;
    private static final int PREDICTED = 1;
    private static final int BYTE = 2;
    private static final int PLAIN = 3;
    private static final int DECIMALS = 4;

    private final float usual;
    private final SymbolContext form = coder.field();
    private final SymbolContexts digits = new SymbolContexts(coder, FloatGrid.MOST_DECIMALS + 1);
    private float previous;

    /** A field in which {@code usual} costs least. */
    DecimalFloat(Coder coder, float usual) {
        super(coder);
        this.usual = usual;
    }

    /** Predicted to equal the one before. */
    float code(float value) {
        return code(value, previous);
    }

    float code(float value, float predicted) {
        int chosen = coder.index(
                form.symbol(coder.isWriting() ? formOf(value, predicted) : 0), DECIMALS + FloatGrid.MOST_DECIMALS + 1);
        previous = switch (chosen) {
            case USUAL -> usual;
            case PREDICTED -> predicted;
            case BYTE -> coder.shortBits(Byte.SIZE, Color.toByte(value)) / 255f;
            case PLAIN -> Float.intBitsToFloat(coder.bits(Integer.SIZE, Float.floatToRawIntBits(value)));
            default ->
                digits.at(chosen - DECIMALS)
                        .real(FloatGrid.decimals(chosen - DECIMALS), value, usual, SymbolContext.NEUTRAL);
        };
        return previous;
    }

    /** Any number of them, each predicted to equal the one before. */
    Floats codeAll(SymbolContext count, Floats given) {
        float[] values = coder.array(given, count.natural(given.size()));
        for (int i = 0; i < values.length; i++) {
            values[i] = code(values[i]);
        }
        return Floats.of(values);
    }

    private int formOf(float value, float predicted) {
        if (same(value, usual)) {
            return USUAL;
        }
        if (same(value, predicted)) {
            return PREDICTED;
        }
        for (int places = 0; places <= FloatGrid.MOST_DECIMALS; places++) {
            if (places == 3 && same(value, Color.toByte(value) / 255f)) {
                return BYTE;
            }
            if (FloatGrid.decimals(places).holds(value)) {
                return DECIMALS + places;
            }
        }
        return PLAIN;
    }

    private static boolean same(float one, float other) {
        return Float.floatToRawIntBits(one) == Float.floatToRawIntBits(other);
    }
}
