package dev.kiln.files;

import dev.kiln.Internal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A pattern for relative paths with forward slashes, the same on every system. {@code *} and {@code ?} stay within
 * one name, {@code **} as a whole name stands for any number of folders (or none), and {@code {a,b}} is either.
 * A star, a question mark or an opening brace alone in braces is that character. Every other character
 * is itself, braces without a comma too. Matching takes time in step with pattern times path, whatever they hold.
 */
@Internal
public final class Glob {
    private static final int MOST_ALTERNATIVES = 256;

    private static final String SPECIAL = "*?{}";
    /** While a pattern is parsed, these Unicode noncharacters stand for those of {@link #SPECIAL} that are plain. */
    private static final String PLAIN = "\uFDD0\uFDD1\uFDD2\uFDD3";

    private static final Pattern ESCAPE = Pattern.compile("\\{([*?{])\\}");
    private static final Pattern WILDCARD = Pattern.compile("[*?]|\\{[^}]*+\\}");
    private static final Pattern BRACES_WITHOUT_COMMA = Pattern.compile("\\{([^{},]*+)\\}");

    private final String pattern;
    private final List<String[]> alternatives = new ArrayList<>();

    public Glob(String pattern) {
        this.pattern = pattern;
        Deque<String> pending = new ArrayDeque<>(List.of(withPlainMarks(pattern, false)));
        while (!pending.isEmpty()) {
            String next = pending.pop();
            int close = next.indexOf('}', Math.max(0, next.indexOf('{')));
            int open = next.lastIndexOf('{', close);
            if (open < 0 || alternatives.size() + pending.size() > MOST_ALTERNATIVES) {
                alternatives.add(names(next));
                continue;
            }
            String group = next.substring(open + 1, close);
            List<String> choices = group.contains(",")
                    ? List.of(group.split(",", -1))
                    : List.of(PLAIN.charAt(2) + group + PLAIN.charAt(3));
            for (String choice : choices) {
                pending.add(next.substring(0, open) + choice + next.substring(close + 1));
            }
        }
    }

    /** The pattern that matches this path alone. */
    public static String escape(String path) {
        return firstWildcard(path) < 0 && !ESCAPE.matcher(path).find() ? path : path.replaceAll("[*?{]", "{$0}");
    }

    /** The path that a pattern without wildcards stands for. */
    public static String unescape(String pattern) {
        return ESCAPE.matcher(pattern).replaceAll("$1");
    }

    /** The index of the first wildcard or list of alternatives; -1 if there is none. */
    public static int firstWildcard(String pattern) {
        Matcher wildcard = WILDCARD.matcher(withPlainMarks(pattern, true));
        return wildcard.find() ? wildcard.start() : -1;
    }

    private static String withPlainMarks(String pattern, boolean keepLength) {
        String escaped = ESCAPE.matcher(pattern)
                .replaceAll(escape -> String.valueOf(PLAIN.charAt(SPECIAL.indexOf(escape.group(1))))
                        .repeat(keepLength ? escape.group().length() : 1));
        return BRACES_WITHOUT_COMMA.matcher(escaped).replaceAll(PLAIN.charAt(2) + "$1" + PLAIN.charAt(3));
    }

    private static char plain(char mark) {
        return mark >= PLAIN.charAt(0) && PLAIN.indexOf(mark) >= 0 ? SPECIAL.charAt(PLAIN.indexOf(mark)) : mark;
    }

    public boolean matches(String path) {
        return matches(names(path));
    }

    private boolean matches(String[] names) {
        return alternatives.stream().anyMatch(wanted -> matchesNames(wanted, names));
    }

    /** Whether it matches the path or any folder that holds it. */
    public boolean covers(String path) {
        String[] names = names(path);
        return IntStream.rangeClosed(0, names.length).anyMatch(length -> matches(Arrays.copyOf(names, length)));
    }

    private static String[] names(String path) {
        return Arrays.stream(path.split("/", -1))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .toArray(String[]::new);
    }

    private static boolean matchesNames(String[] wanted, String[] names) {
        return matches(
                wanted.length, names.length, i -> wanted[i].equals("**"), (i, j) -> matchesName(wanted[i], names[j]));
    }

    private static boolean matchesName(String wanted, String name) {
        return matches(
                wanted.length(),
                name.length(),
                i -> wanted.charAt(i) == '*',
                (i, j) -> wanted.charAt(i) == '?' || plain(wanted.charAt(i)) == name.charAt(j));
    }

    /** On a mismatch only the latest star takes one more item: no earlier star could do better. */
    private static boolean matches(int parts, int items, IntPredicate isStar, BiPredicate<Integer, Integer> fits) {
        int part = 0;
        int item = 0;
        int star = -1;
        int afterStar = 0;
        while (item < items) {
            if (part < parts && isStar.test(part)) {
                star = part++;
                afterStar = item;
            } else if (part < parts && fits.test(part, item)) {
                part++;
                item++;
            } else if (star >= 0) {
                part = star + 1;
                item = ++afterStar;
            } else {
                return false;
            }
        }
        while (part < parts && isStar.test(part)) {
            part++;
        }
        return part == parts;
    }

    @Override
    public String toString() {
        return pattern;
    }
}
