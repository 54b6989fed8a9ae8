package dev.kiln.laya.label;

import dev.kiln.Internal;
import dev.kiln.laya.node.CssColor;
import dev.kiln.laya.node.LooseValues;
import dev.kiln.laya.node.NodeProperties;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A label's text and how it is set. Lengths are in units.
 *
 * @param font a family's name or a file's URL; empty for the project's default
 * @param across with {@code down}, where the text lies in its box: 0 at the left or top, 1 at the right or bottom
 * @param gap between one line and the next
 * @param padding top, right, bottom and left
 * @param overflow such as "hidden" or "shrink"
 * @param markup whether the text has tags or is a key of a translation table, so that it does not show as written
 */
@Internal
public record LabelStyle(
        String text,
        String font,
        int size,
        Ink ink,
        double across,
        double down,
        double gap,
        List<Double> padding,
        boolean wraps,
        String overflow,
        boolean markup) {
    /** The properties of labels that hold text. */
    public static final Set<String> TEXTS = Set.of(
            "text",
            "font",
            "color",
            "strokeColor",
            "align",
            "valign",
            "padding",
            "overflow",
            "prompt",
            "promptColor",
            "type",
            "label",
            "labelFont",
            "labelColors",
            "labelStrokeColor",
            "labelAlign",
            "labelVAlign",
            "labelPadding");

    /** And those that hold numbers. */
    public static final Set<String> NUMBERS = Set.of(
            "fontSize", "stroke", "bold", "italic", "leading", "wordWrap", "labelSize", "labelStroke", "labelBold");

    private static final Pattern VARIABLE = Pattern.compile("\\{[^{}=]{0,80}(?:=([^{}]{0,200}))?}");

    /** Colours are 0xRRGGBBAA. Half of the stroke's width lies outside the letters. */
    public record Ink(int color, double stroke, int strokeColor, boolean bold, boolean italic) {}

    /** Which properties of a node make its label. */
    public enum Owner {
        TEXT,
        /** A field of one line, which shows its prompt while it is empty. */
        INPUT,
        BUTTON,
        /** Its label stands to the right of its skin. */
        CHECK_BOX;

        /** Empty for a type of node that has no label. */
        public static Optional<Owner> ofType(String type) {
            return Optional.ofNullable(
                    switch (type) {
                        case "Label", "Text", "TextArea", "GTextField" -> TEXT;
                        case "TextInput", "Input", "GTextInput" -> INPUT;
                        case "Button" -> BUTTON;
                        case "CheckBox", "Radio" -> CHECK_BOX;
                        default -> null;
                    });
        }
    }

    /** {@code lineGap} is what the engine adds to a label's own leading. */
    static LabelStyle of(Owner owner, NodeProperties node, int defaultSize, double lineGap) {
        if (owner == Owner.BUTTON || owner == Owner.CHECK_BOX) {
            return ofButton(owner, node, defaultSize, lineGap);
        }
        String typed = text(node, "text", "");
        String text = typed.isEmpty() ? text(node, "prompt", "") : shown(typed, node);
        int color = typed.isEmpty()
                ? CssColor.parse(node.text("promptColor"), 0xa9a9a9ff)
                : CssColor.parse(node.text("color"), CssColor.BLACK);
        Ink ink = new Ink(
                color,
                node.number("stroke"),
                CssColor.parse(node.text("strokeColor"), CssColor.BLACK),
                node.number("bold") > 0,
                node.number("italic") > 0);
        boolean markup = (node.number("html") > 0 && (text.contains("<") || text.contains("&")))
                || (node.number("ubb") > 0 && text.contains("["))
                || text.startsWith("@i18n:");
        return new LabelStyle(
                text,
                text(node, "font", ""),
                sizeOf(node.number("fontSize"), defaultSize),
                ink,
                fraction(text(node, "align", "")),
                fraction(text(node, "valign", owner == Owner.INPUT ? "middle" : "")),
                node.number("leading") + lineGap,
                padding(text(node, "padding", owner == Owner.INPUT ? "1,1,1,3" : "")),
                node.number("wordWrap") > 0,
                text(node, "overflow", ""),
                markup);
    }

    private static LabelStyle ofButton(Owner owner, NodeProperties node, int defaultSize, double lineGap) {
        String colors = text(node, "labelColors", "");
        String first =
                colors.startsWith("rgb") ? colors.substring(0, colors.indexOf(')') + 1) : colors.split(",", -1)[0];
        Ink ink = new Ink(
                CssColor.parse(first, 0x32556bff),
                node.number("labelStroke"),
                CssColor.parse(node.text("labelStrokeColor"), CssColor.BLACK),
                node.number("labelBold") > 0,
                false);
        String text = text(node, "label", "").replace("\\n", "\n");
        return new LabelStyle(
                text,
                text(node, "labelFont", ""),
                sizeOf(node.number("labelSize"), defaultSize),
                ink,
                fraction(text(node, "labelAlign", owner == Owner.BUTTON ? "center" : "")),
                fraction(text(node, "labelVAlign", "middle")),
                lineGap,
                padding(text(node, "labelPadding", "")),
                false,
                "",
                text.startsWith("@i18n:"));
    }

    /** A variable shows its default value until the game sets it. */
    private static String shown(String typed, NodeProperties node) {
        if ("password".equals(node.text("type"))) {
            return "\u25cf".repeat(typed.length());
        }
        String text = typed.replace("\\n", "\n");
        return node.number("templateVars") > 0 ? VARIABLE.matcher(text).replaceAll("$1") : text;
    }

    private static String text(NodeProperties node, String property, String fallback) {
        return Objects.requireNonNullElse(node.text(property), fallback);
    }

    private static int sizeOf(double stated, int fallback) {
        return stated >= 1 ? (int) stated : fallback;
    }

    private static double fraction(String alignment) {
        return switch (alignment) {
            case "center", "middle" -> 0.5;
            case "right", "bottom" -> 1;
            default -> 0;
        };
    }

    private static List<Double> padding(String written) {
        String[] sides = written.split(",", 5);
        return IntStream.range(0, 4)
                .mapToDouble(side -> side < sides.length ? LooseValues.number(sides[side]) : 0)
                .mapToObj(side -> Double.isNaN(side) ? 0 : side)
                .toList();
    }
}
