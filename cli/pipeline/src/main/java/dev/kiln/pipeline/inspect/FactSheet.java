package dev.kiln.pipeline.inspect;

import dev.kiln.Internal;
import dev.kiln.io.Decimals;
import dev.kiln.json.JsonText;
import dev.kiln.text.Escapes;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lays facts out for a person: a line for each value, and a table for each list of objects. */
@Internal
public final class FactSheet {
    private static final int LABEL_WIDTH = 16;
    private static final int LINE_WIDTH = 100;
    private static final int MOST_ROWS = 60;

    private final StringBuilder text = new StringBuilder();
    private final boolean complete;
    /** That of the group of facts being added. */
    private int labelWidth = LABEL_WIDTH;

    private FactSheet(boolean complete) {
        this.complete = complete;
    }

    /** Facts that are empty are left out. Unless {@code complete}, long lists are cut short. */
    public static String of(Map<String, @Nullable Object> facts, boolean complete) {
        FactSheet sheet = new FactSheet(complete);
        sheet.addAll(facts, "");
        return sheet.text.toString();
    }

    private void addAll(Map<?, ?> facts, String indent) {
        int width = facts.keySet().stream()
                .mapToInt(key -> indent.length() + words(key).length() + 2)
                .reduce(LABEL_WIDTH, Math::max);
        for (Map.Entry<?, ?> fact : facts.entrySet()) {
            Object value = fact.getValue();
            String label = indent + words(fact.getKey());
            labelWidth = width;
            if (value instanceof Collection<?> items && !items.isEmpty()) {
                addList(label, List.copyOf(items), indent + "  ");
            } else if (value instanceof Map<?, ?> members && cell(members).length() > LINE_WIDTH) {
                addLine(label, "");
                addAll(members, indent + "  ");
            } else if (!cell(value).isEmpty()) {
                addLine(label, cell(value));
            }
        }
    }

    private void addList(String label, List<?> items, String indent) {
        if (items.get(0) instanceof Map<?, ?> first && first.values().stream().anyMatch(FactSheet::isTable)) {
            // A table cannot stand in a cell, so each item gets a block.
            for (int i = 0; i < items.size(); i++) {
                addLine(label + " " + i, "");
                addAll((Map<?, ?>) items.get(i), indent);
            }
            return;
        }
        if (items.get(0) instanceof Map) {
            addLine(label, Integer.toString(items.size()));
            addTable(complete ? items : items.subList(0, Math.min(MOST_ROWS, items.size())), indent);
            if (!complete && items.size() > MOST_ROWS) {
                text.append(indent).append("... --verbose shows all\n");
            }
            return;
        }
        String names = items.get(0) instanceof String ? items.size() + ": " + cell(items) : cell(items);
        int cut = names.lastIndexOf(", ", LINE_WIDTH - labelWidth - 5);
        boolean shortened = !complete && cut > 0 && names.length() > LINE_WIDTH - labelWidth;
        addLine(label, shortened ? names.substring(0, cut) + ", ..." : names);
    }

    private static boolean isTable(@Nullable Object value) {
        return value instanceof List<?> items
                && !items.isEmpty()
                && (items.get(0) instanceof Map || isTable(items.get(0)));
    }

    private void addTable(List<?> items, String indent) {
        Map<Object, Integer> widths = new LinkedHashMap<>();
        for (Object item : items) {
            ((Map<?, ?>) item)
                    .forEach((key, value) -> widths.merge(
                            key, Math.max(words(key).length(), cell(value).length()), Math::max));
        }
        addRow(widths, FactSheet::words, indent);
        for (Object item : items) {
            addRow(widths, key -> cell(((Map<?, ?>) item).get(key)), indent);
        }
    }

    private void addRow(Map<Object, Integer> widths, Function<Object, String> cellOfKey, String indent) {
        StringBuilder row = new StringBuilder(indent);
        widths.forEach((key, width) -> row.append(padded(cellOfKey.apply(key), width + 2)));
        text.append(row.toString().stripTrailing()).append('\n');
    }

    private void addLine(String label, String value) {
        text.append((padded(label, labelWidth) + value).stripTrailing()).append('\n');
    }

    private static String padded(String cell, int width) {
        return cell + " ".repeat(Math.max(1, width - cell.length()));
    }

    /** From "boundingBoxes" to "bounding boxes". */
    private static String words(Object key) {
        StringBuilder words = new StringBuilder();
        String name = Escapes.printable(key.toString());
        for (int at = 0; at < name.length(); at++) {
            char c = name.charAt(at);
            boolean startsWord = at > 0 && Character.isUpperCase(c) && Character.isLowerCase(name.charAt(at - 1));
            words.append(startsWord ? " " + Character.toLowerCase(c) : String.valueOf(c));
        }
        return words.toString().replace('_', ' ');
    }

    private static String cell(@Nullable Object value) {
        StringJoiner parts = new StringJoiner(", ");
        if (value instanceof Map<?, ?> members) {
            members.forEach((key, member) -> parts.add(words(key) + " " + cell(member)));
        } else if (value instanceof Collection<?> items) {
            items.forEach(item ->
                    parts.add(item instanceof Map || item instanceof Collection ? "(" + cell(item) + ")" : cell(item)));
        } else if (value instanceof Float || value instanceof Double) {
            double number = ((Number) value).doubleValue();
            parts.add(Double.isFinite(number) ? Decimals.format(number, 4) : value.toString());
        } else if (value != null) {
            parts.add(value.getClass().isArray() ? JsonText.compact(value) : Escapes.printable(value.toString()));
        }
        return parts.toString();
    }
}
