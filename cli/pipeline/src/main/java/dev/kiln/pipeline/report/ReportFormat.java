package dev.kiln.pipeline.report;

import dev.kiln.Internal;
import dev.kiln.check.Report;
import dev.kiln.pipeline.job.Verbosity;

/** The values of {@code validate --format}. */
@Internal
public enum ReportFormat {
    TEXT,
    JSON,
    SARIF,
    JUNIT,
    GITHUB;

    /** The whole report, ending in a line break. With {@code strict}, warnings count as failures. */
    public String write(Report report, boolean strict, Verbosity verbosity) {
        return switch (this) {
            case TEXT -> TextReport.write(report, verbosity);
            case JSON -> JsonReport.write(report, strict);
            case SARIF -> SarifReport.write(report);
            case JUNIT -> JunitReport.write(report, strict);
            case GITHUB -> GithubReport.write(report);
        };
    }
}
