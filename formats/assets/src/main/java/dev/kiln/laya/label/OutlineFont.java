package dev.kiln.laya.label;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.io.Source;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.GlyphData;
import org.apache.fontbox.ttf.OS2WindowsMetricsTable;
import org.apache.fontbox.ttf.OTFParser;
import org.apache.fontbox.ttf.OpenTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;

/** A TrueType or OpenType font. Java's own font classes are avoided, since they fail without the system's fonts. */
final class OutlineFont implements LabelFont {
    /** FontBox would print its remarks on odd fonts. A logger that nothing holds forgets its level. */
    private static final Logger FONTBOX_LOG = Logger.getLogger("org.apache.fontbox");

    private static final double ITALIC_SLANT = 0.25;

    static {
        FONTBOX_LOG.setLevel(Level.OFF);
    }

    /** In the font's own units, with y up from the baseline. */
    private record Glyph(Path2D outline, int advance) {}

    /** Empty if it names none. */
    final String family;

    private final OpenTypeFont font;
    private final CmapLookup characters;
    private final int unitsPerEm;
    /** How far down the font's size the baseline lies. */
    private final double baseline;

    private final boolean bold;
    private final Map<Integer, Optional<Glyph>> glyphs = new HashMap<>();

    /** Throws {@link AssetException}. */
    OutlineFont(Source source) {
        byte[] plain = FontContainer.unpack(source);
        try {
            font = new OTFParser(true).parse(new RandomAccessReadBuffer(plain));
            characters = Objects.requireNonNull(font.getUnicodeCmapLookup(false));
            unitsPerEm = Math.max(16, font.getUnitsPerEm());
            baseline = baselineOf(font);
            bold = (font.getHeader().getMacStyle() & 1) != 0;
            family = font.getNaming() == null
                    ? ""
                    : Objects.requireNonNullElse(font.getNaming().getFontFamily(), "");
        } catch (IOException | RuntimeException e) {
            // FontBox meets damage with exceptions of every kind.
            throw FontContainer.damaged(source);
        }
    }

    /** As browsers place it: by the typographic ascent and descent, where the font has them. */
    private static double baselineOf(OpenTypeFont font) throws IOException {
        OS2WindowsMetricsTable metrics = font.getOS2Windows();
        boolean typographic = metrics != null && metrics.getTypoAscender() > 0;
        double ascent = typographic
                ? metrics.getTypoAscender()
                : Math.max(1, font.getHorizontalHeader().getAscender());
        double descent = typographic
                ? metrics.getTypoDescender()
                : font.getHorizontalHeader().getDescender();
        return ascent / (ascent + Math.abs(descent));
    }

    private synchronized Optional<Glyph> glyph(int character) {
        return glyphs.computeIfAbsent(character, this::read);
    }

    private Optional<Glyph> read(int character) {
        try {
            int id = characters.getGlyphId(character);
            return id == 0 ? Optional.empty() : Optional.of(new Glyph(outlineOf(id), font.getAdvanceWidth(id)));
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // A damaged letter, or one that is made of itself, counts as missing.
            return Optional.empty();
        }
    }

    private Path2D outlineOf(int id) throws IOException {
        if (font.isPostScript()) {
            return font.getCFF().getFont().getType2CharString(id).getPath();
        }
        GlyphData data = font.getGlyph().getGlyph(id);
        return data == null ? new Path2D.Float() : data.getPath();
    }

    @Override
    public boolean has(int character) {
        return glyph(character).isPresent();
    }

    @Override
    public double advance(int character, int size) {
        return (double) glyph(character).orElseThrow().advance() * size / unitsPerEm;
    }

    @Override
    public double lineHeight(int size) {
        return size;
    }

    @Override
    public void draw(int character, int size, double x, double top, GlyphCanvas canvas) {
        double scale = (double) size / unitsPerEm;
        double slant = canvas.ink.italic() ? ITALIC_SLANT * scale : 0;
        AffineTransform placed = new AffineTransform(scale, 0, slant, -scale, x, top + baseline * size);
        double thickening = canvas.ink.bold() && !bold ? size / 50.0 : 0;
        canvas.addOutline(glyph(character).orElseThrow().outline(), placed, thickening);
    }
}
