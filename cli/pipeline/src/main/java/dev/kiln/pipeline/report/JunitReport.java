package dev.kiln.pipeline.report;

import dev.kiln.check.Report;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Severity;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** JUnit XML: a test case for each file, which fails with all of that file's errors. */
final class JunitReport {
    private final XMLStreamWriter xml;

    private JunitReport(XMLStreamWriter xml) {
        this.xml = xml;
    }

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
        StringWriter text = new StringWriter();
        try {
            JunitReport writer =
                    new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text));
            writer.writeSuite(byFile, fails, failures);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private void writeSuite(Map<String, List<Diagnostic>> byFile, Predicate<Diagnostic> fails, long failures)
            throws XMLStreamException {
        String[] counts = {
            "name", "kiln validate", "tests", "" + byFile.size(), "failures", "" + failures, "errors", "0"
        };
        xml.writeStartDocument("UTF-8", "1.0");
        start(0, "testsuites", counts);
        start(1, "testsuite", counts);
        xml.writeAttribute("skipped", "0");
        for (Map.Entry<String, List<Diagnostic>> file : byFile.entrySet()) {
            start(2, "testcase", "classname", "kiln.validate", "name", file.getKey());
            List<Diagnostic> failing = file.getValue().stream().filter(fails).toList();
            if (!failing.isEmpty()) {
                Diagnostic first = failing.get(0);
                writeLines(failing, "failure", "type", first.rule().id(), "message", first.message());
            }
            writeLines(file.getValue().stream().filter(fails.negate()).toList(), "system-out");
            xml.writeEndElement();
        }
        xml.writeCharacters("\n");
        xml.writeEndDocument();
    }

    private void writeLines(List<Diagnostic> lines, String element, String... attributes) throws XMLStreamException {
        if (!lines.isEmpty()) {
            start(3, element, attributes);
            xml.writeCharacters(legal(lines.stream().map(Diagnostic::toString).collect(Collectors.joining("\n"))));
            xml.writeEndElement();
        }
    }

    /** {@code attributes} are names and values in turn. */
    private void start(int depth, String element, String... attributes) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeStartElement(element);
        for (int i = 0; i < attributes.length; i += 2) {
            xml.writeAttribute(attributes[i], legal(attributes[i + 1]));
        }
    }

    /** XML 1.0 cannot hold most control characters or half a surrogate pair, and the writer does not check. */
    private static String legal(String text) {
        return text.replaceAll("[\\x00-\\x1f\\p{Cs}\\ufffe\\uffff&&[^\\t\\n\\r]]", "\ufffd");
    }
}
