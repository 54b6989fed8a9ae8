package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The property that no command changes a file that is not its own, whatever that file is named. */
class ForeignFilesTest {
    private static final int ROUNDS = 4;
    private static final String DRAWN = " --size 8 --renderer software";

    /** They write no file, or only the one that the command line names. */
    private static final Set<String> ONLY_NAMED = Set.of("validate", "inspect", "sample", "doctor", "preview");

    static List<String> lines() {
        return List.of(
                "pack @art/img -o @out/x --format spine,pixi,cocos,starling,godot,css,flax --max-size 16 --scale 1,0.5",
                "unpack @art/rig/hero.atlas -o @out",
                "convert @art/rig -o @out",
                "convert @art/rig -o @out --to skel",
                "convert @art/rig -o @out --to laya-sk",
                "convert @art/rig -o @out --to flax",
                "render @art/rig/hero.json -o @out --format frames --fps 3" + DRAWN,
                "thumbnails @art -o @out --animated --live --fps 2" + DRAWN,
                "bake @art/rig/hero.json -o @out/x --fps 2 --renderer software",
                "verify @art/rig/hero.json @art/rig/hero.json --report @out --renderer software",
                "convert @art/rig -o @out --to spine-json --spine-version 3.8 --repack --texture png8",
                "bundle @art/img -o @out",
                "diff @art/rig @art/img --report @out --renderer software",
                "build @art -o @out",
                "init @out");
    }

    @Test
    void everyCommandIsCovered() {
        Set<String> covered = new HashSet<>(ONLY_NAMED);
        lines().forEach(line -> covered.add(line.substring(0, line.indexOf(' '))));
        assertThat(covered).containsExactlyInAnyOrderElementsOf(Commands.names());
        for (String command : ONLY_NAMED) {
            assertThat(Commands.parser(command).getCommandSpec().options())
                    .filteredOn(option -> Set.of("--output", "--report").contains(option.longestName()))
                    .allMatch(option -> option.paramLabel().equals("FILE"));
        }
    }

    @ParameterizedTest
    @MethodSource("lines")
    void foreignFilesStayAsTheyAre(String line, @TempDir Path temp) throws IOException {
        Workspace model = sources(temp.resolve("model"), line, 1);
        Map<String, String> sources = model.tree("out");
        model.kiln(line).succeeds();
        List<String> outputs = model.names("out").stream()
                .filter(name -> !sources.containsKey(name))
                .toList();
        assertThat(outputs).isNotEmpty();

        for (int round = 0; round < ROUNDS; round++) {
            Random random = new Random(31L * line.hashCode() + round);
            Workspace space = sources(temp.resolve("round" + round), line, 1);
            // In odd rounds the files in the way are Kiln's own, edited.
            if (round % 2 == 1) {
                space.kiln(line).succeeds();
            }
            Set<String> foreign = new HashSet<>();
            for (String output : outputs) {
                for (String name : lookalikes(output)) {
                    if (!outputs.contains(name) && foreign.add(name)) {
                        Files.createDirectories(space.file("out/" + name).getParent());
                        Files.copy(model.file("out/" + output), space.file("out/" + name));
                    }
                }
            }
            for (int count = round < 2 ? 0 : 1 + random.nextInt(2); count > 0; count--) {
                String name = outputs.get(random.nextInt(outputs.size()));
                space.write("out/" + name, "mine " + random.nextLong());
                foreign.add(name);
            }
            sources(space.folder(), line, 2);
            SortedMap<String, String> before = space.tree("out");

            Run run = space.kiln(line);

            assertThat(run.exit())
                    .as(run.err())
                    .isIn(round < 2 && !line.startsWith("init") ? List.of(0) : List.of(0, 1));
            SortedMap<String, String> expected = new TreeMap<>(before);
            expected.keySet().retainAll(foreign);
            assertThat(space.tree("out")).as("round %d", round).containsAllEntriesOf(expected);
            if (run.exit() == 1) {
                assertThat(run.err()).contains("--overwrite");
                before.put(".kiln-cache/lock", "");
                assertThat(before).containsAllEntriesOf(space.tree("out"));
                space.kiln(line + " --overwrite").succeeds();
            }
        }
    }

    /** Names that a longer take, a further page or a deleted part of the same result could have had. */
    private static List<String> lookalikes(String output) {
        int dot = output.lastIndexOf('.');
        String stem = output.substring(0, dot);
        String ending = output.substring(dot);
        return List.of(stem + "_2" + ending, stem + "_3" + ending, stem + "-2" + ending, stem + "9" + ending);
    }

    private static Workspace sources(Path folder, String line, int seed) throws IOException {
        Workspace space = new Workspace(folder);
        Files.createDirectories(space.file("out"));
        space.asset(line.startsWith("init") ? "out/rig/hero" : "art/rig/hero", seed);
        space.image("art/img/a.png", seed);
        space.image("art/img/b.png", seed + 10);
        space.write("art/kiln.json", """
                {"steps": [{"pack": "img", "output": "out/ui"}, {"convert": "rig/hero.json", "output": "out/game"},
                           {"unpack": "out/ui.atlas", "output": "out/loose"}]}""");
        return space;
    }
}
