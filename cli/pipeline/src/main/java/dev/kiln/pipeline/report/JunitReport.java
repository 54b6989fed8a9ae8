package dev.kiln.pipeline.report;

import dev.kiln.check.Report;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Severity;
import dev.kiln.text.Escapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** JUnit XML: a test case for each file, which fails with all of that file's errors. */
final class JunitReport {
    private JunitReport() {}

    static String write(Report report, boolean strict) {
        Map<String, List<Diagnostic>> byFile = new TreeMap<>();
        report.files().forEach(file -> byFile.put(Report.portable(file), new ArrayList<>()));
        for (Diagnostic diagnostic : report.diagnostics()) {
            byFile.computeIfAbsent(Report.portable(diagnostic.where().file()), file -> new ArrayList<>())
                    .add(diagnostic);
        }
        Predicate<Diagnostic> fails = it -> it.isError() || (strict && it.severity() == Severity.WARNING);
        long failures = byFile.values().stream()
                .filter(found -> found.stream().anyMatch(fails))
                .count();
        String counts =
                " name=\"kiln validate\" tests=\"" + byFile.size() + "\" failures=\"" + failures + "\" errors=\"0\"";
        StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        xml.append("<testsuites")
                .append(counts)
                .append(">\n  <testsuite")
                .append(counts)
                .append(" skipped=\"0\">\n");
        byFile.forEach(
                (file, found) -> appendCase(xml, file, found.stream().collect(Collectors.partitioningBy(fails))));
        return xml.append("  </testsuite>\n</testsuites>\n").toString();
    }

    private static void appendCase(StringBuilder xml, String file, Map<Boolean, List<Diagnostic>> byFailing) {
        List<Diagnostic> failing = byFailing.getOrDefault(true, List.of());
        List<Diagnostic> others = byFailing.getOrDefault(false, List.of());
        xml.append("    <testcase classname=\"kiln.validate\" name=\"").append(Escapes.markup(file));
        if (failing.isEmpty() && others.isEmpty()) {
            xml.append("\"/>\n");
            return;
        }
        xml.append("\">\n");
        if (!failing.isEmpty()) {
            xml.append("      <failure type=\"").append(failing.get(0).rule().id());
            xml.append("\" message=\"").append(Escapes.markup(failing.get(0).message()));
            xml.append("\">").append(lines(failing)).append("</failure>\n");
        }
        if (!others.isEmpty()) {
            xml.append("      <system-out>").append(lines(others)).append("</system-out>\n");
        }
        xml.append("    </testcase>\n");
    }

    private static String lines(List<Diagnostic> diagnostics) {
        return diagnostics.stream().map(it -> Escapes.markup(it.toString())).collect(Collectors.joining("\n"));
    }
}
