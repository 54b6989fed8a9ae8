package dev.kiln.diagnostic;

import java.util.Locale;

/** How much a diagnostic matters. Only an error fails a run. */
public enum Severity {
    ERROR,
    WARNING,
    INFO;

    /** The word used in reports. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
