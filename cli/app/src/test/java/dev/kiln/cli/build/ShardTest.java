package dev.kiln.cli.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardTest {
    private static final String[] CHARACTERS = {"ant", "bat", "cat", "dog", "elk", "fox", "gnu"};
    private static final int SHARDS = 3;

    @TempDir
    Path temp;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'verify': ['rigs/*.json', 'out/game/{name}.kiln']}",
                "{'render': 'out/game/*.kiln', 'output': 'out/{name}.png', 'size': 8, 'renderer': 'software'}"
            })
    void chainsOfTasksStayOnOneShard(String lastStep) {
        List<String> tasks = runShards(lastStep);

        assertThat(tasks).hasSize(3 * CHARACTERS.length).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'validate': 'out/game'}",
                "{'pack': 'out/game/*.png', 'output': 'out/all'}",
                "{'thumbnails': 'out/game/*.kiln', 'output': 'out/small', 'size': 16, 'renderer': 'software'}"
            })
    void aTaskThatNeedsManyBringsThemAlong(String lastStep) {
        assertThat(runShards(lastStep)).anyMatch(task -> task.startsWith(lastStep.split("'")[1]));
    }

    /** Checks that the shards' outputs and caches together are one run's, and returns the tasks that they ran. */
    private List<String> runShards(String lastStep) {
        SampleProject project =
                new SampleProject(temp, SampleProject.PIPELINE + "," + lastStep.replace('\'', '"'), CHARACTERS);
        List<String> tasks = new ArrayList<>();
        SortedMap<String, String> merged = new TreeMap<>();
        for (int shard = 1; shard <= SHARDS; shard++) {
            tasks.addAll(project.redone("--shard", shard + "/" + SHARDS, "-o", project.file("shard" + shard)));
            merged.putAll(project.tree("shard" + shard));
        }
        project.build().succeeds();
        assertThat(merged).isEqualTo(project.tree("out"));
        return tasks;
    }

    @Test
    void aShardLeavesOtherShardsOutputsAloneButRemovesOrphans() {
        SampleProject project = new SampleProject(temp, SampleProject.PIPELINE, CHARACTERS);
        project.build("--shard", "1/2").succeeds();
        assertThat(project.outputs()).hasSizeBetween(1, 4 * CHARACTERS.length - 1);
        project.build("--shard", "2/2").succeeds();
        project.delete("rigs/ant.json");

        project.build("--shard", "1/2").succeeds();

        project.assertSameAsCleanBuild();
    }
}
