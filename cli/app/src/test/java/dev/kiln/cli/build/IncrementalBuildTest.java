package dev.kiln.cli.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Main;
import dev.kiln.cli.Run;
import dev.kiln.cli.console.Console;
import dev.kiln.files.Fingerprint;
import dev.kiln.work.Workers;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.SortedMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class IncrementalBuildTest {
    @TempDir
    Path temp;

    private SampleProject project;

    @BeforeEach
    void buildOnce() {
        project = new SampleProject(temp.resolve("game"), SampleProject.PIPELINE, "hero", "ogre");
        assertThat(project.redone())
                .containsExactly(
                        "pack sprites/hero", "pack sprites/ogre", "convert rigs/hero.json", "convert rigs/ogre.json");
    }

    @Test
    void writesWhatTheCommandsThemselvesWrite() {
        Run.kiln("pack", project.file("sprites/hero"), "-o", temp.resolve("hand/hero"))
                .succeeds();
        Run.kiln("convert", project.file("rigs/hero.json"), "--atlas", temp.resolve("hand/hero.atlas"), "-o", temp)
                .succeeds();

        assertThat(project.file("out/atlas/hero.png")).hasSameBinaryContentAs(temp.resolve("hand/hero.png"));
        assertThat(project.file("out/game/hero.kiln")).hasSameBinaryContentAs(temp.resolve("hero.kiln"));
    }

    @Test
    void aNewDateAloneRedoesNothing() {
        project.rig("hero", 0);

        assertThat(project.redone()).isEmpty();
        assertThat(project.redone("--force")).hasSize(4);
    }

    @Test
    void aChangedSpriteRedoesOnlyWhatDependsOnIt() {
        project.sprite("sprites/ogre/body.png", 0x123456);

        assertThat(project.redone()).containsExactly("pack sprites/ogre", "convert rigs/ogre.json");
        project.assertSameAsCleanBuild();
    }

    @Test
    void aChangeIsSeenThoughSizeAndDateAreTheSame() throws IOException {
        FileTime date = Files.getLastModifiedTime(project.file("rigs/hero.json"));
        project.rig("hero", 7);
        Files.setLastModifiedTime(project.file("rigs/hero.json"), date);

        assertThat(project.redone()).containsExactly("convert rigs/hero.json");
    }

    @Test
    void aTaskThatGivesTheSameBytesStopsTheChangeAndKeepsTheirDate() throws IOException {
        Files.setLastModifiedTime(project.file("out/atlas/hero.png"), FileTime.fromMillis(1000));
        project.write("sprites/hero/notes.txt", "not an image");

        assertThat(project.redone()).containsExactly("pack sprites/hero");
        assertThat(Files.getLastModifiedTime(project.file("out/atlas/hero.png")).toMillis())
                .isEqualTo(1000);
    }

    @Test
    void changedOptionsRedoTheirStepAndRemoveItsOldOutputs() {
        project.steps(SampleProject.PIPELINE.replace("\"out/game\"", "\"out/game\", \"embed\": true"));

        assertThat(project.redone()).containsExactly("convert rigs/hero.json", "convert rigs/ogre.json");
        assertThat(project.outputs()).contains("game/hero.kiln").doesNotContain("game/hero.png");
        project.assertSameAsCleanBuild();
    }

    @Test
    void anotherVersionOfKilnRedoesEverything() {
        ReceiptStore cache = new ReceiptStore(project.file("out"), project.file("kiln.json"));
        for (TaskRecord old : cache.receipts()) {
            cache.store(new TaskRecord("0.9.0", old.task(), old.source(), true, old.states()));
        }
        cache.discard(cache.receipts());

        assertThat(project.redone()).hasSize(4);
    }

    @Test
    void aMissingOutputIsMadeAgainAndAChangedOneOnlyWithOverwrite() {
        project.write("out/game/hero.kiln", "junk");
        project.delete("out/atlas/ogre.png");

        project.sprite("sprites/hero/body.png", 5);
        SortedMap<String, String> before = project.tree("out");

        assertThat(project.build().exitsWith(1).err()).contains("hero.kiln", "--overwrite");
        assertThat(project.tree("out")).isEqualTo(before);

        assertThat(project.redone("--overwrite"))
                .containsExactly("pack sprites/hero", "pack sprites/ogre", "convert rigs/hero.json");
        project.assertSameAsCleanBuild();
    }

    @Test
    void anotherProjectInTheSameFolderRemovesAndReplacesNothing() {
        SampleProject other = new SampleProject(temp.resolve("other"), SampleProject.PIPELINE, "elf");
        List<String> ours = project.outputs();
        other.build("-o", project.file("out")).succeeds();
        assertThat(project.outputs()).containsAll(ours).contains("game/elf.kiln");
        assertThat(project.redone()).isEmpty();

        other.sprite("sprites/hero/body.png", 1);
        assertThat(other.build("-o", project.file("out")).exitsWith(1).err()).contains("hero.png", "--overwrite");
    }

    @Test
    void aPageStepsAroundAnEditedOneAndKeepsItsName() {
        project.write("out/game/hero.png", "painted over");
        assertThat(project.redone()).containsExactly("convert rigs/hero.json");
        assertThat(project.file("out/game/hero.png")).hasContent("painted over");

        project.delete("out/game/hero.png");
        project.sprite("sprites/hero/body.png", 5);
        project.build().succeeds();
        assertThat(project.file("out/game/hero-2.png")).hasSameBinaryContentAs(project.file("out/atlas/hero.png"));
        assertThat(project.outputs()).doesNotContain("game/hero.png");
    }

    @Test
    void anEditedFlaxGraphIsKept() {
        project.steps(SampleProject.PIPELINE.replace("\"out/game\"", "\"out/game\", \"to\": \"flax\""));
        project.build().succeeds();
        project.write("out/game/hero/hero-graph.flax", "edited");
        assertThat(project.redone()).isEmpty();

        project.rig("hero", 4);
        assertThat(project.build().succeeds().out()).contains("hero-graph.flax: kept");
        assertThat(project.file("out/game/hero/hero-graph.flax")).hasContent("edited");
        project.build("--check").succeeds();
    }

    @Test
    void lineEndsChangedByACheckoutAreNoEdit() {
        project.tree("out").forEach((name, text) -> {
            if (name.endsWith(".atlas") || name.endsWith(".receipt")) {
                project.write("out/" + name, text.replace("\n", "\r\n"));
            }
        });
        assertThat(project.redone()).isEmpty();

        project.sprite("sprites/hero/hat.png", 1);
        assertThat(project.redone()).contains("pack sprites/hero");
    }

    @Test
    void outputsWhoseSourceIsGoneAreRemovedAndNothingElse() {
        project.write("out/game/mine.txt", "by hand");
        project.write("out/game/ogre.png", "painted over by hand");
        project.delete("sprites/ogre");
        project.delete("rigs/ogre.json");

        assertThat(project.redone()).isEmpty();
        assertThat(project.outputs())
                .containsExactly(
                        "atlas/hero.atlas",
                        "atlas/hero.png",
                        "game/hero.kiln",
                        "game/hero.png",
                        "game/mine.txt",
                        "game/ogre.png");
    }

    @Test
    void aReceiptCannotRemoveAFileOutsideTheOutputFolder() {
        String fingerprint = Fingerprint.of(project.file("rigs/hero.json"));
        List<PathState> facts = List.of(
                new PathState(PathState.Kind.WROTE, fingerprint, "rigs/hero.json"),
                new PathState(PathState.Kind.WROTE, fingerprint, "{out}/../rigs/hero.json"));
        new ReceiptStore(project.file("out"), project.file("kiln.json"))
                .store(new TaskRecord("1", "gone", "gone", true, facts));

        project.build().succeeds();

        assertThat(project.file("rigs/hero.json")).exists();
    }

    @Test
    void theCacheHoldsNoAbsolutePathAndWorksElsewhere() throws IOException {
        assertThat(project.tree("out/.kiln-cache").values())
                .noneMatch(text -> text.contains(temp.getFileName().toString()));
        Path moved = Files.move(
                project.folder, Files.createDirectory(temp.resolve("ci")).resolve("checkout"));

        assertThat(new SampleProject(moved, SampleProject.PIPELINE).redone()).isEmpty();
    }

    @Test
    void whatAKilledBuildLeavesIsClearedAway() {
        String receipt = project.tree("out/.kiln-cache").firstKey();
        project.write(
                "out/.kiln-cache/" + receipt,
                project.tree("out/.kiln-cache").get(receipt).substring(0, 70));
        project.write("out/.kiln-cache/staging/1/half.png", "ha");
        project.write("out/.kiln-cache/.1.kiln-tmp", "ha");

        assertThat(project.redone()).hasSize(1);
        project.assertSameAsCleanBuild();
    }

    @Test
    void aBrokenAssetFailsTheBuildButNotItsNeighbours() {
        project.write("sprites/hero/body.png", "junk");
        project.rig("ogre", 5);
        SortedMap<String, String> before = project.tree("out/game");

        Run run = project.build().exitsWith(1);

        assertThat(run.err()).contains("body.png", "error").doesNotContain("hero.json", "staging");
        assertThat(run.out()).contains("1 failed, 1 skipped");
        assertThat(project.tree("out/game").get("hero.kiln")).isEqualTo(before.get("hero.kiln"));
        assertThat(project.tree("out/game").get("ogre.kiln")).isNotEqualTo(before.get("ogre.kiln"));
        project.build().exitsWith(1);
        project.sprite("sprites/hero/body.png", 1);
        project.build().succeeds();
        project.assertSameAsCleanBuild();
    }

    @Test
    void aLeftoverOutputIsNoInput() {
        project.delete("sprites/ogre");

        assertThat(project.build().exitsWith(1).err()).contains("ogre.atlas");
    }

    @Test
    void buildsAtOnceTakeTurns() {
        project.delete("out");

        Workers.of(3).run(3, build -> project.build().succeeds());

        project.assertSameAsCleanBuild();
    }

    @Test
    void checkPassesOnCurrentOutputsWithOrWithoutTheCache() {
        project.build("--check").succeeds();
        project.delete("out/.kiln-cache");

        project.build("--check").succeeds();

        assertThat(project.file("out/.kiln-cache")).doesNotExist();
    }

    @Test
    void checkNamesStaleMissingAndOrphanedOutputsAndWritesNothing() {
        project.rig("hero", 3);
        project.delete("rigs/ogre.json");
        project.delete("out/atlas/ogre.png");
        SortedMap<String, String> before = project.tree(".");

        String report = project.build("--check").exitsWith(1).err();

        assertThat(report)
                .contains("hero.kiln: error output-stale: the output differs")
                .contains("ogre.png: error output-stale: the output is missing")
                .contains("ogre.kiln: error output-stale: no step writes");
        assertThat(project.tree(".")).isEqualTo(before);
    }

    @Test
    void checkListsJustWhatABuildWouldChangeThroughAllSteps() {
        project.steps(SampleProject.PIPELINE + """
                , {"unpack": "out/atlas/*.atlas", "output": "out/back/{name}"}, {"validate": "out/game"}""");
        project.build().succeeds();
        project.sprite("sprites/hero/body.png", 77);
        project.sprite("sprites/elf/body.png", 2);
        project.rig("elf", 0);
        project.delete("out/atlas/ogre.png");
        SortedMap<String, String> before = project.tree("out");

        List<String> listed = staleOutputs();
        project.build().succeeds();

        SortedMap<String, String> changed = project.tree("out");
        changed.entrySet()
                .removeIf(
                        file -> file.getKey().startsWith(".") || file.getValue().equals(before.get(file.getKey())));
        assertThat(listed).contains("game/hero.png", "back/elf/body.png").containsExactlyElementsOf(changed.keySet());

        List<String> all = project.outputs();
        project.delete("out");
        assertThat(staleOutputs()).isEqualTo(all);
        assertThat(project.file("out")).doesNotExist();
    }

    private List<String> staleOutputs() {
        List<String> errors = project.build("--check")
                .exitsWith(1)
                .err()
                .lines()
                .filter(line -> line.contains(": error "))
                .toList();
        assertThat(errors).allMatch(line -> line.contains("output-stale"));
        return errors.stream()
                .map(line -> line.substring(project.file("out").toString().length() + 1, line.indexOf(": error "))
                        .replace('\\', '/'))
                .toList();
    }

    @Test
    void checkWithoutTheCacheStillFindsOrphans() {
        project.delete("out/.kiln-cache");
        project.delete("rigs/ogre.json");
        project.write("out/README.md", "by hand");

        assertThat(project.build("--check").exitsWith(1).err())
                .contains("ogre.kiln: error output-stale")
                .doesNotContain("README");
    }

    @Test
    void theDepfileListsSourcesAndTheFoldersWhereNewOnesWouldAppear() throws IOException {
        project.sprite("sprites/hero/big $hat #1.png", 9);
        Path depfile = temp.resolve("assets.d");

        project.build("--depfile", depfile, "--stamp", temp.resolve("done")).succeeds();

        String text = Files.readString(depfile).replace(temp.toString().replace('\\', '/') + "/", "");
        assertThat(text)
                .startsWith("done: \\\n")
                .contains("  game/kiln.json \\", "  game/rigs \\", "  game/sprites/hero \\", "\ngame/rigs/ogre.json:\n")
                .contains("big\\ $$hat\\ \\#1.png")
                .doesNotContain("game/out");
        assertThat(temp.resolve("done")).isEmptyFile();
    }

    @Test
    @Timeout(120)
    void watchBuildsWhatChangesOrIsDeletedAndOutlivesAFault() throws InterruptedException {
        StringWriter log = new StringWriter();
        Console console = new Console(new PrintWriter(log), new PrintWriter(log), false);
        Thread watcher = new Thread(() -> Main.run(List.of("build", project.folder.toString(), "--watch"), console));
        watcher.start();
        try {
            await(log, "Watching");
            project.write("rigs/ogre.json", "{\"skeleton\": {");
            await(log, "malformed-file");
            project.sprite("sprites/elf/body.png", 2);
            project.rig("ogre", 2);
            project.rig("elf", 0);
            await(log, "of 6 tasks. The results");
            project.delete("out/game/elf.kiln");
            while (!Files.exists(project.file("out/game/elf.kiln"))) {
                Thread.sleep(20);
            }
        } finally {
            watcher.interrupt();
            watcher.join();
        }
        assertThat(project.file("out/game/elf.kiln")).exists();
    }

    private static void await(StringWriter log, String text) throws InterruptedException {
        while (!log.toString().contains(text)) {
            Thread.sleep(20);
        }
    }
}
