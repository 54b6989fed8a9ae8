package dev.kiln.flax;

import java.util.Collection;
import java.util.stream.Collectors;

/** Lists names in a message. */
final class Names {
    private static final int MOST_LISTED = 12;

    private Names() {}

    /** Such as {@code "a", "b" and 3 more}. */
    static String list(Collection<String> names) {
        String listed = names.stream()
                .limit(MOST_LISTED)
                .map(name -> "\"" + name + "\"")
                .collect(Collectors.joining(", "));
        return names.size() > MOST_LISTED ? listed + " and " + (names.size() - MOST_LISTED) + " more" : listed;
    }
}
