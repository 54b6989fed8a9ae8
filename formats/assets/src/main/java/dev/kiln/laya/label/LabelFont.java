package dev.kiln.laya.label;

/** The letters of one font file. Characters are code points. Safe to share between threads. */
interface LabelFont {
    boolean has(int character);

    /** In units, at a font size in units. */
    double advance(int character, int size);

    double lineHeight(int size);

    /** Draws a letter whose cell has its top left corner at (x, top). */
    void draw(int character, int size, double x, double top, GlyphCanvas canvas);
}
