package dev.kiln.renderer.movie;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import java.util.List;
import java.util.Locale;

/** Frames in a near-square grid, each above a strip that gives its time. Threads may fill different cells at once. */
@Internal
public final class ContactSheet {
    private static final int STRIP_COLOR = 0x20242cff;
    private static final int TEXT_COLOR = 0xf0f0f0ff;
    private static final int GLYPH_WIDTH = 5;
    private static final int GLYPH_HEIGHT = 7;
    private static final String CHARACTERS = "0123456789.s";

    /** A bitmap font, since a slim container has no fonts: one column of this for each of the characters. */
    private static final List<String> GLYPHS = """
            .###. ..#.. .###. ####. ...#. ##### .###. ##### .###. .###. ..... .....
            #...# .##.. #...# ....# ..##. #.... #.... ....# #...# #...# ..... .....
            #...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# ..... .####
            #...# ..#.. ..##. .###. #..#. ....# ####. ..#.. .###. .#### ..... #....
            #...# ..#.. .#... ....# ##### ....# #...# ..#.. #...# ....# ..... .###.
            #...# ..#.. #.... ....# ...#. #...# #...# ..#.. #...# ....# .##.. ....#
            .###. .###. ##### ####. ...#. .###. .###. ..#.. .###. .###. .##.. ####.
            """.lines().toList();

    private final int cellWidth;
    private final int cellHeight;
    private final int columns;
    private final int textScale;
    private final int stripHeight;
    private final Pixels picture;

    /** Throws an {@link AssetException} that blames {@code source} if the sheet would be too large. */
    public ContactSheet(int frameCount, int cellWidth, int cellHeight, Location source) {
        this.cellWidth = cellWidth;
        this.cellHeight = cellHeight;
        this.columns = (int) Math.ceil(Math.sqrt(frameCount));
        this.textScale = cellWidth < 128 ? 1 : 2;
        this.stripHeight = (GLYPH_HEIGHT + 4) * textScale;
        long width = (long) columns * cellWidth;
        long height = (frameCount + columns - 1L) / columns * (cellHeight + stripHeight);
        Images.checkSize(width, height, source);
        this.picture = new Pixels((int) width, (int) height, AlphaMode.STRAIGHT);
    }

    public void put(int frame, Pixels cell, double seconds) {
        int left = frame % columns * cellWidth;
        int top = frame / columns * (cellHeight + stripHeight);
        picture.paste(cell, 0, 0, cellWidth, cellHeight, left, top);
        String label = String.format(Locale.ROOT, "%.3fs", seconds);
        int indent = Math.max(0, (cellWidth - label.length() * (GLYPH_WIDTH + 1) * textScale) / 2);
        for (int y = 0; y < stripHeight; y++) {
            for (int x = 0; x < cellWidth; x++) {
                boolean ink = isInk(label, Math.floorDiv(x - indent, textScale), y / textScale - 2);
                picture.set(left + x, top + cellHeight + y, ink ? TEXT_COLOR : STRIP_COLOR);
            }
        }
    }

    private static boolean isInk(String label, int x, int y) {
        int advance = GLYPH_WIDTH + 1;
        if (x < 0 || y < 0 || y >= GLYPH_HEIGHT || x >= label.length() * advance || x % advance == GLYPH_WIDTH) {
            return false;
        }
        int glyph = CHARACTERS.indexOf(label.charAt(x / advance));
        return glyph >= 0 && GLYPHS.get(y).charAt(glyph * advance + x % advance) == '#';
    }

    public Pixels picture() {
        return picture;
    }
}
