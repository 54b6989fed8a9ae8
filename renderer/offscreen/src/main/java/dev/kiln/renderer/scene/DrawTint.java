package dev.kiln.renderer.scene;

import dev.kiln.Internal;

/**
 * The two colours of a draw, with straight alpha. A premultiplied texel T becomes
 * alpha · (T.rgb · light + (T.a - T.rgb) · dark).
 */
@Internal
public record DrawTint(
        float red, float green, float blue, float alpha, float darkRed, float darkGreen, float darkBlue) {
    /** Whether it leaves texels as they are. */
    public boolean isPlain() {
        return red == 1 && green == 1 && blue == 1 && alpha == 1 && !hasDark();
    }

    public boolean hasDark() {
        return darkRed + darkGreen + darkBlue > 0;
    }
}
