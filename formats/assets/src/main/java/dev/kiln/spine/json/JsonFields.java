package dev.kiln.spine.json;

import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.json.Json;
import dev.kiln.rig.Color;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JSON object that notes which members were asked for, so that the others can be reported. */
final class JsonFields {
    private static final Pattern HEX_COLOR = Pattern.compile("#?(\\p{XDigit}{6})(\\p{XDigit}{2})?");

    private final Json object;
    private final List<String> asked = new ArrayList<>();

    JsonFields(Json object) {
        this.object = object;
    }

    Location location() {
        return object.location();
    }

    Json get(String name) {
        asked.add(name);
        return object.get(name);
    }

    boolean has(String name) {
        return object.has(name);
    }

    /** Members that only the editor needs. */
    void ignore(String... names) {
        Collections.addAll(asked, names);
    }

    float number(String name, float fallback) {
        return get(name).asFloat(fallback);
    }

    int whole(String name, int fallback) {
        return get(name).asInt(fallback);
    }

    boolean flag(String name, boolean fallback) {
        return get(name).asBoolean(fallback);
    }

    <E extends Enum<E>> E choice(String name, E fallback) {
        Json value = get(name);
        return value.isAbsent() ? fallback : constant(value.asString(), fallback.getDeclaringClass(), value);
    }

    /** The constant that {@code word} spells in camel case. */
    static <E extends Enum<E>> E constant(String word, Class<E> type, Json at) {
        List<String> words = new ArrayList<>();
        for (E constant : type.getEnumConstants()) {
            String spelling = camelCase(constant);
            if (spelling.equalsIgnoreCase(word)) {
                return constant;
            }
            words.add(spelling);
        }
        throw at.fault(
                Rule.MALFORMED_FILE,
                at.location().pointer() + " has \"" + word + "\", but must be one of " + String.join(", ", words),
                Suggestions.didYouMean(word, words, ""));
    }

    static String camelCase(Enum<?> constant) {
        StringBuilder word = new StringBuilder(constant.name().toLowerCase(Locale.ROOT));
        for (int gap = word.indexOf("_"); gap >= 0; gap = word.indexOf("_")) {
            word.deleteCharAt(gap).setCharAt(gap, Character.toUpperCase(word.charAt(gap)));
        }
        return word.toString();
    }

    Color color(String name, Color fallback) {
        Json value = get(name);
        return value.isAbsent() ? fallback : color(value);
    }

    static Color color(Json value) {
        Matcher hex = HEX_COLOR.matcher(value.isString() ? value.asString() : "");
        if (!hex.matches()) {
            throw value.expected("a colour of 6 or 8 hexadecimal digits");
        }
        String alpha = Objects.requireNonNullElse(hex.group(2), "ff");
        return Color.ofRgba(Integer.parseUnsignedInt(hex.group(1) + alpha, 16));
    }

    List<Json> unasked() {
        List<Json> unasked = new ArrayList<>(0);
        for (Json member : object.members()) {
            if (!asked.contains(member.key())) {
                unasked.add(member);
            }
        }
        return unasked;
    }
}
