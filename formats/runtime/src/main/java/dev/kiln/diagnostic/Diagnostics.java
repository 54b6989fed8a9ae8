package dev.kiln.diagnostic;

import dev.kiln.Internal;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Collects the faults of one job in the order found, without repeats. Not for sharing between threads. */
public final class Diagnostics {
    private static final int MOST_SUGGESTIONS = 200;

    private final Set<Diagnostic> found = new LinkedHashSet<>();
    private int errorCount;

    public void add(Diagnostic diagnostic) {
        found.add(diagnostic);
        if (diagnostic.isError()) {
            errorCount++;
        }
    }

    public void add(Rule rule, Location where, String problem, String remedy) {
        add(new Diagnostic(rule, where, problem, remedy));
    }

    /** Adds a warning, whatever the rule's own severity. */
    @Internal
    public void warn(Rule rule, Location where, String problem, String remedy) {
        add(new Diagnostic(rule, Severity.WARNING, where, problem, remedy));
    }

    public void addAll(Diagnostics others) {
        others.found.forEach(this::add);
    }

    /** Runs one independent piece of work. Empty if it added an error or threw an {@link AssetException}. */
    @Internal
    public <T> Optional<T> attempt(Supplier<T> work) {
        int errorsBefore = errorCount;
        try {
            T result = work.get();
            return errorCount == errorsBefore ? Optional.of(result) : Optional.empty();
        } catch (AssetException e) {
            add(e.diagnostic());
            return Optional.empty();
        }
    }

    /** As {@link #attempt}, for work with no result. Returns whether it went without an error. */
    @Internal
    public boolean succeeds(Runnable work) {
        return attempt(() -> {
                    work.run();
                    return true;
                })
                .isPresent();
    }

    /**
     * As {@link Suggestions#didYouMean}, for a fault about to be added. Each search compares every known name, so it
     * stops once there are more faults than anyone reads.
     */
    @Internal
    public String didYouMean(String wanted, Collection<String> known, String otherwise) {
        return found.size() < MOST_SUGGESTIONS ? Suggestions.didYouMean(wanted, known, otherwise) : otherwise;
    }

    /** How many errors were added, repeats included: it grows whenever a piece of work fails. */
    @Internal
    public int errorCount() {
        return errorCount;
    }

    public boolean hasErrors() {
        return errorCount > 0;
    }

    public List<Diagnostic> list() {
        return List.copyOf(found);
    }

    @Override
    public String toString() {
        return found.stream().map(Diagnostic::toString).collect(Collectors.joining("\n"));
    }
}
