package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.io.Decimals;
import org.jspecify.annotations.Nullable;

/**
 * A skin, animation and time of a rig, and the part concerned.
 *
 * @param skin null for the default one
 * @param animation null for the setup pose
 * @param part such as {@code slot "hand"}; may be empty
 */
@Internal
public record PoseLocation(@Nullable String skin, @Nullable String animation, double seconds, String part) {
    public PoseLocation withPart(String kind, String name) {
        return new PoseLocation(skin, animation, seconds, kind + " \"" + name + "\"");
    }

    /** Such as {@code slot "hand" in "walk" at 0.25 s with skin "elf"}. */
    @Override
    public String toString() {
        String when = animation == null ? "the setup pose" : "\"" + animation + "\" at " + Decimals.seconds(seconds);
        return (part.isEmpty() ? "" : part + " in ") + when + (skin == null ? "" : " with skin \"" + skin + "\"");
    }
}
