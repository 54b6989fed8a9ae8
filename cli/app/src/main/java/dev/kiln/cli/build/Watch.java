package dev.kiln.cli.build;

import dev.kiln.Internal;
import dev.kiln.files.Fingerprint;
import dev.kiln.pipeline.job.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Builds again whenever a source or an output changes. It polls, which also works on network drives and in
 * containers, where the system sends no events.
 */
@Internal
public final class Watch {
    private static final Duration POLL = Duration.ofMillis(250);
    private static final String ABSENT = "";

    private Watch() {}

    /**
     * Runs until the thread is interrupted.
     *
     * @param pass runs one build; it gives nothing if the project could not be read
     */
    public static void run(BuildRequest request, Job job, Supplier<Optional<Build>> pass) {
        try {
            while (true) {
                String settings = Fingerprint.of(request.file());
                Optional<Build> build = pass.get();
                Optional<BuildDependencies> dependencies = build.map(Build::dependencies);
                List<Path> outputs =
                        dependencies.map(seen -> List.copyOf(seen.outputs())).orElse(List.of());
                List<String> asBuilt = dates(outputs);
                if (asBuilt.contains(ABSENT) && build.orElseThrow().succeeded()) {
                    // It was deleted while the build ran.
                    Thread.sleep(POLL.toMillis());
                    continue;
                }
                job.note("Watching for changes. Press Ctrl+C to stop.");
                List<Path> watched = new ArrayList<>(List.of(request.file()));
                dependencies.ifPresent(seen -> watched.addAll(seen.sources(EnumSet.allOf(PathState.Kind.class))));
                watched.addAll(outputs);
                List<String> dates = dates(watched);
                while (settings.equals(Fingerprint.of(request.file()))
                        && asBuilt.equals(dates(outputs))
                        && dependencies.map(BuildDependencies::sourcesHold).orElse(true)) {
                    dates = awaitChange(watched, dates);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns once the files have changed and then stayed the same for one poll, as an export takes a while. */
    private static List<String> awaitChange(List<Path> watched, List<String> before) throws InterruptedException {
        List<String> previous = before;
        while (true) {
            Thread.sleep(POLL.toMillis());
            List<String> latest = dates(watched);
            if (latest.equals(previous) && !latest.equals(before)) {
                return latest;
            }
            previous = latest;
        }
    }

    private static List<String> dates(List<Path> paths) {
        return paths.stream().map(Watch::date).toList();
    }

    private static String date(Path path) {
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            return file.lastModifiedTime().to(TimeUnit.NANOSECONDS) + " " + file.size() + " " + file.fileKey();
        } catch (IOException e) {
            return ABSENT;
        }
    }
}
