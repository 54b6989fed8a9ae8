package dev.kiln.diff;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Location;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One edit.
 *
 * @param name the part's new name; its old one if it was removed
 * @param formerName null unless it was renamed
 * @param breaking whether a name that game code may use is gone
 * @param details what differs, in phrases for a person
 * @param fields the figures and names that scripts get, by their JSON keys
 * @param where in the new version, or in the old one if the part was removed
 */
@Internal
public record Change(
        PartKind part,
        String name,
        Kind kind,
        @Nullable String formerName,
        boolean breaking,
        List<String> details,
        Map<String, Object> fields,
        Location where) {

    /** What became of the part. One that was renamed may have been changed as well. */
    public enum Kind {
        ADDED,
        REMOVED,
        RENAMED,
        CHANGED
    }

    /** A part that only one version has, as {@code kind} says. */
    public static Change oneSided(PartKind part, String name, Kind kind, List<String> details, Location where) {
        boolean breaking = kind == Kind.REMOVED && part.isNamedByGames();
        return new Change(part, name, kind, null, breaking, details, Map.of(), where);
    }

    /** A part that both versions have. */
    public static Change between(PartKind part, String before, String after, List<String> details, Location where) {
        return before.equals(after)
                ? new Change(part, after, Kind.CHANGED, null, false, details, Map.of(), where)
                : new Change(part, after, Kind.RENAMED, before, part.isNamedByGames(), details, Map.of(), where);
    }

    public Change withFields(Map<String, Object> others) {
        return new Change(part, name, kind, formerName, breaking, details, others, where);
    }

    public Change withBreaking(boolean other) {
        return new Change(part, name, kind, formerName, other, details, fields, where);
    }

    public String nameBefore() {
        return formerName == null ? name : formerName;
    }
}
