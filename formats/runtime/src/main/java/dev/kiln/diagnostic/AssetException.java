package dev.kiln.diagnostic;

/** A fault that stops the work. {@link Diagnostics#attempt} turns it back into a value. */
public final class AssetException extends RuntimeException {
    private final Diagnostic diagnostic;

    public AssetException(Diagnostic diagnostic) {
        super(diagnostic.toString());
        this.diagnostic = diagnostic;
    }

    public AssetException(Rule rule, Location where, String problem, String remedy) {
        this(new Diagnostic(rule, where, problem, remedy));
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }
}
