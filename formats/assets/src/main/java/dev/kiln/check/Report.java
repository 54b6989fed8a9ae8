package dev.kiln.check;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Severity;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/**
 * The outcome of a validation, in an order that depends only on the files.
 *
 * @param files the assets that were checked
 */
public record Report(List<Path> files, List<Diagnostic> diagnostics, List<Measurement> measurements) {
    private static final Comparator<Path> BY_NAME = Comparator.comparing(Report::portable);
    private static final Comparator<Diagnostic> BY_PLACE = Comparator.comparing(
                    (Diagnostic it) -> it.where().file(), BY_NAME)
            .thenComparingInt(it -> it.where().line())
            .thenComparingLong(it -> it.where().offset())
            .thenComparing(it -> it.rule().id())
            .thenComparing(Diagnostic::message);

    /** Sorts the lists, and drops repeats. */
    public Report {
        files = files.stream().distinct().sorted(BY_NAME).toList();
        diagnostics = diagnostics.stream().distinct().sorted(BY_PLACE).toList();
        measurements = measurements.stream()
                .sorted(Comparator.comparing(Measurement::file, BY_NAME).thenComparing(Measurement::budget))
                .toList();
    }

    public long count(Severity severity) {
        return diagnostics.stream().filter(it -> it.severity() == severity).count();
    }

    /** Whether there is no error, and if {@code strict} no warning either. */
    public boolean passes(boolean strict) {
        return count(Severity.ERROR) == 0 && (!strict || count(Severity.WARNING) == 0);
    }

    /** A path as it was given, with forward slashes on every system. */
    @Internal
    public static String portable(Path file) {
        return file.toString().replace(file.getFileSystem().getSeparator(), "/");
    }
}
