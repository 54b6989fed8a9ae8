package dev.kiln.cli.build;

/**
 * One thing that was true of a path when a task ran.
 *
 * @param value a word without spaces: a fingerprint, or for a probe what was there
 * @param path portable
 */
record Fact(Kind kind, String value, String path) {
    /** What about the path mattered. */
    enum Kind {
        READ,
        PROBED,
        LISTED,
        WROTE
    }
}
