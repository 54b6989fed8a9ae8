package dev.kiln.diff;

import dev.kiln.rig.Rig;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Pairs the parts that are gone with those that are new. A part is known by every line of the outline that mentions
 * it: its own values, and those of the parts and keys that use it.
 */
final class RenameFinder {
    /** Of all the lines on either side, more than this share must be on both. */
    private static final double LEAST_SIMILARITY = 0.5;

    /** With more pairs than this, only parts with exactly the same lines are paired. */
    private static final long MOST_PAIRS = 250_000;

    private record Pair(PartName gone, PartName fresh, double similarity) {}

    private final RigOutline before;
    private final RigOutline after;

    private RenameFinder(RigOutline before, RigOutline after) {
        this.before = before;
        this.after = after;
    }

    /** The old rig's outline, with the names that its parts have in the new one. */
    static RigOutline renamed(Rig old, RigOutline after, Map<PartName, PartName> known) {
        Map<PartName, PartName> renames = new HashMap<>(known);
        RigOutline before = new RigOutline(old, renames);
        for (PartKind kind : List.of(
                PartKind.BONE,
                PartKind.SLOT,
                PartKind.CONSTRAINT,
                PartKind.SKIN,
                PartKind.ATTACHMENT,
                PartKind.EVENT,
                PartKind.ANIMATION)) {
            Map<PartName, PartName> found = new RenameFinder(before, after).find(kind);
            if (!found.isEmpty()) {
                renames.putAll(found);
                before = new RigOutline(old, renames);
            }
        }
        return before;
    }

    private Map<PartName, PartName> find(PartKind kind) {
        Map<PartName, Set<Integer>> gone = missing(kind, before, after);
        Map<PartName, Set<Integer>> fresh = missing(kind, after, before);
        Map<PartName, PartName> renames = new HashMap<>();
        if (gone.isEmpty() || fresh.isEmpty()) {
            return renames;
        }
        collectLines(before, gone);
        collectLines(after, fresh);
        Map<List<Object>, Deque<PartName>> byLines = new HashMap<>();
        fresh.forEach((name, lines) -> byLines.computeIfAbsent(List.of(name.scope(), lines), it -> new ArrayDeque<>())
                .add(name));
        gone.forEach((name, lines) -> {
            Deque<PartName> equal = byLines.get(List.of(name.scope(), lines));
            if (equal != null && !equal.isEmpty()) {
                renames.put(name, equal.remove());
            }
        });
        gone.keySet().removeAll(renames.keySet());
        renames.values().forEach(fresh::remove);
        if ((long) gone.size() * fresh.size() <= MOST_PAIRS) {
            for (Pair pair : similarPairs(gone, fresh)) {
                if (!renames.containsKey(pair.gone) && fresh.remove(pair.fresh) != null) {
                    renames.put(pair.gone, pair.fresh);
                }
            }
        }
        return renames;
    }

    private static Map<PartName, Set<Integer>> missing(PartKind kind, RigOutline own, RigOutline other) {
        Map<PartName, Set<Integer>> missing = new LinkedHashMap<>();
        for (PartName name : own.parts.keySet()) {
            if (name.kind() == kind && !name.isEntry() && !other.parts.containsKey(name)) {
                missing.put(name, new HashSet<>());
            }
        }
        return missing;
    }

    /** Gives each wanted part a hash of every line that mentions it, and of its place in that line. */
    private void collectLines(RigOutline outline, Map<PartName, Set<Integer>> wanted) {
        List<PartName> mentioned = new ArrayList<>();
        Function<PartName, String> names = name -> anonymous(name, mentioned);
        for (PartTraits part : outline.parts.values()) {
            part.traits.forEach((label, trait) -> {
                mentioned.clear();
                PartName target = label.target();
                String heading =
                        names.apply(part.name) + label.property() + (target == null ? "" : names.apply(target));
                int inHeading = mentioned.size();
                boolean onlyNumbers = trait instanceof ChannelCurve || trait instanceof Trait.Numbers;
                if (onlyNumbers && mentioned.stream().noneMatch(wanted::containsKey)) {
                    return;
                }
                List<Trait> rows = trait instanceof KeySteps keys
                        ? keys.steps().stream()
                                .<Trait>map(step -> new KeySteps(List.of(step)))
                                .toList()
                        : List.of(trait);
                for (Trait row : rows) {
                    mentioned.subList(inHeading, mentioned.size()).clear();
                    row.lines(names).forEach(line -> note((heading + line).hashCode(), mentioned, wanted));
                }
            });
        }
    }

    private static void note(int line, List<PartName> mentioned, Map<PartName, Set<Integer>> wanted) {
        Set<PartName> noted = new HashSet<>();
        for (int place = 0; place < mentioned.size(); place++) {
            Set<Integer> lines = wanted.get(mentioned.get(place));
            if (lines != null && noted.add(mentioned.get(place))) {
                lines.add(31 * line + place);
            }
        }
    }

    /** A name that only one side has is blanked, so that a line stays the same when any such part is renamed. */
    private String anonymous(PartName name, List<PartName> mentioned) {
        mentioned.add(name);
        boolean shared = before.parts.containsKey(name) == after.parts.containsKey(name);
        StringBuilder text = new StringBuilder(shared ? name.name() : "?");
        name.scope().forEach(outer -> text.append('/').append(anonymous(outer, mentioned)));
        return text.toString();
    }

    private static List<Pair> similarPairs(Map<PartName, Set<Integer>> gone, Map<PartName, Set<Integer>> fresh) {
        List<Pair> pairs = new ArrayList<>();
        gone.forEach((old, lines) -> fresh.forEach((name, others) -> {
            long both = old.scope().equals(name.scope())
                    ? lines.stream().filter(others::contains).count()
                    : 0;
            double similarity = (double) both / (lines.size() + others.size() - both);
            if (similarity > LEAST_SIMILARITY) {
                pairs.add(new Pair(old, name, similarity));
            }
        }));
        pairs.sort(Comparator.comparingDouble(pair -> -pair.similarity));
        return pairs;
    }
}
