package dev.kiln.compact;

/** The base of the codecs. It is built first, so their field initialisers can use the coder. */
abstract class Codec {
    final Coder coder;

    Codec(Coder coder) {
        this.coder = coder;
    }
}
