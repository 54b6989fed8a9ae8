package dev.kiln.pipeline.report;

import dev.kiln.Internal;
import dev.kiln.check.Report;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Severity;
import dev.kiln.io.FileNames;
import dev.kiln.text.Escapes;
import java.nio.file.Path;

/** Workflow commands, which GitHub Actions shows as annotations on the files. */
@Internal
public final class GithubReport {
    private GithubReport() {}

    static String write(Report report) {
        StringBuilder text = new StringBuilder();
        for (Diagnostic diagnostic : report.diagnostics()) {
            String level = diagnostic.severity() == Severity.INFO
                    ? "notice"
                    : diagnostic.severity().id();
            text.append(annotation(level, diagnostic.where(), diagnostic.rule().id(), diagnostic.message()));
        }
        return text.append(TextReport.summary(report)).append('\n').toString();
    }

    /** One line. GitHub annotates only ten of each level for a step, so the message repeats the place for the log. */
    public static String annotation(String level, Location where, String title, String message) {
        String file = Report.portable(fromWorkingFolder(where.file()));
        return "::" + level + " file=" + property(file) + (where.line() > 0 ? ",line=" + where.line() : "")
                + ",title=" + property(title) + "::" + data(file) + (where.line() > 0 ? ":" + where.line() : "")
                + (where.offset() >= 0 ? ": byte " + where.offset() + ": " : ": ") + data(message) + "\n";
    }

    /** A line for the log alone. It must start with Kiln's own words; the older form of command counts anywhere. */
    public static String logLine(String text) {
        return Escapes.printable(text).replace("##[", "## [") + "\n";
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
