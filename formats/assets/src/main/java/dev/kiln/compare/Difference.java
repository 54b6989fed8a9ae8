package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;

/**
 * One way in which a part of an asset is not what was expected.
 *
 * @param part such as {@code the region "fist"}
 * @param detail what is said of the part, such as {@code is missing}
 */
@Internal
public record Difference(Kind kind, String part, String detail) {
    /** What became of the part. */
    public enum Kind {
        MISSING,
        EXTRA,
        CHANGED,
        REPAINTED
    }

    static Difference missing(String part) {
        return new Difference(Kind.MISSING, part, "is missing");
    }

    static Difference extra(String part) {
        return new Difference(Kind.EXTRA, part, "is extra");
    }

    static Difference changed(String part, String detail) {
        return new Difference(Kind.CHANGED, part, detail);
    }

    public Diagnostic toFault(Location where) {
        Rule rule = kind == Kind.REPAINTED ? Rule.RENDER_MISMATCH : Rule.POSE_MISMATCH;
        return new Diagnostic(rule, where, part + " " + detail, "");
    }
}
