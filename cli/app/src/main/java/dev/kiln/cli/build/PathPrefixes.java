package dev.kiln.cli.build;

import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** A set of path prefixes, to ask quickly whether what one task reads may be what another writes. */
final class PathPrefixes {
    private final NavigableSet<String> starts = new TreeSet<>();

    void addAll(Collection<String> more) {
        starts.addAll(more);
    }

    boolean overlapsAny(Collection<String> others) {
        return !starts.isEmpty() && others.stream().anyMatch(this::overlaps);
    }

    /** Whether it is a prefix of a member, or a member is a prefix of it. */
    boolean overlaps(String other) {
        String above = starts.ceiling(other);
        if (above != null && above.startsWith(other)) {
            return true;
        }
        for (int end = ProjectPaths.OUT.length(); end < other.length(); end++) {
            if (starts.contains(other.substring(0, end))) {
                return true;
            }
        }
        return false;
    }

    /** Each prefix cut back to its last slash. */
    static List<String> folders(Collection<String> starts) {
        return starts.stream()
                .map(start -> start.substring(0, start.lastIndexOf('/') + 1))
                .toList();
    }
}
