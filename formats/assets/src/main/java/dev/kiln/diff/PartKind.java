package dev.kiln.diff;

import dev.kiln.Internal;

/** What a change can be about, in the order in which changes are listed. */
@Internal
public enum PartKind {
    ASSET,
    ANIMATION,
    REGION,
    SKIN,
    ATTACHMENT,
    BONE,
    SLOT,
    CONSTRAINT,
    EVENT;

    /** Whether game code is likely to ask for such a part by its name. */
    boolean isNamedByGames() {
        return this == ANIMATION || this == SKIN || this == EVENT || this == SLOT || this == BONE;
    }
}
