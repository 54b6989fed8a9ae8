package dev.kiln.cli.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import java.nio.file.Path;
import java.util.SortedMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitTest {
    @TempDir
    Path temp;

    @Test
    void packsLooseImagesAndGivesASkeletonTheAtlasOfThoseBesideIt() {
        SampleProject project = new SampleProject(temp, "", "hero");
        project.sprite("rigs/images/body.png", 1);
        project.sprite("ui/buttons/ok.png", 2);
        project.delete("kiln.json");

        Run.kiln("init", temp).succeeds();
        project.build().succeeds();

        assertThat(project.outputs())
                .contains("atlas/rigs/images.atlas", "atlas/sprites.atlas", "atlas/ui.atlas", "game/rigs/hero.kiln");
        assertThat(project.tree(".").get("kiln.json")).contains("\"skeleton\": [\"rigs/hero.json\"]");
        assertThat(SchemaTest.faultsOf(project.tree(".").get("kiln.json"))).isEmpty();
    }

    @Test
    void convertsExportsAndLeavesTheirPagesUnpacked() {
        SampleProject project = new SampleProject(temp, "", "hero");
        Run.kiln("pack", project.file("sprites/hero"), "-o", project.file("rigs/hero"))
                .succeeds();
        Run.kiln("convert", project.file("rigs/hero.json"), "-o", project.file("rigs"))
                .succeeds();
        project.delete("sprites");

        Run.kiln("init", temp, "--force").succeeds();
        project.build().succeeds();

        assertThat(project.outputs()).containsExactly("game/rigs/hero.kiln", "game/rigs/hero.png");
    }

    @Test
    void keepsAFileThatIsThere() {
        SampleProject project = new SampleProject(temp, "", "hero");
        SortedMap<String, String> before = project.tree(".");

        assertThat(Run.kiln("init", temp).exitsWith(1).err()).contains("--force");
        assertThat(project.tree(".")).isEqualTo(before);
    }

    @Test
    void refusesAFolderWithNoAssets() {
        assertThat(Run.kiln("init", temp).exitsWith(1).err()).contains("no-inputs");
        assertThat(temp).isEmptyDirectory();
    }
}
