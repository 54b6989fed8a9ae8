package dev.kiln.rig;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A part of a rig under check. It reports only its first fault, since later ones tend to follow from that. */
final class IntegrityScope {

    private final Places places;
    private final Diagnostics diagnostics;
    private final @Nullable IntegrityScope owner;
    /** Called only if the part has a fault. */
    private final Supplier<String> description;

    private final Object part;
    private boolean sound = true;

    /** The rig as a whole. */
    IntegrityScope(Places places, Diagnostics diagnostics) {
        this(places, diagnostics, null, () -> "the rig", places);
    }

    private IntegrityScope(
            Places places,
            Diagnostics diagnostics,
            @Nullable IntegrityScope owner,
            Supplier<String> description,
            Object part) {
        this.places = places;
        this.diagnostics = diagnostics;
        this.owner = owner;
        this.description = description;
        this.part = part;
    }

    IntegrityScope part(String kind, String name, Object object) {
        return part(() -> kind + " \"" + name + "\"", object);
    }

    IntegrityScope part(Supplier<String> partDescription, Object object) {
        return new IntegrityScope(places, diagnostics, this, partDescription, object);
    }

    boolean isSound() {
        return sound;
    }

    /** The place of the part, or else of the nearest owner whose reader noted one. */
    Location where() {
        Location location = places.of(part);
        boolean noted = location.line() > 0
                || location.offset() >= 0
                || !location.pointer().isEmpty();
        return noted || owner == null || !location.file().equals(places.file()) ? location : owner.where();
    }

    private String label() {
        String own = description.get();
        return owner == null || owner.owner == null ? own : own + " in " + owner.label();
    }

    /** Reports what the part does wrong, such as "is its own parent". */
    void fault(Rule rule, String predicate, String remedy) {
        if (sound) {
            diagnostics.add(rule, where(), label() + " " + predicate, remedy);
        }
        sound = false;
    }

    /** The same for a fault that only a damaged export has. */
    void fault(Rule rule, String predicate) {
        fault(rule, predicate, "Export the file again.");
    }

    boolean refersTo(String what, int index, List<?> among) {
        boolean exists = index >= 0 && index < among.size();
        if (!exists) {
            fault(Rule.REFERENCE_MISSING, "refers to " + what + " " + index + ", but there " + howMany(among.size()));
        }
        return exists;
    }

    static String howMany(int count) {
        if (count == 0) {
            return "are none";
        }
        return count == 1 ? "is only one" : "are only " + count;
    }

    void refersToAll(String what, Ints indexes, List<?> among) {
        for (int i = 0; i < indexes.size() && sound; i++) {
            refersTo(what, indexes.get(i), among);
        }
    }

    void size(Rule rule, String things, long found, long needed) {
        if (found != needed) {
            fault(rule, "has " + found + " " + things + " where it needs " + needed);
        }
    }

    void finite(String what, float... values) {
        for (float value : values) {
            if (!Float.isFinite(value)) {
                fault(Rule.VALUE_NOT_FINITE, "has " + value + " in its " + what, "Give it a real number.");
            }
        }
    }

    void finite(String what, Floats values) {
        finite(what, values.values);
    }

    void finite(Color color) {
        finite("colour", color.red(), color.green(), color.blue(), color.alpha());
    }

    void finite(Event event) {
        finite("payload", event.floatValue(), event.volume(), event.balance());
    }
}
