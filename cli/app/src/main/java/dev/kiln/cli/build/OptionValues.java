package dev.kiln.cli.build;

import dev.kiln.io.Decimals;
import dev.kiln.io.Limit;
import dev.kiln.json.Json;
import dev.kiln.json.JsonText;
import dev.kiln.packer.PackSettings;
import dev.kiln.texture.TextureSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** The JSON values that a step may give an option. The build checks by this, and the schema is made from it. */
final class OptionValues {
    private static final String NUMBER = " *[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)? *";
    private static final Range ANY = new Range(Double.NEGATIVE_INFINITY, false, Double.POSITIVE_INFINITY);
    private static final Range POSITIVE = new Range(0, true, Double.POSITIVE_INFINITY);
    private static final Range NOT_NEGATIVE = new Range(0, false, Double.POSITIVE_INFINITY);
    private static final Range SPACING = new Range(0, false, PackSettings.MOST_SPACING);
    private static final Range SIDE = new Range(1, false, (double) Limit.IMAGE_SIDE.most());

    /** The limits that the commands set, by key. */
    private static final Map<String, Range> RANGES = Map.ofEntries(
            Map.entry("padding", SPACING),
            Map.entry("border", SPACING),
            Map.entry("extrude", SPACING),
            Map.entry("max-pages", new Range(1, false, Integer.MAX_VALUE)),
            Map.entry("max-size", SIDE),
            Map.entry("size", SIDE),
            Map.entry("scale", new Range(0.001, false, 16)),
            Map.entry("texture-psnr", new Range(0, true, TextureSettings.MOST_PSNR)),
            Map.entry("tolerance", NOT_NEGATIVE),
            Map.entry("time", new Range(0, false, (double) Limit.ANIMATION_SECONDS.most())),
            Map.entry("pivot", new Range(-100, false, 100)),
            Map.entry("mix", NOT_NEGATIVE),
            Map.entry("warm-up", NOT_NEGATIVE),
            Map.entry("layer-alpha", new Range(0, false, 1)),
            Map.entry("webp-quality", new Range(0, false, 100)),
            Map.entry("fps", POSITIVE),
            Map.entry("speed", POSITIVE),
            Map.entry("zoom", POSITIVE),
            Map.entry("interval", POSITIVE));

    private static final Map<String, String> PATTERNS = Map.of(
            "max-size", "\\d{1,6}(x\\d{1,6})?",
            "size", "\\d{1,9}([xX]\\d{1,9})?",
            "viewport", NUMBER + "(," + NUMBER + "){3}",
            "background", "transparent|#?([0-9a-fA-F]{3}|([0-9a-fA-F]{2}){3,4})");

    private record Range(double least, boolean aboveLeast, double most) {
        boolean holds(double value) {
            return (aboveLeast ? value > least : value >= least) && value <= most;
        }
    }

    private final OptionSpec option;
    /** The names of an enum's values, if it takes one. */
    private final List<String> choices;
    /** Null if it takes no number. */
    private final @Nullable Range range;

    private final boolean whole;
    /** Whether it takes a point: two numbers, as a list or with a comma between them. */
    private final boolean isPair;
    /** What a string must match, besides the choices. Empty for any string, and null for none. */
    private final @Nullable String pattern;

    OptionValues(String key, OptionSpec option) {
        this.option = option;
        Class<?> type = option.converters().length == 0 ? option.auxiliaryTypes()[0] : String.class;
        this.choices = Stream.ofNullable(type.getEnumConstants())
                .flatMap(Stream::of)
                .map(choice -> choice.toString().toLowerCase(Locale.ROOT))
                .toList();
        boolean integer =
                Set.of(int.class, Integer.class, long.class, Long.class).contains(type);
        boolean number = integer
                || Set.of(double.class, Double.class, float.class, Float.class).contains(type);
        this.isPair = number && option.isMultiValue() && option.paramLabel().equals("X,Y");
        this.whole = integer || SIDE.equals(RANGES.get(key));
        this.range = StepArguments.isSwitch(option) || type.isEnum() || type == Path.class
                ? null
                : RANGES.getOrDefault(key, ANY);
        if (StepArguments.isSwitch(option) || number || type.isEnum()) {
            String one = number ? NUMBER : "(" + String.join("|", choices) + ")";
            this.pattern = option.splitRegex().equals(",") ? one + "(," + one + (isPair ? ")" : ")+") : null;
        } else {
            this.pattern = PATTERNS.getOrDefault(key, "");
        }
    }

    boolean takes(Json member) {
        if (isPair) {
            return member.isArray()
                    ? member.elements().size() == 2
                            && member.elements().stream().allMatch(it -> it.isNumber() && takesOne(it))
                    : member.isString() && takesOne(member);
        }
        return (option.isMultiValue() ? Step.values(member) : List.of(member))
                .stream().allMatch(this::takesOne);
    }

    private boolean takesOne(Json value) {
        if (value.isNumber()) {
            return range != null && range.holds(value.asDouble()) && !(whole && value.asDouble() % 1 != 0);
        }
        if (value.isString()) {
            String text = value.asString();
            return choices.contains(text) || (pattern != null && (pattern.isEmpty() || Pattern.matches(pattern, text)));
        }
        return value.isBoolean() && StepArguments.isSwitch(option);
    }

    /** For a message, such as "a whole number from 0 to 1024". */
    String inWords() {
        if (!choices.isEmpty()) {
            return "one of " + String.join(", ", choices);
        }
        if (range == null || isPair || option.auxiliaryTypes()[0] == String.class) {
            return StepArguments.isSwitch(option) ? "true or false" : option.paramLabel();
        }
        String from = range.aboveLeast ? " above " : " from ";
        return (whole ? "a whole number" : "a number")
                + (Double.isFinite(range.least) ? from + Decimals.format(range.least, 3) : "")
                + (range.most < Integer.MAX_VALUE ? " to " + Decimals.format(range.most, 3) : "");
    }

    Map<String, @Nullable Object> schema() {
        List<Map<String, @Nullable Object>> forms = new ArrayList<>();
        if (StepArguments.isSwitch(option)) {
            forms.add(JsonText.object("type", "boolean"));
        }
        if (!choices.isEmpty()) {
            forms.add(JsonText.object("enum", choices));
        }
        if (pattern != null) {
            forms.add(
                    pattern.isEmpty()
                            ? JsonText.object("type", "string")
                            : JsonText.object("type", "string", "pattern", "^(" + pattern + ")$"));
        }
        if (range != null) {
            Map<String, @Nullable Object> number = JsonText.object("type", whole ? "integer" : "number");
            number.put(range.aboveLeast ? "exclusiveMinimum" : "minimum", range.least);
            number.put("maximum", range.most);
            number.values().removeIf(limit -> limit instanceof Double value && value.isInfinite());
            forms.add(
                    isPair ? JsonText.object("type", "array", "minItems", 2, "maxItems", 2, "items", number) : number);
        }
        if (option.isMultiValue() && !isPair) {
            forms.add(JsonText.object("type", "array", "items", anyOf(forms)));
        }
        return anyOf(forms);
    }

    private static Map<String, @Nullable Object> anyOf(List<Map<String, @Nullable Object>> forms) {
        return forms.size() == 1 ? new LinkedHashMap<>(forms.get(0)) : JsonText.object("anyOf", List.copyOf(forms));
    }
}
