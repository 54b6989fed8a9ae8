package dev.kiln.cli.batch;

/** How much a command says. */
public enum Verbosity {
    /** Errors, and results that a script asked for. */
    QUIET,
    NORMAL,
    VERBOSE
}
