package dev.kiln.diff;

import java.util.Set;

/**
 * The changes that are reported by themselves, so that what follows from them is not.
 *
 * @param oneSided the parts that only one version has
 * @param moved the slots and constraints that have another place in their order
 */
record KnownCauses(Set<PartName> oneSided, Set<PartName> moved) {
    boolean isOneSided(PartName name) {
        return oneSided.contains(name);
    }

    boolean isMovedSlot(PartName name) {
        return name.kind() == PartKind.SLOT && moved.contains(name);
    }
}
