package dev.kiln.atlas;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.json.Json;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The numbers that place a frame, in the formats whose engines take fractions and never check them. */
final class FrameNumbers {
    /** Keeps sums of coordinates far from overflowing. */
    static final int LARGEST = 1 << 24;

    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?");

    private FrameNumbers() {}

    /** Throws {@link AssetException}. */
    static double parse(String key, String text, Location where) {
        double value = DECIMAL.matcher(text.strip()).matches() ? Double.parseDouble(text) : Double.POSITIVE_INFINITY;
        if (Math.abs(value) > LARGEST) {
            String problem = "\"" + key + "\" has \"" + text + "\" in place of a number up to " + LARGEST;
            throw new AssetException(Rule.MALFORMED_FILE, where, problem, "");
        }
        return value;
    }

    /** A member that may be written as a string; 0 if it is absent. Throws {@link AssetException}. */
    static double of(Json entry, String key) {
        Json value = entry.get(key);
        return parse(key, value.isString() ? value.asString() : Double.toString(value.asDouble(0)), value.location());
    }

    static int whole(double value) {
        return (int) Math.floor(value);
    }

    /** Throws {@link AssetException}. */
    static int length(double value, Location where) {
        if (value < 0) {
            throw new AssetException(Rule.MALFORMED_FILE, where, "the frame's size is below 0", "");
        }
        return whole(value);
    }

    /**
     * Exporters round trimmed pixels out of their untrimmed size, and engines draw them all the same, so that size
     * grows to hold them. A size of 0 is one that was not given.
     */
    static Region.Trim holding(int width, int height, Region.Trim given) {
        if (given.sourceWidth() == width && given.sourceHeight() == height) {
            return given;
        }
        int left = Math.max(0, given.left());
        int top = Math.max(0, given.top());
        return new Region.Trim(
                left,
                top,
                Math.max(left + width, given.sourceWidth() + left - given.left()),
                Math.max(top + height, given.sourceHeight() + top - given.top()));
    }

    /** In pixels from the top left of the untrimmed size as it was given. */
    record Point(double x, double y) {}

    /** A region of the only page, turned clockwise if it is {@code rotated}. Its box is x, y, width and height. */
    static Region region(String name, int[] box, boolean rotated, Region.Trim given, @Nullable Point point) {
        Region.Trim trim = holding(box[2], box[3], given);
        Region.Pivot pivot = null;
        if (point != null) {
            double x = (point.x + trim.left() - given.left()) / Math.max(1, trim.sourceWidth());
            double y = (point.y + trim.top() - given.top()) / Math.max(1, trim.sourceHeight());
            pivot = new Region.Pivot((float) x, (float) y);
        }
        return new Region(name, 0, box[0], box[1], box[2], box[3], rotated ? 270 : 0, trim, -1, null, pivot);
    }
}
