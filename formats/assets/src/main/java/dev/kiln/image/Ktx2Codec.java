package dev.kiln.image;

import dev.kiln.diagnostic.Words;

/** The two codecs of Basis Universal. An engine turns either into the block format that its GPU has. */
public enum Ktx2Codec {
    /** Small files of modest quality. */
    ETC1S,
    /** High quality, in about three times the bytes. */
    UASTC;

    @Override
    public String toString() {
        return Words.id(this);
    }
}
