package dev.kiln.pipeline.report;

import dev.kiln.check.Measurement;
import dev.kiln.check.Report;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Severity;
import dev.kiln.io.Decimals;
import dev.kiln.json.JsonText;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For a script: every finding and every measurement. */
final class JsonReport {
    private JsonReport() {}

    static String write(Report report, boolean strict) {
        return JsonText.pretty(JsonText.object(
                "diagnostics",
                report.diagnostics().stream().map(JsonReport::diagnostic).toList(),
                "budgets",
                report.measurements().stream().map(JsonReport::measurement).toList(),
                "files",
                report.files().stream().map(Report::portable).toList(),
                "errors",
                report.count(Severity.ERROR),
                "warnings",
                report.count(Severity.WARNING),
                "infos",
                report.count(Severity.INFO),
                "passed",
                report.passes(strict)));
    }

    private static Map<String, @Nullable Object> diagnostic(Diagnostic diagnostic) {
        Location where = diagnostic.where();
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("rule", diagnostic.rule().id());
        fields.put("severity", diagnostic.severity().id());
        fields.put("file", Report.portable(where.file()));
        fields.put("line", where.line() > 0 ? where.line() : null);
        fields.put("pointer", where.pointer().isEmpty() ? null : where.pointer());
        fields.put("offset", where.offset() >= 0 ? where.offset() : null);
        fields.put("message", diagnostic.message());
        return fields;
    }

    private static Map<String, @Nullable Object> measurement(Measurement measurement) {
        Double limit = measurement.limit();
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("budget", measurement.budget().id());
        fields.put("rule", measurement.budget().rule().id());
        fields.put("file", Report.portable(measurement.file()));
        fields.put("value", number(measurement.value()));
        fields.put("limit", limit == null ? null : number(limit));
        fields.put("at", measurement.at().isEmpty() ? null : measurement.at());
        return fields;
    }

    private static BigDecimal number(double value) {
        return new BigDecimal(Decimals.format(value, 2));
    }
}
