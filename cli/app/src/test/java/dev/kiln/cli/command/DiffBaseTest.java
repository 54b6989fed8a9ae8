package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.fixtures.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** {@code diff --base}, on a repository of its own. */
@EnabledIf("hasGit")
class DiffBaseTest {
    @TempDir
    Path folder;

    private Workspace work;

    static boolean hasGit() {
        try {
            return new ProcessBuilder("git", "--version").start().waitFor() == 0;
        } catch (IOException | InterruptedException e) {
            return Corpus.inCi();
        }
    }

    private void git(String arguments) throws IOException, InterruptedException {
        String line = "git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false -c gc.auto=0 "
                + arguments;
        assertThat(new ProcessBuilder(line.split(" "))
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    @BeforeEach
    void commit() throws Exception {
        work = new Workspace(folder.toRealPath());
        for (String name : List.of("hero", "slime", "bat", "rat")) {
            work.asset("art/" + name + "/" + name, name.hashCode() % 100);
        }
        git("init -q");
        git("add .");
        git("commit -qm first");
    }

    private List<String> changes(String path) {
        return DiffCommandTest.changesOf(
                work.kiln("diff --base HEAD --format json @" + path).succeeds());
    }

    @Test
    void findsStagedUnstagedAndUntrackedChangesAndTouchesNothing() throws Exception {
        work.image("art/hero/page.png", 1);
        work.asset("art/wolf/wolf", 77);
        work.asset("art/ignored/x", 78);
        work.write(".gitignore", "ignored\n");
        git("rm -rq art/slime");
        git("mv art/bat art/vampire");
        Files.setLastModifiedTime(work.file("art/rat/rat.json"), FileTime.fromMillis(0));
        SortedMap<String, String> before = work.tree("");
        assertThat(changes("art"))
                .containsExactly(
                        "art/hero/hero.atlas region a changed",
                        "art/slime/slime.json asset art/slime/slime.json removed",
                        "art/vampire/bat.json asset art/vampire/bat.json renamed",
                        "art/wolf/wolf.json asset art/wolf/wolf.json added");
        assertThat(changes("art/hero/hero.json")).containsExactly("hero.atlas region a changed");
        assertThat(changes("art/slime")).hasSize(1);
        assertThat(changes("art/rat")).isEmpty();
        assertThat(work.tree("")).isEqualTo(before);
    }

    @Test
    void anLfsPointerGivesWayToItsContentOrSaysWhatToFetch() throws Exception {
        byte[] page = Files.readAllBytes(work.file("art/hero/page.png"));
        String id =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(page));
        work.write(
                "art/hero/page.png",
                "version https://git-lfs.github.com/spec/v1\noid sha256:" + id + "\nsize " + page.length + "\n");
        git("commit -qam pointer");
        work.image("art/hero/page.png", 1);
        assertThat(work.kiln("diff --base HEAD @art").exitsWith(1).err())
                .contains("page.png", "in HEAD, this is a Git LFS pointer", "git lfs fetch");
        new Art(folder).add(".git/lfs/objects/" + id.substring(0, 2) + "/" + id.substring(2, 4) + "/" + id, page);
        assertThat(changes("art")).containsExactly("art/hero/hero.atlas region a changed");
    }

    @Test
    void refusesWhatGitDoesNotKnow() {
        assertThat(work.kiln("diff --base nothing @art").exitsWith(2).err()).contains("no revision \"nothing\"");
        assertThat(work.kiln("diff --base HEAD @nowhere").exitsWith(1).err()).contains("no such file");
    }
}
