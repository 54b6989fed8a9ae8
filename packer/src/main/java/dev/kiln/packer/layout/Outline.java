package dev.kiln.packer.layout;

import dev.kiln.Internal;

/** The pixels that a box needs to itself, with their padding, both upright and turned. */
@Internal
public final class Outline {
    final RowRuns upright;
    final RowRuns turned;
    final long area;

    public Outline(TexelMask needed, int padding) {
        TexelMask padded = needed.padded(padding);
        area = padded.area();
        upright = new RowRuns(padded);
        turned = new RowRuns(needed.turned().padded(padding));
    }
}
