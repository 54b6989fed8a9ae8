package dev.kiln.cli.build;

import dev.kiln.files.Fingerprint;
import dev.kiln.io.FileNames;
import dev.kiln.output.OutputPolicy;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The output folder as it concerns a task that names its pages in a staging folder.
 *
 * @param staging a real path
 */
record TaskPlace(Task task, Path staging, ProjectPaths layout, ReceiptStore cache) implements OutputPolicy.FinalPlace {
    @Override
    public boolean isTaken(Path file, String fingerprint) {
        String path = portable(file);
        Path target = layout.resolve(path);
        String found = Fingerprint.ofOutput(target);
        // To step around another task's file would make the names depend on the threads and the shards.
        return Files.exists(target, LinkOption.NOFOLLOW_LINKS)
                && !found.equals(fingerprint)
                && !cache.wrote(path, found)
                && !cache.hasStored(path);
    }

    @Override
    public Set<String> earlierNames(Path folder) {
        return cache.receiptsOf(task).stream()
                .flatMap(receipt -> receipt.outputs().stream())
                .map(output -> ResultSink.staged(staging, output))
                .filter(file -> FileNames.folder(file).equals(folder))
                .map(FileNames::name)
                .collect(Collectors.toSet());
    }

    private String portable(Path staged) {
        return ProjectPaths.OUT + "/" + FileNames.relative(staging, staged);
    }
}
