package dev.kiln.laya.label;

import dev.kiln.atlas.XmlElement;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.files.Inputs;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Pixels;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.laya.node.LooseValues;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A BMFont file in XML, with its letters on one image. They keep their own colours and take no stroke. */
final class BitmapFont implements LabelFont {
    private record Letter(int x, int y, int width, int height, int left, int top, int advance) {}

    private final Map<Integer, Letter> letters = new HashMap<>();
    private final Pixels page;
    /** The font size that the letters have; 0 if they ignore a label's. */
    private final int naturalSize;

    private final int lineHeight;

    /** Throws {@link AssetException}. */
    BitmapFont(Source source, Inputs inputs) {
        XmlElement root = XmlElement.parse(source);
        // The engine goes by the font's own name; a font that the game parses itself may have another.
        Path folder = FileNames.folder(source.file());
        Path image = inputs.locate(folder.resolve(FileNames.baseName(inputs.beforeRelease(source.file())) + ".png"));
        for (XmlElement stated : within(root, "pages")
                .flatMap(pages -> within(pages, "page"))
                .limit(1)
                .toList()) {
            if (!inputs.isFile(image)) {
                image = inputs.locate(
                        FileNames.resolve(folder, stated.attributes().getOrDefault("file", ""), stated.where()));
            }
        }
        page = ImageSource.onDisk(image, inputs).decode();
        within(root, "chars").flatMap(all -> within(all, "char")).forEach(this::add);
        XmlElement info = within(root, "info").findFirst().orElse(root);
        int size = Math.abs(number(info, "size"));
        naturalSize = "true".equals(info.attributes().get("autoScaleSize")) ? size : 0;
        lineHeight = number(info, "lineHeight") > 0 ? number(info, "lineHeight") : size;
    }

    private static Stream<XmlElement> within(XmlElement parent, String tag) {
        return parent.children().stream().filter(child -> child.tag().equals(tag));
    }

    private static int number(XmlElement element, String name) {
        return (int) LooseValues.number(element.attributes().getOrDefault(name, ""));
    }

    private void add(XmlElement letter) {
        int x = Math.max(0, Math.min(page.width(), number(letter, "x")));
        int y = Math.max(0, Math.min(page.height(), number(letter, "y")));
        int width = Math.min(page.width() - x, number(letter, "width"));
        int height = Math.min(page.height() - y, number(letter, "height"));
        letters.put(
                number(letter, "id"),
                new Letter(
                        x,
                        y,
                        width,
                        height,
                        number(letter, "xoffset"),
                        number(letter, "yoffset"),
                        number(letter, "xadvance")));
    }

    private double scaleAt(int size) {
        return naturalSize > 0 ? (double) size / naturalSize : 1;
    }

    /** The engine passes over a character that a bitmap font lacks, so no other font stands in. */
    @Override
    public boolean has(int character) {
        return true;
    }

    @Override
    public double advance(int character, int size) {
        Letter letter = letters.get(character);
        return letter != null ? letter.advance * scaleAt(size) : character == ' ' ? lineHeight(size) / 2 : 0;
    }

    @Override
    public double lineHeight(int size) {
        return lineHeight * scaleAt(size);
    }

    @Override
    public void draw(int character, int size, double x, double top, GlyphCanvas canvas) {
        Letter letter = letters.get(character);
        if (letter != null && letter.width > 0 && letter.height > 0) {
            double scale = scaleAt(size);
            Pixels picture = page.crop(letter.x, letter.y, letter.width, letter.height);
            canvas.addPicture(picture, x + letter.left * scale, top + letter.top * scale, scale);
        }
    }
}
