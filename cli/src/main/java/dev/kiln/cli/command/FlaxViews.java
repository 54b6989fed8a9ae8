package dev.kiln.cli.command;

import dev.kiln.cli.batch.Job;
import dev.kiln.flax.FlaxFile;
import dev.kiln.io.JsonText;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} and {@code sample} print for a single Flax file. Both are empty if it has an error. */
final class FlaxViews {
    private FlaxViews() {}

    static Map<String, @Nullable Object> facts(Job job, Path file) {
        return read(job, file).map(FlaxFile::facts).orElseGet(LinkedHashMap::new);
    }

    /** The channels of an Animation at each time, in seconds. */
    static Map<String, @Nullable Object> samples(Job job, Path file, List<Double> times) {
        return read(job, file)
                .map(animation -> JsonText.object(
                        "duration", animation.seconds(),
                        "samples",
                                times.stream()
                                        .map(time -> JsonText.object("time", time, "channels", animation.sample(time)))
                                        .toList()))
                .orElseGet(LinkedHashMap::new);
    }

    private static Optional<FlaxFile> read(Job job, Path file) {
        return FlaxFile.read(job.inputs().read(file), job.diagnostics())
                .filter(read -> !job.diagnostics().hasErrors());
    }
}
