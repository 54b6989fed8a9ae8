package dev.kiln.pipeline.verify;

import dev.kiln.Internal;
import dev.kiln.compare.ContentErrors;
import dev.kiln.compare.PoseErrors;
import dev.kiln.compare.TexelError;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.io.Decimals;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that one run of {@code verify} found.
 *
 * @param scope which poses were compared, for a person; empty for two atlases, which have none
 * @param contents the summary's lines on attachments and images
 * @param frames the pairs of pictures that differ most, worst first
 */
@Internal
public record Verdict(
        Path expected,
        Path actual,
        String scope,
        double tolerance,
        PoseErrors errors,
        Map<String, String> contents,
        List<FramePair> frames,
        List<Diagnostic> faults) {

    /** A label and a finding for each line of the summary. */
    Map<String, String> summary() {
        if (scope.isEmpty()) {
            return contents;
        }
        Map<String, String> lines = new LinkedHashMap<>();
        lines.put("Compared", Decimals.count(errors.poses().size(), "pose") + ": " + scope);
        lines.put("Worst vertex", describe(errors.worst(PoseErrors.Measure.VERTEX), " units"));
        lines.put("99th percentile", describe(errors.percentile99(), " units"));
        addIfAny(lines, "Worst bone", PoseErrors.Measure.BONE, " units");
        addIfAny(lines, "Worst matrix", PoseErrors.Measure.MATRIX, "");
        addIfAny(lines, "Worst colour", PoseErrors.Measure.COLOR, "");
        lines.putAll(contents);
        if (!frames.isEmpty()) {
            lines.put("Worst picture", frames.get(0).describe());
        }
        return lines;
    }

    String conclusion() {
        return actual
                + (faults.isEmpty() ? " matches " : " does not match ")
                + expected
                + (scope.isEmpty() ? "." : " within " + PoseErrors.format(tolerance) + " units.");
    }

    /** The summary's lines on images, each of which is a {@code noun}. */
    static Map<String, String> describe(ContentErrors found, String noun) {
        Map<String, String> lines = new LinkedHashMap<>();
        lines.put("Pixels", Decimals.count(found.images().size(), noun) + " compared, one by one");
        long approximate =
                found.images().stream().filter(it -> it.error().approximate()).count();
        if (approximate > 0) {
            lines.put(
                    "Allowance",
                    "for " + Decimals.count(approximate, noun) + " of another size or a lossy encoding: "
                            + TexelError.BLOCK_LIMIT + " of 255 in any 4 x 4 block, and " + TexelError.MEAN_LIMIT
                            + " in the average colour");
        }
        found.images().stream()
                .max(Comparator.comparing(ContentErrors.Image::error, TexelError.BEST_FIRST))
                .filter(worst -> worst.error().pixel() >= 0.5)
                .ifPresent(worst -> lines.put("Worst " + noun, "in " + worst.part() + " " + worst.error()));
        return lines;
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
