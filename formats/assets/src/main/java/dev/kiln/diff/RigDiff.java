package dev.kiln.diff;

import dev.kiln.Internal;
import dev.kiln.bake.RisingRun;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Words;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The edits between two versions of a rig. What follows from an edit is not reported again. */
@Internal
public final class RigDiff {
    private static final int MOST_DETAILS = 6;
    private static final int LONGEST_VALUE = 60;

    private final RigOutline before;
    private final RigOutline after;
    private final Places newPlaces;
    private final KnownCauses causes;
    private final Movement movement;
    private final ChangeViewFinder finder;
    private final List<Change> changes = new ArrayList<>();
    private final IdentityHashMap<Change, Supplier<ChangeView>> views = new IdentityHashMap<>();

    /** {@code regionRenames} are from old names to new ones. */
    public RigDiff(Rig old, Places oldPlaces, Rig fresh, Places newPlaces, Map<String, String> regionRenames) {
        this.newPlaces = newPlaces;
        Map<PartName, PartName> known = new HashMap<>();
        regionRenames.forEach(
                (from, to) -> known.put(new PartName(PartKind.REGION, from), new PartName(PartKind.REGION, to)));
        after = new RigOutline(fresh, Map.of());
        before = RenameFinder.renamed(old, after, known);
        causes = findCauses();
        movement = new Movement(before.names, after.names);
        finder = new ChangeViewFinder(before, after, movement);
        compareRules(old, fresh);
        for (PartTraits part : before.parts.values()) {
            PartTraits other = after.parts.get(part.name);
            if (other == null) {
                addOneSided(part, Change.Kind.REMOVED, before, oldPlaces);
            } else if (part.source instanceof Animation one && other.source instanceof Animation two) {
                compareAnimations(part, one, other, two);
            } else {
                compare(part, other);
            }
        }
        after.parts.values().stream()
                .filter(part -> !before.parts.containsKey(part.name))
                .forEach(part -> addOneSided(part, Change.Kind.ADDED, after, newPlaces));
    }

    public List<Change> changes() {
        return Collections.unmodifiableList(changes);
    }

    /** For one of {@link #changes}. It may have to play the rigs. */
    public ChangeView view(Change change) {
        return Objects.requireNonNull(views.get(change)).get();
    }

    private KnownCauses findCauses() {
        Set<PartName> oneSided = new HashSet<>(before.parts.keySet());
        after.parts.keySet().forEach(name -> {
            if (!oneSided.remove(name)) {
                oneSided.add(name);
            }
        });
        Set<PartName> moved = new HashSet<>(movedParts(before.names.slots, after.names.slots));
        moved.addAll(movedParts(before.names.constraints, after.names.constraints));
        return new KnownCauses(oneSided, moved);
    }

    /** The fewest parts of both lists whose moves explain the new order. */
    private static List<PartName> movedParts(List<PartName> old, List<PartName> fresh) {
        int[] oldPlaces = Arrays.stream(RigNames.indexesIn(fresh, old))
                .filter(place -> place >= 0)
                .toArray();
        BitSet unmoved = RisingRun.longest(oldPlaces);
        return IntStream.range(0, oldPlaces.length)
                .filter(at -> !unmoved.get(at))
                .mapToObj(at -> old.get(oldPlaces[at]))
                .toList();
    }

    private void add(Change change, Supplier<ChangeView> view) {
        changes.add(change);
        views.put(change, view);
    }

    private void compareRules(Rig old, Rig fresh) {
        List<String> details = new ArrayList<>();
        if (!old.behaviours().equals(fresh.behaviours())) {
            details.add("posed by the rules of " + versionOf(fresh) + ", not " + versionOf(old));
        }
        if (old.referenceScale() != fresh.referenceScale() && fresh.hasPhysics()) {
            details.add("reference scale " + Decimals.format(old.referenceScale(), 2) + " to "
                    + Decimals.format(fresh.referenceScale(), 2));
        }
        if (!details.isEmpty()) {
            String name = FileNames.name(newPlaces.file());
            add(
                    Change.between(PartKind.ASSET, name, name, details, Location.of(newPlaces.file())),
                    finder::largestDifference);
        }
    }

    private static String versionOf(Rig rig) {
        return (rig.origin().format() + " " + rig.origin().version()).strip();
    }

    private void addOneSided(PartTraits part, Change.Kind kind, RigOutline own, Places places) {
        PartName name = part.name;
        boolean withOwner = name.isEntry()
                && (causes.isOneSided(name.scope().get(0))
                        || causes.isOneSided(name.scope().get(1).scope().get(0)));
        if (name.isKey() || withOwner) {
            return;
        }
        List<String> details = new ArrayList<>(placeOf(name));
        if (part.source instanceof Skin skin) {
            details.add(Decimals.count(skin.entries().size(), "attachment"));
        } else if (part.source instanceof Animation animation) {
            details.add(Decimals.seconds(animation.duration()) + " long");
        }
        List<String> users = ChangeViewFinder.animationsThatKey(name, own).stream()
                .map(it -> it.ownName)
                .toList();
        if (!users.isEmpty()) {
            details.add((kind == Change.Kind.ADDED ? "keyed in " : "was keyed in ") + Words.list(users));
        }
        Change change = Change.oneSided(name.kind(), part.ownName, kind, details, places.of(part.source));
        add(change.withFields(fieldsOf(name)), () -> finder.of(name));
    }

    private void compare(PartTraits old, PartTraits fresh) {
        PartName name = fresh.name;
        List<String> details = new ArrayList<>();
        for (PartTraits.Label label : differing(old, fresh)) {
            details.add(describe(label, old.traits.get(label), fresh.traits.get(label)));
        }
        if (causes.moved().contains(name)) {
            List<PartName> order = name.kind() == PartKind.SLOT ? after.names.slots : after.names.constraints;
            int place = order.indexOf(name);
            details.add((name.kind() == PartKind.SLOT ? "now drawn " : "now runs ")
                    + (place == 0
                            ? "first"
                            : "after " + Words.quoted(order.get(place - 1).name())));
        }
        // The key tells of its rename once for all skins.
        String formerName = name.isEntry() ? fresh.ownName : old.ownName;
        if (!details.isEmpty() || !formerName.equals(fresh.ownName)) {
            details.addAll(0, placeOf(name));
            Change change = Change.between(
                    name.kind(), formerName, fresh.ownName, shortened(details), newPlaces.of(fresh.source));
            add(change.withFields(fieldsOf(name)), () -> finder.of(name));
        }
    }

    private List<PartTraits.Label> differing(PartTraits old, PartTraits fresh) {
        Set<PartTraits.Label> labels = new LinkedHashSet<>(fresh.traits.keySet());
        labels.addAll(old.traits.keySet());
        List<PartTraits.Label> differing = new ArrayList<>();
        for (PartTraits.Label label : labels) {
            Trait one = old.traits.get(label);
            Trait other = fresh.traits.get(label);
            boolean same = one != null && other != null
                    ? one.matches(other, causes)
                    : Objects.requireNonNull(one == null ? other : one).followsFrom(causes);
            if (!same && !followsFromTarget(label)) {
                differing.add(label);
            }
        }
        return differing;
    }

    /** Keys go with their part, and an editor rewrites the deform keys of a mesh whose vertices were added or bound. */
    private boolean followsFromTarget(PartTraits.Label label) {
        PartName target = label.target();
        PartTraits old = before.parts.get(target);
        PartTraits fresh = after.parts.get(target);
        if (old == null || fresh == null) {
            return target != null;
        }
        return old.source instanceof Attachment one
                && fresh.source instanceof Attachment other
                && Movement.deformSize(before.names.rig, one) != Movement.deformSize(after.names.rig, other);
    }

    private static String describe(PartTraits.Label label, @Nullable Trait old, @Nullable Trait fresh) {
        if (old instanceof Trait.Numbers one && fresh instanceof Trait.Numbers other) {
            boolean measurable = one.values().size() == other.values().size() && one.slack() > 0;
            return measurable
                    ? label.describe() + " differ by up to " + Trait.Numbers.format(one.gapTo(other), one.slack())
                    : "other " + label.describe();
        }
        String from = old == null ? "none" : old.text(name -> Words.quoted(name.shown()));
        String to = fresh == null ? "none" : fresh.text(name -> Words.quoted(name.shown()));
        boolean readable = Math.max(from.length(), to.length()) <= LONGEST_VALUE && !from.equals(to);
        return readable ? label.describe() + " from " + from + " to " + to : "other " + label.describe();
    }

    private void compareAnimations(PartTraits old, Animation oldAnimation, PartTraits fresh, Animation animation) {
        List<String> details = new ArrayList<>();
        Map<String, Object> fields = new LinkedHashMap<>();
        double firstTime = -1;
        for (PartTraits.Label label : differing(old, fresh)) {
            Trait one = old.traits.get(label);
            Trait other = fresh.traits.get(label);
            if (!((one == null ? other : one) instanceof KeyedTrait keys)) {
                details.add(describe(label, one, other));
                continue;
            }
            double seconds = one == null || other == null
                    ? keys.firstKey()
                    : keys.timeOfChange(other, causes).orElse(0);
            String what = one == null
                    ? " is now keyed"
                    : other == null ? " is no longer keyed" : " at " + Decimals.seconds(seconds);
            details.add(label.describe() + what);
            PartName target = label.target();
            // The first bone speaks for the change, or else the first part of any kind.
            if (firstTime < 0 || target != null && target.kind() == PartKind.BONE && !fields.containsKey("bone")) {
                firstTime = seconds;
                fields.clear();
                fields.putAll(target == null ? Map.of() : Map.of(Words.id(target.kind()), target.shown()));
                fields.put("time", rounded(seconds, 4));
            }
        }
        if (details.isEmpty() && old.ownName.equals(fresh.ownName)) {
            return;
        }
        Movement.Peak peak =
                firstTime < 0 ? new Movement.Peak(0, 0, -1) : movement.ofKeys(oldAnimation, animation, firstTime);
        details = shortened(details);
        if (firstTime >= 0) {
            fields.put("movement", rounded(peak.units(), 3));
            fields.put("movementTime", rounded(peak.seconds(), 4));
        }
        if (peak.units() > 0) {
            details.add("largest movement " + Decimals.format(peak.units(), peak.units() < 1 ? 3 : 1) + " units, at "
                    + Decimals.seconds(peak.seconds()));
        }
        Change change =
                Change.between(PartKind.ANIMATION, old.ownName, fresh.ownName, details, newPlaces.of(animation));
        add(change.withFields(fields), () -> finder.at(fresh.name, peak));
    }

    private static BigDecimal rounded(double value, int places) {
        return new BigDecimal(Decimals.format(value, places));
    }

    private static List<String> shortened(List<String> details) {
        List<String> some = new ArrayList<>(details.subList(0, Math.min(MOST_DETAILS, details.size())));
        if (some.size() < details.size()) {
            some.add("and " + (details.size() - some.size()) + " more");
        }
        return some;
    }

    /** Where an attachment is; nothing for other parts. */
    private static List<String> placeOf(PartName name) {
        String place = fieldsOf(name).entrySet().stream()
                .filter(field -> !field.equals(Map.entry("skin", Skin.DEFAULT)))
                .map(field ->
                        field.getKey() + " " + Words.quoted(field.getValue().toString()))
                .collect(Collectors.joining(", "));
        return place.isEmpty() ? List.of() : List.of("in " + place);
    }

    private static Map<String, Object> fieldsOf(PartName name) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (PartName outer : name.scope()) {
            if (outer.isKey()) {
                fields.putAll(fieldsOf(outer));
            } else {
                fields.put(Words.id(outer.kind()), outer.name());
            }
        }
        return fields;
    }
}
