package dev.kiln.laya.label;

import java.util.ArrayList;
import java.util.List;

/** A label's text, broken into lines at one font size. Lengths are in units. */
record TextBlock(List<LabelFont> fonts, int size, double gap, List<Line> lines) {
    record Line(String text, double width) {}

    /**
     * Breaks the text where it is wider than {@code room}, if the style wraps. A style that shrinks gets the largest
     * size that fits.
     *
     * @param fonts each character takes the first that has it, and one must
     * @param room with {@code headroom}, NaN if the label has no size that way
     */
    static TextBlock of(LabelStyle style, List<LabelFont> fonts, double room, double headroom) {
        TextBlock block = broken(style, fonts, style.size(), room);
        if (style.overflow().equals("ellipsis")) {
            block.lines.replaceAll(line -> line.width > room ? block.shortened(line, room) : line);
        }
        if (!style.overflow().equals("shrink") || block.fits(room, headroom)) {
            return block;
        }
        int fitting = 1;
        for (int tooLarge = style.size(); tooLarge - fitting > 1; ) {
            int size = (fitting + tooLarge) / 2;
            if (broken(style, fonts, size, room).fits(room, headroom)) {
                fitting = size;
            } else {
                tooLarge = size;
            }
        }
        return broken(style, fonts, fitting, room);
    }

    private Line shortened(Line line, double room) {
        StringBuilder kept = new StringBuilder();
        double width = line("...").width;
        for (int character : line.text.codePoints().toArray()) {
            width += advance(character);
            if (width > room) {
                break;
            }
            kept.appendCodePoint(character);
        }
        return line(kept + "...");
    }

    private boolean fits(double room, double headroom) {
        return !(width() > room) && !(lines.size() > 1 && height() > headroom);
    }

    private static TextBlock broken(LabelStyle style, List<LabelFont> fonts, int size, double room) {
        TextBlock block = new TextBlock(fonts, size, style.gap() * size / style.size(), new ArrayList<>());
        for (String paragraph : style.text().split("\r\n|[\r\n]", -1)) {
            block.add(
                    paragraph
                            .replace('\t', ' ')
                            .codePoints()
                            .filter(TextBlock::isDrawn)
                            .toArray(),
                    style.wraps() ? room : Double.NaN);
        }
        return block;
    }

    /** Controls and invisible marks need no letter. */
    static boolean isDrawn(int character) {
        return !Character.isISOControl(character) && Character.getType(character) != Character.FORMAT;
    }

    private void add(int[] characters, double room) {
        int start = 0;
        double width = 0;
        for (int at = 0; at < characters.length; at++) {
            double advance = advance(characters[at]);
            if (width + advance > room && at > start && characters[at] != ' ') {
                int end = at;
                while (end > start && isInWord(characters[end]) && isInWord(characters[end - 1])) {
                    end--;
                }
                end = end > start ? end : at;
                lines.add(line(new String(characters, start, end - start).stripTrailing()));
                start = end;
                width = line(new String(characters, start, at - start)).width;
            }
            width += advance;
        }
        lines.add(line(new String(characters, start, characters.length - start)));
    }

    /** Chinese, Japanese and Korean text may break anywhere. */
    private static boolean isInWord(int character) {
        return character > ' ' && character < 0x2e80;
    }

    private Line line(String text) {
        return new Line(text, text.codePoints().mapToDouble(this::advance).reduce(0, Double::sum));
    }

    private LabelFont fontOf(int character) {
        return fonts.stream().filter(font -> font.has(character)).findFirst().orElseThrow();
    }

    private double advance(int character) {
        return fontOf(character).advance(character, size);
    }

    double width() {
        return lines.stream().mapToDouble(Line::width).max().orElse(0);
    }

    double height() {
        return lines.size() * (fonts.get(0).lineHeight(size) + gap) - gap;
    }

    /** With the block's top left corner at (left, top). See {@link LabelStyle#across}. */
    void draw(double left, double top, double across, GlyphCanvas canvas) {
        double width = width();
        double y = top;
        for (Line line : lines) {
            double x = left + across * (width - line.width);
            for (int character : line.text.codePoints().toArray()) {
                fontOf(character).draw(character, size, x, y, canvas);
                x += advance(character);
            }
            y += fonts.get(0).lineHeight(size) + gap;
        }
    }
}
