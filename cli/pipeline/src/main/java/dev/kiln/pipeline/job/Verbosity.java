package dev.kiln.pipeline.job;

import dev.kiln.Internal;

/** How much a command says. */
@Internal
public enum Verbosity {
    /** Errors, and results that a script asked for. */
    QUIET,
    NORMAL,
    VERBOSE
}
