package dev.kiln.spx;

import dev.kiln.json.Json;
import java.util.Arrays;

/** An object of an {@code index.json}. As usual in Go, its keys match in any letter case. */
record SpxFields(Json json) {
    /** Of several spellings the last counts. */
    Json get(String name) {
        return json.members().stream()
                .filter(member -> member.key().equalsIgnoreCase(name))
                .reduce((earlier, later) -> later)
                .orElseGet(() -> json.get(name));
    }

    /** The first of these keys that is there, or else the absent value of the first. */
    Json first(String... names) {
        return Arrays.stream(names)
                .map(this::get)
                .filter(it -> !it.isAbsent())
                .findFirst()
                .orElseGet(() -> get(names[0]));
    }

    boolean hasAny(String... names) {
        return !first(names).isAbsent();
    }

    SpxFields object(String name) {
        return new SpxFields(get(name));
    }

    /** Go reads an absent number as 0, so the engine takes 0 to mean "not given". */
    double numberOr(String name, double fallback) {
        double value = get(name).asDouble(0);
        return value == 0 ? fallback : value;
    }
}
