package dev.kiln.diff;

import dev.kiln.rig.Animation;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Event;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The names of a rig's parts by their indexes, after some renames. */
final class RigNames {
    final Rig rig;
    final List<PartName> bones;
    final List<PartName> slots;
    final List<PartName> constraints;
    final List<PartName> skins;
    final List<PartName> events;
    final List<PartName> animations;

    /** From a name whose scope has been renamed already. */
    private final Map<PartName, PartName> renames;

    RigNames(Rig rig, Map<PartName, PartName> renames) {
        this.rig = rig;
        this.renames = renames;
        bones = list(PartKind.BONE, rig.bones(), Bone::name);
        slots = list(PartKind.SLOT, rig.slots(), Slot::name);
        constraints = list(PartKind.CONSTRAINT, rig.constraints(), Constraint::name);
        skins = list(PartKind.SKIN, rig.skins(), Skin::name);
        events = list(PartKind.EVENT, rig.events(), Event::name);
        animations = list(PartKind.ANIMATION, rig.animations(), Animation::name);
    }

    private <T> List<PartName> list(PartKind kind, List<T> parts, Function<T, String> nameOf) {
        Set<PartName> taken = new HashSet<>();
        List<PartName> names = new ArrayList<>();
        for (T part : parts) {
            String type = part instanceof Constraint constraint
                    ? ConstraintKind.of(constraint).key()
                    : "";
            PartName name = new PartName(kind, nameOf.apply(part), List.of(), type);
            for (int repeat = 2; !taken.add(name); repeat++) {
                name = new PartName(kind, name.name(), List.of(), type + repeat);
            }
            names.add(renamed(name));
        }
        return names;
    }

    private PartName renamed(PartName name) {
        return renames.getOrDefault(name, name);
    }

    PartName of(PartKind kind, String name) {
        return renamed(new PartName(kind, name));
    }

    @Nullable
    PartName keyOrNone(int slot, @Nullable String key) {
        return key == null ? null : key(slot, key);
    }

    PartName key(int slot, String key) {
        return renamed(PartName.key(slots.get(slot), key));
    }

    PartName entry(AttachmentRef ref) {
        Skin.Entry entry = rig.entry(ref);
        return PartName.entry(skins.get(ref.skin()), key(entry.slot(), entry.key()));
    }

    List<PartName> targets(Property.Target target) {
        return switch (target) {
            case BONE -> bones;
            case SLOT -> slots;
            case CONSTRAINT -> constraints;
        };
    }

    static List<PartName> at(Ints indexes, List<PartName> names) {
        return indexes.stream().mapToObj(names::get).toList();
    }

    /** For each of {@code from}, its index in {@code to}, or -1. */
    static int[] indexesIn(List<PartName> from, List<PartName> to) {
        Map<PartName, Integer> indexes = new HashMap<>();
        for (int index = 0; index < to.size(); index++) {
            indexes.put(to.get(index), index);
        }
        return from.stream().mapToInt(name -> indexes.getOrDefault(name, -1)).toArray();
    }
}
