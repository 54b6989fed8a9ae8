package dev.kiln.flax.container;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Collects the faults of one file, up to a limit, so that a file damaged throughout does not flood the report. */
@Internal
public final class FileFaults {
    public static final String DAMAGED = "The file is damaged; restore it, or import it again in the Flax editor.";

    private static final int MOST_OF_ONE_RULE = 20;

    private final Diagnostics diagnostics;
    private final Map<String, Integer> counts = new HashMap<>();

    public FileFaults(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    public void add(Rule rule, Location where, String problem, String remedy) {
        add(new Diagnostic(rule, where, problem, remedy));
    }

    void add(Diagnostic fault) {
        int count = counts.merge(fault.rule().id() + fault.severity().id(), 1, Integer::sum);
        if (count < MOST_OF_ONE_RULE) {
            diagnostics.add(fault);
        } else if (count == MOST_OF_ONE_RULE) {
            String remedy = (fault.remedy() + " Further faults of this kind in the file are not listed.").strip();
            diagnostics.add(new Diagnostic(fault.rule(), fault.severity(), fault.where(), fault.problem(), remedy));
        }
    }

    /** Runs one independent piece of reading. Empty only if it threw an {@link AssetException}. */
    public <T> Optional<T> attempt(Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (AssetException e) {
            add(e.diagnostic());
            return Optional.empty();
        }
    }
}
