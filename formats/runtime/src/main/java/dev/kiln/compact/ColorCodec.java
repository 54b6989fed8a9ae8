package dev.kiln.compact;

import dev.kiln.rig.Color;

/** One place in the format that holds a colour. */
final class ColorCodec {
    private final SymbolContext isWhite;
    private final BackReferences<Color> repeats;
    private final DecimalFloat channel;

    ColorCodec(Coder coder) {
        this.isWhite = coder.field();
        this.repeats = new BackReferences<>(coder);
        this.channel = new DecimalFloat(coder, 1);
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
