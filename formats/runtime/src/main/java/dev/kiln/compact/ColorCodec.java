package dev.kiln.compact;

import dev.kiln.rig.Color;

/** A field that holds a colour. */
final class ColorCodec extends Codec {
    private final SymbolContext isWhite = coder.field();
    private final BackReferences<Color> repeats = new BackReferences<>(coder);
    private final DecimalFloat channel = new DecimalFloat(coder, 1);

    ColorCodec(Coder coder) {
        super(coder);
    }

    Color code(Color color) {
        return isWhite.flag(color.equals(Color.WHITE)) ? Color.WHITE : repeats.code(color, this::channels);
    }

    private Color channels(Color color) {
        return new Color(
                channel.code(color.red()),
                channel.code(color.green()),
                channel.code(color.blue()),
                channel.code(color.alpha()));
    }
}
