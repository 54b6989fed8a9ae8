package dev.kiln.rig;

import dev.kiln.Internal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Hands out names that differ from all that it gave before. */
@Internal
public final class UniqueNames {
    private final Set<String> given = new HashSet<>();
    private final Map<String, Integer> lastNumbers = new HashMap<>();

    /** The name itself the first time, then with {@code #2}, {@code #3} and so on. */
    public String unique(String wanted) {
        String name = wanted;
        while (!given.add(name)) {
            name = wanted + "#" + lastNumbers.merge(wanted, 2, (last, unused) -> last + 1);
        }
        return name;
    }
}
