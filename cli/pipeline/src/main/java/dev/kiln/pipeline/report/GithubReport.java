package dev.kiln.pipeline.report;

import dev.kiln.check.Report;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Severity;
import dev.kiln.io.FileNames;
import dev.kiln.text.Escapes;
import java.nio.file.Path;

/** Workflow commands, which GitHub Actions shows as annotations on the files. */
final class GithubReport {
    private GithubReport() {}

    static String write(Report report) {
        StringBuilder text = new StringBuilder();
        for (Diagnostic diagnostic : report.diagnostics()) {
            Location where = diagnostic.where();
            Severity severity = diagnostic.severity();
            String file = Report.portable(fromWorkingFolder(where.file()));
            text.append("::").append(severity == Severity.INFO ? "notice" : severity.id());
            text.append(" file=").append(property(file));
            text.append(where.line() > 0 ? ",line=" + where.line() : "");
            text.append(",title=").append(diagnostic.rule().id()).append("::");
            // GitHub annotates only ten of each level for a step. The log shows the rest, without their properties.
            text.append(data(file)).append(where.line() > 0 ? ":" + where.line() : "");
            text.append(where.offset() >= 0 ? ": byte " + where.offset() + ": " : ": ");
            text.append(data(diagnostic.message())).append('\n');
        }
        return text.append(TextReport.summary(report)).append('\n').toString();
    }

    /** The relative path of a file below the working folder; any other file as it was given. */
    static Path fromWorkingFolder(Path file) {
        Path here = FileNames.absolute(Path.of(""));
        Path absolute = FileNames.absolute(file);
        return absolute.startsWith(here) && !absolute.equals(here) ? here.relativize(absolute) : file;
    }

    private static String data(String text) {
        return Escapes.printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"));
    }

    private static String property(String text) {
        return data(text).replace(":", "%3A").replace(",", "%2C");
    }
}
