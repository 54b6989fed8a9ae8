package dev.kiln.check;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Decimals;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;

/** What the checks of one file have found. Not for sharing between threads. */
final class Findings {

    final Path file;
    final Expectations expected;
    final Diagnostics diagnostics = new Diagnostics();
    private final Map<Budget, Measurement> peaks = new EnumMap<>(Budget.class);

    Findings(Path file, Expectations expected) {
        this.file = file;
        this.expected = expected;
    }

    void add(Rule rule, Location where, String problem, String remedy) {
        diagnostics.add(rule, where, problem, remedy);
    }

    void measure(Budget budget, double value) {
        measure(budget, value, () -> "");
    }

    /** Keeps the highest value, and of equal ones the first. */
    void measure(Budget budget, double value, Supplier<String> at) {
        Measurement peak = peaks.get(budget);
        if (peak == null || value > peak.value()) {
            peaks.put(budget, new Measurement(file, budget, value, value > 0 ? at.get() : "", expected.limit(budget)));
        }
    }

    /** As if the other's checks had run here, after this one's. */
    void addAll(Findings other) {
        diagnostics.addAll(other.diagnostics);
        other.peaks.values().forEach(peak -> measure(peak.budget(), peak.value(), peak::at));
    }

    Collection<Measurement> measurements() {
        return peaks.values();
    }

    /** Reports each peak that is over its limit. */
    void enforceBudgets() {
        for (Measurement peak : peaks.values()) {
            Double limit = peak.limit();
            if (limit != null && peak.value() > limit) {
                String figure =
                        Decimals.format(peak.value(), 2) + " " + peak.budget().unit();
                add(
                        peak.budget().rule(),
                        Location.of(file),
                        figure + (peak.at().isEmpty() ? "" : " (" + peak.at() + ")") + " is over the budget of "
                                + Decimals.format(limit, 2),
                        peak.budget().remedy());
            }
        }
    }
}
