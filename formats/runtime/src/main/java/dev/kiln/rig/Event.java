package dev.kiln.rig;

import org.jspecify.annotations.Nullable;

/**
 * A named signal to the game, with its payload. {@link Rig#events} holds the defaults; each key has its own copy.
 *
 * @param audio a sound file's path; null for none
 */
public record Event(
        String name,
        int intValue,
        float floatValue,
        String text,
        @Nullable String audio,
        float volume,
        float balance) {
    /** With no payload. */
    public Event(String name) {
        this(name, 0, 0, "", null, 1, 0);
    }
}
