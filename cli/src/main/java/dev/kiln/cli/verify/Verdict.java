package dev.kiln.cli.verify;

import dev.kiln.Internal;
import dev.kiln.compare.PoseErrors;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.io.Decimals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that one run of {@code verify} found.
 *
 * @param scope what was compared, for a person
 * @param frames the pairs of pictures that differ most, worst first
 */
@Internal
public record Verdict(
        String expected,
        String actual,
        String scope,
        double tolerance,
        PoseErrors errors,
        List<FramePair> frames,
        List<Diagnostic> faults) {

    /** A label and a finding for each line of the summary. */
    public Map<String, String> summary() {
        Map<String, String> lines = new LinkedHashMap<>();
        lines.put("Compared", Decimals.count(errors.poses().size(), "pose") + ": " + scope);
        lines.put("Worst vertex", describe(errors.worst(PoseErrors.Measure.VERTEX), " units"));
        lines.put("99th percentile", describe(errors.percentile99(), " units"));
        addIfAny(lines, "Worst bone", PoseErrors.Measure.BONE, " units");
        addIfAny(lines, "Worst matrix", PoseErrors.Measure.MATRIX, "");
        addIfAny(lines, "Worst colour", PoseErrors.Measure.COLOR, "");
        if (!frames.isEmpty()) {
            lines.put("Worst picture", frames.get(0).describe());
        }
        return lines;
    }

    public String conclusion() {
        return actual + (faults.isEmpty() ? " matches " : " does not match ") + expected + " within "
                + PoseErrors.format(tolerance) + " units.";
    }

    private void addIfAny(Map<String, String> lines, String label, PoseErrors.Measure measure, String unit) {
        if (errors.worst(measure).error() > 0) {
            lines.put(label, describe(errors.worst(measure), unit));
        }
    }

    private static String describe(PoseErrors.Reading reading, String unit) {
        return PoseErrors.format(reading.error()) + unit + (reading.error() > 0 ? ", at " + reading.spot() : "");
    }
}
