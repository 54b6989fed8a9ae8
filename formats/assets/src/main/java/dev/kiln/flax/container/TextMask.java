package dev.kiln.flax.container;

import dev.kiln.Internal;

/** The number that the engine XORs into each kind of string. */
@Internal
public enum TextMask {
    PLAIN(0),
    TRACK(172),
    ROOT_NODE(13),
    BLEND_SHAPE(13),
    EVENT_TYPE(17),
    MATERIAL_SLOT(11),
    NODE(71),
    SPRITE(49),
    PARAMETER(97),
    VARIANT_TYPE(77),
    VARIANT_TEXT(-14);

    private final int mask;

    TextMask(int mask) {
        this.mask = mask;
    }

    public int apply(int unit) {
        return unit ^ mask;
    }
}
