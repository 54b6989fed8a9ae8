package dev.kiln.spine.json;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.json.Json;
import dev.kiln.rig.Ints;
import java.util.LinkedHashMap;
import java.util.Map;

/** The names of one kind of part, for JSON, which refers to parts by name. Of two alike the first counts. */
final class NameIndex {
    private final String noun;
    private final Diagnostics diagnostics;
    private final Map<String, Integer> indices = new LinkedHashMap<>();

    NameIndex(String noun, Diagnostics diagnostics) {
        this.noun = noun;
        this.diagnostics = diagnostics;
    }

    void add(String name, int index) {
        indices.putIfAbsent(name, index);
    }

    /** The part that a string value names, or -1 once its absence is reported. */
    int ofValue(Json value) {
        return find(value.asString(), value);
    }

    /** The part that a member's key names, or -1 once its absence is reported. */
    int ofKey(Json member) {
        return find(member.key(), member);
    }

    Ints ofElements(Json array) {
        return Ints.of(array.elements().stream().mapToInt(this::ofValue).toArray());
    }

    private int find(String name, Json at) {
        Integer index = indices.get(name);
        if (index != null) {
            return index;
        }
        Location where = at.location();
        diagnostics.add(
                Rule.REFERENCE_MISSING,
                where,
                where.pointer() + " names " + noun + " \"" + name + "\", which does not exist",
                diagnostics.didYouMean(name, indices.keySet(), "Add it or correct the name."));
        return -1;
    }
}
