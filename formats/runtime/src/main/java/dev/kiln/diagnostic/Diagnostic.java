package dev.kiln.diagnostic;

/**
 * One fault in one place.
 *
 * @param problem what was found: lower case, with no closing full stop
 * @param remedy what to do, as whole sentences; may be empty
 */
public record Diagnostic(Rule rule, Severity severity, Location where, String problem, String remedy) {
    /** With the rule's own severity. */
    public Diagnostic(Rule rule, Location where, String problem, String remedy) {
        this(rule, rule.defaultSeverity(), where, problem, remedy);
    }

    public Diagnostic withSeverity(Severity other) {
        return new Diagnostic(rule, other, where, problem, remedy);
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** The problem followed by the remedy. */
    public String message() {
        return remedy.isEmpty() ? problem + "." : problem + ". " + remedy;
    }

    @Override
    public String toString() {
        return where + ": " + severity.id() + " " + rule.id() + ": " + message();
    }
}
