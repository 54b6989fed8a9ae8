package dev.kiln.text;

import dev.kiln.Internal;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Text from an asset, made safe inside another syntax. */
@Internal
public final class Escapes {
    private Escapes() {}

    /**
     * For XML and HTML, as text or as a quoted attribute. XML 1.0 cannot hold most control characters or half a
     * surrogate pair, even as a reference, so those become U+FFFD.
     */
    public static String markup(String text) {
        StringBuilder markup = new StringBuilder();
        text.codePoints().forEach(point -> {
            switch (point) {
                case '&' -> markup.append("&amp;");
                case '<' -> markup.append("&lt;");
                case '>' -> markup.append("&gt;");
                case '"' -> markup.append("&quot;");
                case '\'', '\n', '\r', '\t' -> markup.append("&#").append(point).append(';');
                default -> markup.appendCodePoint(fitsXml(point) ? point : 0xfffd);
            }
        });
        return markup.toString();
    }

    private static boolean fitsXml(int point) {
        return point >= ' ' && (point < 0xd800 || point > 0xdfff) && point != 0xfffe && point != 0xffff;
    }

    /** Only letters, digits, {@code -_.*} and slashes stay, so no name can be taken for a scheme or a query. */
    public static String urlPath(String path) {
        return URLEncoder.encode(path, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
    }

    /** Any text as one line, which {@link #fromOneLine} gives back. */
    public static String oneLine(String text) {
        return text.replace("%", "%25").replace("\n", "%0A").replace("\r", "%0D");
    }

    public static String fromOneLine(String line) {
        return line.indexOf('%') < 0
                ? line
                : line.replace("%0D", "\r").replace("%0A", "\n").replace("%25", "%");
    }

    /** Text from an asset with its control characters spelt out, so that it can neither break a line nor fake one. */
    public static String printable(String text) {
        StringBuilder plain = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (Character.isISOControl(c)) {
                plain.append(c == '\n' ? "\\n" : "\\x" + HexFormat.of().toHexDigits((byte) c));
            } else {
                plain.append(c);
            }
        }
        return plain.toString();
    }
}
