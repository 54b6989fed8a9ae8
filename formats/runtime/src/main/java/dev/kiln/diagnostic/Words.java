package dev.kiln.diagnostic;

import dev.kiln.Internal;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;

/** How constants and names are spelt in reports and on the command line. */
@Internal
public final class Words {
    private static final int MOST_LISTED = 8;

    private Words() {}

    /** Such as {@code laya-sk} for {@code LAYA_SK}. */
    public static String id(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static String quoted(String name) {
        return "\"" + name + "\"";
    }

    /** Such as {@code "a", "b" and 3 more}. */
    public static String list(Collection<String> names) {
        return listAsWritten(names.stream().map(Words::quoted).toList());
    }

    /** As {@link #list}, without the quotes. */
    public static String listAsWritten(Collection<String> names) {
        String listed = names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
        return names.size() > MOST_LISTED ? listed + " and " + (names.size() - MOST_LISTED) + " more" : listed;
    }
}
