package dev.kiln.cli.build;

import dev.kiln.Internal;
import dev.kiln.io.FileNames;
import dev.kiln.pipeline.job.Shard;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What to build.
 *
 * @param project a {@code kiln.json}, or the folder that holds it
 * @param out the output folder, in place of the project's own
 * @param check whether to compare the outputs with a fresh build, and write nothing
 * @param force whether to run tasks that are up to date too
 */
@Internal
public record BuildRequest(Path project, @Nullable Path out, Shard shard, boolean check, boolean force) {
    Path file() {
        boolean namesFile =
                Files.isRegularFile(project) || FileNames.extension(project).equals("json");
        return (namesFile && !Files.isDirectory(project) ? project : project.resolve(Project.FILE_NAME)).normalize();
    }
}
