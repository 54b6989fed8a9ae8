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
    static final String EXPORT_AGAIN = "Export the file again.";

    private final Places places;
    private final Diagnostics diagnostics;
    private final @Nullable IntegrityScope owner;
    private final Supplier<String> kind;
    private final @Nullable String name;
    private final Object part;
    private boolean sound = true;

    /** The rig as a whole. */
    IntegrityScope(Places places, Diagnostics diagnostics) {
        this(places, diagnostics, null, () -> "the rig", null, places);
    }

    private IntegrityScope(
            Places places,
            Diagnostics diagnostics,
            @Nullable IntegrityScope owner,
            Supplier<String> kind,
            @Nullable String name,
            Object part) {
        this.places = places;
        this.diagnostics = diagnostics;
        this.owner = owner;
        this.kind = kind;
        this.name = name;
        this.part = part;
    }

    IntegrityScope part(String partKind, @Nullable String partName, Object object) {
        return new IntegrityScope(places, diagnostics, this, () -> partKind, partName, object);
    }

    /** A part whose description is made only if it has a fault. */
    IntegrityScope part(Supplier<String> description, Object object) {
        return new IntegrityScope(places, diagnostics, this, description, null, object);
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
        String own = name == null ? kind.get() : kind.get() + " \"" + name + "\"";
        return owner == null || owner.owner == null ? own : own + " in " + owner.label();
    }

    /** Reports what the part does wrong, such as "is its own parent". */
    void fault(Rule rule, String predicate, String remedy) {
        if (sound) {
            diagnostics.add(rule, where(), label() + " " + predicate, remedy);
        }
        sound = false;
    }

    boolean refersTo(String what, int index, List<?> among) {
        boolean exists = index >= 0 && index < among.size();
        if (!exists) {
            fault(
                    Rule.REFERENCE_MISSING,
                    "refers to " + what + " " + index + ", but there " + howMany(among.size()),
                    EXPORT_AGAIN);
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
            fault(rule, "has " + found + " " + things + " where it needs " + needed, EXPORT_AGAIN);
        }
    }

    void finite(String what, float... values) {
        for (float value : values) {
            if (!Float.isFinite(value)) {
                notFinite(what, value);
            }
        }
    }

    void finite(String what, Floats values) {
        for (int i = 0; i < values.size(); i++) {
            if (!Float.isFinite(values.get(i))) {
                notFinite(what, values.get(i));
                return;
            }
        }
    }

    void finite(Color color) {
        finite("colour", color.red(), color.green(), color.blue(), color.alpha());
    }

    void finite(Event event) {
        finite("payload", event.floatValue(), event.volume(), event.balance());
    }

    private void notFinite(String what, float value) {
        fault(Rule.VALUE_NOT_FINITE, "has " + value + " in its " + what, "Give it a real number.");
    }
}
