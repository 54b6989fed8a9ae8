package dev.kiln.io;

import dev.kiln.Internal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;

/**
 * A pattern for relative paths with forward slashes, the same on every system. {@code *} and {@code ?} stay within
 * one name, {@code **} as a whole name stands for any number of folders (or none), and {@code {a,b}} is either.
 * Every other character is itself. Matching takes time in step with pattern times path, whatever they hold.
 */
@Internal
public final class Glob {
    private static final int MOST_ALTERNATIVES = 256;

    private final String pattern;
    private final List<String[]> alternatives = new ArrayList<>();

    public Glob(String pattern) {
        this.pattern = pattern;
        Deque<String> pending = new ArrayDeque<>(List.of(pattern));
        while (!pending.isEmpty()) {
            String next = pending.pop();
            int close = next.indexOf('}', Math.max(0, next.indexOf('{')));
            int open = next.lastIndexOf('{', close);
            if (open < 0 || alternatives.size() + pending.size() > MOST_ALTERNATIVES) {
                alternatives.add(names(next));
                continue;
            }
            for (String choice : next.substring(open + 1, close).split(",", -1)) {
                pending.add(next.substring(0, open) + choice + next.substring(close + 1));
            }
        }
    }

    public boolean matches(String path) {
        String[] names = names(path);
        return alternatives.stream().anyMatch(wanted -> matchesNames(wanted, names));
    }

    /** Whether it matches the path or any folder that holds it. */
    public boolean covers(String path) {
        String[] names = names(path);
        for (int length = 0; length <= names.length; length++) {
            String[] start = Arrays.copyOf(names, length);
            if (alternatives.stream().anyMatch(wanted -> matchesNames(wanted, start))) {
                return true;
            }
        }
        return false;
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
                (i, j) -> wanted.charAt(i) == '?' || wanted.charAt(i) == name.charAt(j));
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
