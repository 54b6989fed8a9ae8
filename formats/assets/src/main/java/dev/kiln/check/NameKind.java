package dev.kiln.check;

import dev.kiln.diagnostic.Words;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Event;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import java.util.List;
import java.util.function.Function;

/** The parts of a rig that game code asks for by name. */
enum NameKind {
    ANIMATION,
    EVENT,
    SKIN,
    BONE,
    SLOT;

    /** A part with its name. */
    record Named(String name, Object part) {}

    String noun() {
        return Words.id(this);
    }

    /** Whether files are named after these, as by {@code bake} or a conversion to Flax. */
    boolean namesFiles() {
        return this == ANIMATION || this == SKIN;
    }

    List<Named> in(Rig rig) {
        return switch (this) {
            case ANIMATION -> named(rig.animations(), Animation::name);
            case EVENT -> named(rig.events(), Event::name);
            case SKIN -> named(rig.skins(), Skin::name);
            case BONE -> named(rig.bones(), Bone::name);
            case SLOT -> named(rig.slots(), Slot::name);
        };
    }

    static <T> List<Named> named(List<T> parts, Function<T, String> nameOf) {
        return parts.stream().map(part -> new Named(nameOf.apply(part), part)).toList();
    }
}
