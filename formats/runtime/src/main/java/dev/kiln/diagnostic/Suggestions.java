package dev.kiln.diagnostic;

import dev.kiln.Internal;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Finds the name that someone probably meant. */
@Internal
public final class Suggestions {
    private static final int LONGEST_COMPARED = 200;
    private static final int MOST_COMPARED = 5000;

    private Suggestions() {}

    /** {@code Did you mean "x"?} if a known name is near {@code wanted}, else {@code otherwise}. */
    public static String didYouMean(String wanted, Collection<String> known, String otherwise) {
        return nearest(wanted, known)
                .map(name -> "Did you mean \"" + name + "\"?")
                .orElse(otherwise);
    }

    /** The known name fewest edits away, ignoring case and outer spaces, if about a third of it or less differs. */
    public static Optional<String> nearest(String wanted, Collection<String> known) {
        String plain = plain(wanted);
        if (plain.length() > LONGEST_COMPARED) {
            return Optional.empty();
        }
        int mostEdits = Math.max(1, plain.length() / 3);
        return known.stream()
                .limit(MOST_COMPARED)
                .filter(name -> Math.abs(plain(name).length() - plain.length()) <= mostEdits)
                .map(name -> Map.entry(name, edits(plain, plain(name))))
                .filter(candidate -> candidate.getValue() <= mostEdits)
                .min(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey);
    }

    private static String plain(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    /** Insertions, deletions, replacements and swaps of neighbours. */
    private static int edits(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
