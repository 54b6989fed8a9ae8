package dev.kiln.diff;

import java.util.OptionalDouble;

/** A property that an animation sets over time. */
interface KeyedTrait extends Trait {
    /** The time of the key that differs most from a later version's; empty if they match. */
    OptionalDouble timeOfChange(Trait after, KnownCauses causes);

    /** In seconds. */
    double firstKey();

    @Override
    default boolean matches(Trait after, KnownCauses causes) {
        return timeOfChange(after, causes).isEmpty();
    }
}
