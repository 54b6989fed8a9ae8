package dev.kiln.diagnostic;

/** How much a diagnostic matters. Only an error fails a run. */
public enum Severity {
    ERROR,
    WARNING,
    INFO;

    /** The word used in reports. */
    public String id() {
        return Words.id(this);
    }
}
