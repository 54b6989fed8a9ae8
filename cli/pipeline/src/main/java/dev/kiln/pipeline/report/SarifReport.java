package dev.kiln.pipeline.report;

import dev.kiln.check.Report;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.files.Sha256;
import dev.kiln.json.JsonText;
import dev.kiln.pipeline.job.Version;
import dev.kiln.text.Escapes;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SARIF 2.1.0, which code-scanning services read. */
final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    private static final Pattern QUOTED_OR_NUMBER = Pattern.compile("\"[^\"]*+\"|[\\d.,]++");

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
        Map<String, Integer> repeats = new HashMap<>();
        List<Object> results = new ArrayList<>();
        for (Diagnostic diagnostic : report.diagnostics()) {
            String hash = identityOf(diagnostic);
            String fingerprint = hash + ":" + repeats.merge(hash, 1, Integer::sum);
            results.add(result(diagnostic, rules.indexOf(diagnostic.rule()), fingerprint));
        }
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

    /**
     * What identifies a finding across commits: its rule, its file and the names that it quotes, but no line or
     * measured figure, since those change with any edit.
     */
    private static String identityOf(Diagnostic diagnostic) {
        String problem = QUOTED_OR_NUMBER
                .matcher(diagnostic.problem())
                .replaceAll(match -> match.group().startsWith("\"") ? "$0" : "");
        String identity = diagnostic.rule().id() + "\n" + uri(diagnostic.where().file()) + "\n" + problem;
        return HexFormat.of().formatHex(Sha256.of(StandardCharsets.UTF_8.encode(identity)), 0, 8);
    }

    private static Object result(Diagnostic diagnostic, int ruleIndex, String fingerprint) {
        return JsonText.object(
                "ruleId", diagnostic.rule().id(),
                "ruleIndex", ruleIndex,
                "level", level(diagnostic.severity()),
                "message", message(diagnostic),
                "locations", List.of(location(diagnostic.where())),
                "partialFingerprints", Map.of("primaryLocationLineHash", fingerprint));
    }

    private static Object location(Location where) {
        Map<String, @Nullable Object> physical = JsonText.object("artifactLocation", Map.of("uri", uri(where.file())));
        // GitHub needs a line in every result, also for a binary file or a whole one.
        Map<String, @Nullable Object> region = JsonText.object("startLine", Math.max(1, where.line()));
        if (where.offset() >= 0) {
            region.put("byteOffset", where.offset());
        }
        physical.put("region", region);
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

    /** GitHub shows no byte offset, so the message has it. */
    private static Object message(Diagnostic diagnostic) {
        long offset = diagnostic.where().offset();
        return text((offset >= 0 ? "byte " + offset + ": " : "") + diagnostic.message());
    }

    /** In a SARIF message, braces mark a placeholder, and square brackets can make a link. */
    private static Object text(String text) {
        String unlinked = text.contains("](") ? text.replaceAll("[\\\\\\[\\]]", "\\\\$0") : text;
        return Map.of("text", unlinked.replace("{", "{{").replace("}", "}}"));
    }

    private static String level(Severity severity) {
        return severity == Severity.INFO ? "note" : severity.id();
    }
}
