package dev.kiln.atlas;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.image.Images;
import dev.kiln.io.Source;
import dev.kiln.text.TextEncoding;
import java.util.List;
import java.util.regex.Pattern;

/** The text atlas of Spine and libGDX. */
@Internal
public final class SpineAtlas {
    /** New readers take both; old ones go by the position of lines, and take only the old. */
    public enum Dialect {
        /** Spine up to 3.8, and libGDX before 1.9.13. It cannot say whether a page is premultiplied. */
        OLD,
        NEW
    }

    private static final Pattern PAGE_FIELD = Pattern.compile("(?m)^\\s*(size|format|filter|repeat|pma)\\s*:");

    private SpineAtlas() {}

    /** Whether a file starts as such an atlas does: an image's name on a line of its own, and then a page field. */
    public static boolean recognizes(Source head) {
        List<String> lines = TextEncoding.decodeHead(head)
                .lines()
                .map(String::strip)
                .dropWhile(line -> !Images.hasImageExtension(line) && (line.length() < 4 || line.contains(":")))
                .limit(2)
                .toList();
        return lines.size() == 2
                && Images.hasImageExtension(lines.get(0))
                && PAGE_FIELD.matcher(lines.get(1)).lookingAt();
    }

    /** The oldest dialect whose readers understand the file's fields. Throws {@link AssetException}. */
    public static Dialect dialectOf(Source source) {
        SpineAtlasReader reader = new SpineAtlasReader(source, new Diagnostics(), new Places(source.file()));
        reader.read();
        return reader.dialect();
    }

    /** Whether the format, which has no quoting, can hold a region or page of this name. */
    public static boolean canName(String name) {
        return !name.isEmpty()
                && name.equals(name.strip())
                && name.chars().noneMatch(character -> character == ':' || character < ' ');
    }

    /** The atlas as text. Its names must pass {@link #canName}. Frame lists have no place in it. */
    public static String write(Atlas atlas, Dialect dialect) {
        return new SpineAtlasWriter(dialect).write(atlas);
    }

    static String filterName(Page.Filter filter) {
        return switch (filter) {
            case NEAREST -> "Nearest";
            case LINEAR -> "Linear";
            case MIPMAP_NEAREST_NEAREST -> "MipMapNearestNearest";
            case MIPMAP_LINEAR_NEAREST -> "MipMapLinearNearest";
            case MIPMAP_NEAREST_LINEAR -> "MipMapNearestLinear";
            case MIPMAP_LINEAR_LINEAR -> "MipMapLinearLinear";
        };
    }
}
