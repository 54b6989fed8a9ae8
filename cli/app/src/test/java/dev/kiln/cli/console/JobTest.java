package dev.kiln.cli.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.FileNames;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.Shard;
import dev.kiln.pipeline.job.Verbosity;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobTest {
    @Test
    void itemsSpeakInOrderAndOneThatFailsLeavesNothingButSparesTheRest(@TempDir Path folder) {
        StringWriter said = new StringWriter();
        PrintWriter both = new PrintWriter(said);
        List<Path> files = Stream.of("a", "b", "c", "d").map(folder::resolve).toList();
        CompletableFuture<Void> lastHasRun = new CompletableFuture<>();

        boolean succeeded = new Job(new Console(both, both, false), Verbosity.NORMAL, 2)
                .run(
                        folder,
                        batch -> batch.forEach(files, file -> file, (job, file) -> {
                            job.outputs().write(file, "content");
                            if (file.endsWith("a")) {
                                lastHasRun.join();
                            } else if (file.endsWith("b")) {
                                throw new AssetException(
                                        Rule.MALFORMED_FILE, Location.of(Path.of("b")), "bad\nname", "");
                            } else if (file.endsWith("d")) {
                                lastHasRun.complete(null);
                            }
                            job.note(FileNames.name(file));
                        }));

        assertThat(succeeded).isFalse();
        assertThat(said).hasToString("a\nb: error malformed-file: bad\\nname.\nc\nd\n");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a", "c", "d");
    }

    @Test
    void shardsShareSimilarNamesEvenly() {
        long[] counts = new long[4];
        for (int item = 0; item < 400; item++) {
            for (int shard = 1; shard <= 4; shard++) {
                counts[shard - 1] += new Shard(shard, 4).owns("art/hero" + item + ".json") ? 1 : 0;
            }
        }
        assertThat(Arrays.stream(counts).sum()).isEqualTo(400);
        assertThat(Arrays.stream(counts)).allMatch(count -> count > 70);
    }
}
