package dev.kiln.pipeline.inspect;

import dev.kiln.compare.PoseFile;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.json.JsonText;
import dev.kiln.pipeline.job.Job;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} and {@code sample} print for a single Flax file. Each is empty if it has an error. */
final class FlaxViews {
    private FlaxViews() {}

    static Map<String, @Nullable Object> facts(Job job, Path file) {
        return view(job, file, FlaxFile::facts);
    }

    /** The channels of an Animation at each time, in seconds. */
    static Map<String, @Nullable Object> samples(Job job, Path file, List<Double> times) {
        return view(job, file, animation -> samples(animation, times));
    }

    /** At the moments of a pose file, where a frame, whole or not, takes precedence over a time. */
    static Map<String, @Nullable Object> samplesAs(Job job, Path file, List<PoseFile.Request> requests) {
        return view(
                job,
                file,
                animation -> samples(
                        animation,
                        requests.stream()
                                .map(it -> it.frame() == null
                                        ? it.seconds()
                                        : it.sample().get("frame").asDouble() / animation.frameRate())
                                .toList()));
    }

    private static Map<String, @Nullable Object> samples(FlaxFile animation, List<Double> times) {
        List<Map<String, @Nullable Object>> samples = times.stream()
                .map(time -> JsonText.object("time", time, "channels", animation.sample(time)))
                .toList();
        return JsonText.object("duration", animation.seconds(), "samples", samples);
    }

    private static Map<String, @Nullable Object> view(
            Job job, Path file, Function<FlaxFile, Map<String, @Nullable Object>> of) {
        return FlaxFile.read(job.inputs().read(file), job.diagnostics())
                .filter(read -> !job.diagnostics().hasErrors())
                .map(of)
                .orElseGet(LinkedHashMap::new);
    }
}
