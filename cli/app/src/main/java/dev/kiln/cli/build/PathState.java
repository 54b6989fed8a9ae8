package dev.kiln.cli.build;

/**
 * The state of a path when a task ran.
 *
 * @param value a word without spaces: a fingerprint, or for a probe what was there
 * @param path portable
 */
record PathState(Kind kind, String value, String path) {
    /** How the task used the path. */
    enum Kind {
        READ,
        PROBED,
        LISTED,
        WROTE,
        /** An output that people may edit, and that is then kept. */
        WROTE_EDITABLE,
        /** The project file that the task is from, as a path from the output folder. */
        PROJECT
    }

    boolean isOutput() {
        return kind == Kind.WROTE || kind == Kind.WROTE_EDITABLE;
    }
}
