package dev.kiln.cli.report;

import dev.kiln.check.Report;
import dev.kiln.cli.batch.Version;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.io.Escapes;
import dev.kiln.io.JsonText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SARIF 2.1.0, which code-scanning services read. */
final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    private SarifReport() {}

    static String write(Report report) {
        List<Rule> rules = report.diagnostics().stream()
                .map(Diagnostic::rule)
                .distinct()
                .sorted()
                .toList();
        Object driver = JsonText.object(
                "name",
                "Kiln",
                "version",
                Version.NUMBER,
                "rules",
                rules.stream().map(SarifReport::rule).toList());
        List<Object> results = report.diagnostics().stream()
                .map(diagnostic -> result(diagnostic, rules.indexOf(diagnostic.rule())))
                .toList();
        Object run = JsonText.object("tool", Map.of("driver", driver), "results", results);
        return JsonText.pretty(JsonText.object("$schema", SCHEMA, "version", "2.1.0", "runs", List.of(run)));
    }

    private static Object rule(Rule rule) {
        RuleGuide guide = RuleGuide.of(rule);
        return JsonText.object(
                "id", rule.id(),
                "shortDescription", text(guide.catches()),
                "fullDescription", text(guide.catches() + " " + guide.harm()),
                "help", text(guide.remedy()),
                "defaultConfiguration", Map.of("level", level(rule.defaultSeverity())));
    }

    private static Object result(Diagnostic diagnostic, int ruleIndex) {
        return JsonText.object(
                "ruleId", diagnostic.rule().id(),
                "ruleIndex", ruleIndex,
                "level", level(diagnostic.severity()),
                "message", text(diagnostic.message()),
                "locations", List.of(location(diagnostic.where())));
    }

    private static Object location(Location where) {
        Map<String, @Nullable Object> physical = JsonText.object("artifactLocation", Map.of("uri", uri(where.file())));
        if (where.line() > 0) {
            physical.put("region", Map.of("startLine", where.line()));
        } else if (where.offset() >= 0) {
            physical.put("region", Map.of("byteOffset", where.offset()));
        }
        Map<String, @Nullable Object> location = JsonText.object("physicalLocation", physical);
        if (!where.pointer().isEmpty()) {
            location.put("logicalLocations", List.of(Map.of("fullyQualifiedName", where.pointer())));
        }
        return location;
    }

    /** Relative to the working folder where it can be, since services match paths against the checkout. */
    private static String uri(Path file) {
        Path shown = GithubReport.fromWorkingFolder(file);
        if (shown.isAbsolute()) {
            return shown.toUri().toASCIIString();
        }
        return Escapes.urlPath(Report.portable(shown));
    }

    /** In a SARIF message, square brackets can make a link. */
    private static Object text(String text) {
        return Map.of("text", text.contains("](") ? text.replaceAll("[\\\\\\[\\]]", "\\\\$0") : text);
    }

    private static String level(Severity severity) {
        return severity == Severity.INFO ? "note" : severity.id();
    }
}
