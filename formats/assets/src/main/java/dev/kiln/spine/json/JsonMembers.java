package dev.kiln.spine.json;

import dev.kiln.json.JsonText;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A JSON object that is being written. Its members keep their order, and one that has its default is left out. */
final class JsonMembers {
    /** An array of more numbers or names than this has a line of its own. It is the longest curve. */
    private static final int SHORT_ARRAY = 28;

    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    /**
     * A value is null, a String, a Boolean, an Integer, a Float, an enum constant, Floats, Ints, a List or an object.
     */
    JsonMembers put(String name, @Nullable Object value) {
        members.put(name, value);
        return this;
    }

    JsonMembers put(String name, @Nullable Object value, @Nullable Object fallback) {
        boolean same = value instanceof Float number && fallback instanceof Number other
                ? number == other.floatValue()
                : Objects.equals(value, fallback);
        return same ? this : put(name, value);
    }

    JsonMembers flag(String name, boolean on) {
        return put(name, on, false);
    }

    JsonMembers list(String name, List<?> elements) {
        return put(name, elements, List.of());
    }

    JsonMembers object(String name, JsonMembers object) {
        return object.members.isEmpty() ? this : put(name, object);
    }

    /** Copies those of the fields that are there. */
    JsonMembers copy(Map<String, Object> fields, String... names) {
        Arrays.stream(names).forEach(name -> put(name, fields.get(name), null));
        return this;
    }

    /** The member of that name, which is added if it is missing. */
    JsonMembers child(String name) {
        return (JsonMembers) members.computeIfAbsent(name, unused -> new JsonMembers());
    }

    /** Indented, each key, bone or slot is one line, so that a change to one shows as one. */
    String text(boolean indented) {
        StringBuilder text = new StringBuilder();
        print(this, indented ? "\n" : null, text);
        return text.append(indented ? "\n" : "").toString();
    }

    /** {@code newLine} starts a line at this depth; null for no white space at all. */
    private static void print(@Nullable Object value, @Nullable String newLine, StringBuilder text) {
        if (value instanceof JsonMembers object) {
            boolean oneLine = object.members.values().stream().allMatch(JsonMembers::isShort);
            printAll("{}", object.members.entrySet(), oneLine, newLine, text);
        } else if (value instanceof Map.Entry<?, ?> member) {
            text.append(JsonText.compact(member.getKey())).append(newLine == null ? ":" : ": ");
            print(member.getValue(), newLine, text);
        } else if (value instanceof List<?> list) {
            printAll("[]", list, list.stream().noneMatch(JsonMembers.class::isInstance), newLine, text);
        } else if (value instanceof Floats floats) {
            print(IntStream.range(0, floats.size()).mapToObj(floats::get).toList(), newLine, text);
        } else if (value instanceof Ints ints) {
            print(ints.stream().boxed().toList(), newLine, text);
        } else if (value instanceof Float number) {
            text.append(JsonText.shortest(number));
        } else if (value instanceof Enum<?> constant) {
            print(JsonFields.camelCase(constant), newLine, text);
        } else {
            text.append(value instanceof String ? JsonText.compact(value) : String.valueOf(value));
        }
    }

    private static void printAll(
            String brackets, Collection<?> items, boolean oneLine, @Nullable String newLine, StringBuilder text) {
        String inner = newLine == null ? null : newLine + "\t";
        String gap = inner == null ? "" : oneLine ? " " : inner;
        String separator = oneLine ? "" : gap;
        text.append(brackets.charAt(0));
        for (Object item : items) {
            print(item, inner, text.append(separator));
            separator = "," + gap;
        }
        text.append(oneLine || newLine == null ? "" : newLine).append(brackets.charAt(1));
    }

    private static boolean isShort(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.size() <= SHORT_ARRAY && list.stream().noneMatch(JsonMembers.class::isInstance);
        }
        int size = value instanceof Floats floats ? floats.size() : value instanceof Ints ints ? ints.size() : 0;
        return size <= SHORT_ARRAY && !(value instanceof JsonMembers);
    }
}
