package dev.kiln.packer.descriptor;

import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.io.Decimals;
import dev.kiln.output.Outputs;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Collectors;

/** A style sheet for {@code class="sprite sprite-NAME"}. Padding stands in for what was trimmed. */
final class CssSheet {
    private static final String SHARED_RULE = ".sprite{display:inline-block;box-sizing:content-box;"
            + "background-repeat:no-repeat;background-origin:content-box;background-clip:content-box}\n";

    private CssSheet() {}

    static void write(Descriptor descriptor, Outputs outputs, Diagnostics diagnostics) {
        descriptor.requireDistinct(CssSheet::className, diagnostics);
        StringBuilder css = new StringBuilder("@charset \"UTF-8\";\n").append(SHARED_RULE);
        for (Region region : descriptor.atlas.regions()) {
            Page page = descriptor.atlas.pages().get(region.page());
            String url = URLEncoder.encode(page.file(), StandardCharsets.UTF_8)
                    .replace("+", "%20")
                    .replace("%40", "@");
            css.append('.').append(escaped(className(region.name()))).append('{');
            css.append("background-image:url(\"").append(url).append("\")");
            lengths(css, "background-position", page, -region.x(), -region.y());
            if (page.scale() != 1) {
                lengths(css, "background-size", page, page.width(), page.height());
            }
            lengths(css, "width", page, region.width());
            lengths(css, "height", page, region.height());
            if (region.isTrimmed()) {
                Region.Trim trim = region.trim();
                lengths(css, "padding", page, trim.top(), region.trimmedRight(), region.trimmedBottom(), trim.left());
            }
            css.append(page.sampling().magnify() == Page.Filter.NEAREST ? ";image-rendering:pixelated}\n" : "}\n");
        }
        outputs.write(descriptor.file(0), css.toString());
    }

    private static void lengths(StringBuilder css, String property, Page page, int... pixels) {
        css.append(';').append(property).append(':');
        css.append(Arrays.stream(pixels)
                .mapToObj(length -> Decimals.format(length / (double) page.scale(), 3) + "px")
                .collect(Collectors.joining(" ")));
    }

    /** White space separates classes in HTML, so it is the one thing that no escape can keep. */
    private static String className(String name) {
        return "sprite-" + name.replaceAll("\\s", "-");
    }

    private static String escaped(String name) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char character = name.charAt(i);
            if (Character.isISOControl(character)) {
                escaped.append('\\').append(Integer.toHexString(character)).append(' ');
            } else if (character > '~'
                    || character == '-'
                    || character == '_'
                    || Character.isLetterOrDigit(character)) {
                escaped.append(character);
            } else {
                escaped.append('\\').append(character);
            }
        }
        return escaped.toString();
    }
}
