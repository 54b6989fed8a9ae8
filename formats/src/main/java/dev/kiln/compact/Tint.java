package dev.kiln.compact;

import dev.kiln.rig.Color;

/** One place in the format that holds a colour. */
final class Tint {
    private final Field isWhite;
    private final Repeats<Color> repeats;
    private final Scalar channel;

    Tint(Coder coder) {
        this.isWhite = coder.field();
        this.repeats = new Repeats<>(coder);
        this.channel = new Scalar(coder, 1);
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
