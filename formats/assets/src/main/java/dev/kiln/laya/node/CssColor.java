package dev.kiln.laya.node;

import dev.kiln.Internal;
import dev.kiln.rig.Color;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Colours as Laya's files write them. */
@Internal
public final class CssColor {
    public static final int WHITE = 0xffffffff;
    public static final int BLACK = 0x000000ff;

    private static final Pattern FUNCTION = Pattern.compile(
            "rgba?\\((\\d{1,3})(?:\\.\\d*)?,(\\d{1,3})(?:\\.\\d*)?,(\\d{1,3})(?:\\.\\d*)?(?:,(\\d*\\.?\\d+))?\\)");
    private static final Pattern HEX = Pattern.compile("#?([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})");
    private static final Map<String, String> NAMED = Map.of(
            "white", "#fff", "black", "#000", "red", "#f00", "green", "#0f0", "blue", "#00f", "yellow", "#ff0", "gray",
            "#808080", "orange", "#ffa500", "purple", "#800080", "pink", "#ffc0cb");

    private CssColor() {}

    /** As 0xRRGGBBAA; the fallback for what is no colour. */
    public static int parse(@Nullable String written, int fallback) {
        if (written == null || written.length() > 80) {
            return fallback;
        }
        String text = written.replace(" ", "").toLowerCase(Locale.ROOT);
        Matcher hex = HEX.matcher(NAMED.getOrDefault(text, text));
        if (hex.matches()) {
            String digits = hex.group(1).length() == 3 ? hex.group(1).replaceAll("\\w", "$0$0") : hex.group(1);
            return Integer.parseUnsignedInt((digits + "ff").substring(0, 8), 16);
        }
        Matcher call = FUNCTION.matcher(text);
        if (!call.matches()) {
            return fallback;
        }
        int color = 0;
        for (int channel = 1; channel <= 3; channel++) {
            color = color << 8 | Math.min(255, Integer.parseInt(call.group(channel)));
        }
        return color << 8 | Color.toByte(call.group(4) == null ? 1 : Float.parseFloat(call.group(4)));
    }
}
