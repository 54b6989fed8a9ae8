package dev.kiln.diff;

import dev.kiln.diagnostic.Words;
import dev.kiln.rig.Skin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a part of a rig without its index, so that it can be found in another version. An attachment's key is
 * scoped by its slot, and is shared by all skins. One skin's entry for it has no name of its own: its scope is the skin
 * and the key.
 *
 * @param qualifier tells apart parts of one name, such as an IK and a transform constraint
 */
record PartName(PartKind kind, String name, List<PartName> scope, String qualifier) {
    PartName(PartKind kind, String name) {
        this(kind, name, List.of(), "");
    }

    static PartName key(PartName slot, String key) {
        return new PartName(PartKind.ATTACHMENT, key, List.of(slot), "");
    }

    static PartName entry(PartName skin, PartName key) {
        return new PartName(PartKind.ATTACHMENT, "", List.of(skin, key), "");
    }

    boolean isEntry() {
        return scope.size() == 2;
    }

    boolean isKey() {
        return scope.size() == 1;
    }

    /** The name that an artist knows it by. */
    String shown() {
        return isEntry() ? scope.get(1).name : name;
    }

    /** Such as {@code attachment "fist" of slot "hand" in skin "elf"}. */
    String describe() {
        if (isEntry()) {
            PartName skin = scope.get(0);
            return scope.get(1).describe() + (skin.name.equals(Skin.DEFAULT) ? "" : " in " + skin.describe());
        }
        return Words.id(kind) + " " + Words.quoted(name)
                + (isKey() ? " of " + scope.get(0).describe() : "");
    }

    // Java links a record's own equals and hashCode on first use, which is slow in a short command.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PartName that
                && kind == that.kind
                && name.equals(that.name)
                && qualifier.equals(that.qualifier)
                && scope.equals(that.scope);
    }

    @Override
    public int hashCode() {
        return (name.hashCode() * 31 + scope.hashCode()) * 31 + kind.ordinal();
    }
}
