package dev.kiln.pipeline.report;

import dev.kiln.check.Budget;
import dev.kiln.check.Measurement;
import dev.kiln.check.Report;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Severity;
import dev.kiln.io.Decimals;
import dev.kiln.pipeline.job.Verbosity;
import dev.kiln.text.Escapes;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** For a person: a line for each finding, the highest figure for each budget, and a count. */
final class TextReport {
    private TextReport() {}

    static String write(Report report, Verbosity verbosity) {
        StringBuilder text = new StringBuilder();
        for (Diagnostic diagnostic : report.diagnostics()) {
            // Warnings are shown even when quiet, since with --strict they fail the run.
            if (verbosity != Verbosity.QUIET || diagnostic.severity() != Severity.INFO) {
                text.append(Escapes.printable(diagnostic.toString())).append('\n');
            }
        }
        if (verbosity == Verbosity.QUIET) {
            return text.toString();
        }
        List<Measurement> shown = verbosity == Verbosity.VERBOSE ? report.measurements() : highest(report);
        if (!shown.isEmpty()) {
            text.append(text.isEmpty() ? "" : "\n").append(row("Budget", "Highest", "Limit", "Where"));
            shown.forEach(measurement -> text.append(row(measurement)));
            text.append('\n');
        }
        return text.append(summary(report)).append('\n').toString();
    }

    static String summary(Report report) {
        return "Checked " + Decimals.count(report.files().size(), "file") + ": "
                + Decimals.count(report.count(Severity.ERROR), "error") + ", "
                + Decimals.count(report.count(Severity.WARNING), "warning") + ", "
                + Decimals.count(report.count(Severity.INFO), "note") + ".";
    }

    private static List<Measurement> highest(Report report) {
        Map<Budget, Measurement> highest = new EnumMap<>(Budget.class);
        for (Measurement measurement : report.measurements()) {
            if (measurement.value() > 0) {
                highest.merge(measurement.budget(), measurement, (a, b) -> b.value() > a.value() ? b : a);
            }
        }
        return List.copyOf(highest.values());
    }

    private static String row(Measurement measurement) {
        Budget budget = measurement.budget();
        Double limit = measurement.limit();
        return row(
                budget.id(),
                figure(budget, measurement.value()),
                limit == null ? "-" : figure(budget, limit),
                measurement.file() + (measurement.at().isEmpty() ? "" : ", " + measurement.at()));
    }

    private static String row(String budget, String value, String limit, String where) {
        return String.format(Locale.ROOT, "%-22s%9s%10s  %s", budget, value, limit, Escapes.printable(where)) + "\n";
    }

    private static String figure(Budget budget, double value) {
        return budget.isInBytes() ? Decimals.bytes((long) value) : Decimals.format(value, 2);
    }
}
