package dev.kiln.cli.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    void saysHowLibgdxLoadsTheResult() {
        new SampleProject(temp, "", "hero").delete("kiln.json");

        assertThat(Run.kiln("init", temp, "--engine", "libgdx").succeeds().out())
                .contains("TextureAtlas", "kiln-gdx", "KilnLoader.register");
    }

    @Test
    void saysHowPixiLoadsTheResult() {
        new SampleProject(temp, "", "hero").delete("kiln.json");

        assertThat(Run.kiln("init", temp, "--engine", "pixi").succeeds().out())
                .contains("kiln-player/pixi", "Assets.load('hero.kiln')");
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

    /** A skeleton in {@code folder} whose one image, body.png, is in {@code images}. */
    private SampleProject hero(String folder, String images, String version) {
        SampleProject project = new SampleProject(temp, "", "hero");
        String rig = project.tree("rigs").get("hero.json");
        List.of("rigs", "sprites", "kiln.json").forEach(project::delete);
        if (version.startsWith("3.7")) {
            rig = rig.replace("[{\"name\": \"default\", \"attachments\":", "{\"default\":")
                    .replace("4}}}}],", "4}}}},")
                    .replace("[{},", "[{\"time\": 0, \"value\": 0},");
        }
        project.write(
                folder + "/hero.json",
                rig.replace("4.2.43", version)
                        .replace("\"value\"", version.startsWith("3") ? "\"angle\"" : "\"value\""));
        project.sprite(images + "/body.png", 1);
        return project;
    }

    private void initAndBuild(SampleProject project, Object... options) {
        Run.kiln(Stream.concat(Stream.of("init", temp), Stream.of(options)).toArray())
                .succeeds();
        project.build().succeeds();
        assertThat(SchemaTest.faultsOf(project.tree(".").get("kiln.json"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            package.json | {"dependencies": {"pixi.js": "8"}} | atlas/ui.json | hero.skel
            package.json | {"dependencies": {"pixi.js": "2", "phaser": "2"}} | atlas/ui.json | hero.skel
            package.json | {"creator": {"version": "3.8.0"}} | atlas/ui.plist | hero.skel
            game.laya | {} | atlas/ui.atlas | hero.sk
            build.gradle | api "com.badlogicgames.gdx:gdx:1.13.0" | atlas/ui.atlas | hero.skel
            project.godot | config_version=5 | atlas/ui.sprites/ok.tres | hero.skel
            game.flaxproj | {} | atlas/ui.flax | hero/hero-model.flax
            hero/a.spine | x | atlas/ui.atlas | hero.skel
            package.json | {"description": "no pixi.js here"} | atlas/ui.atlas | hero.kiln
            """)
    void tellsTheEngineFromTheProjectsFiles(String marker, String text, String sheet, String skeleton) {
        SampleProject project = hero("hero", "hero/images", "4.2.43");
        project.sprite("ui/ok.png", 2);
        project.write(marker, text);

        initAndBuild(project);

        assertThat(project.outputs()).contains(sheet, "game/hero/" + skeleton);
        assertThat(project.tree(".").get("kiln.json").contains("phaser")).isEqualTo(text.contains("phaser"));
    }

    @Test
    void theOptionGoesBeforeTheProjectsFiles() {
        SampleProject project = hero("hero", "hero/images", "4.2.43");
        project.sprite("ui/ok.png", 2);
        project.write("project.godot", "config_version=5");

        initAndBuild(project, "--engine", "cocos");

        assertThat(project.outputs()).contains("atlas/ui.plist", "atlas/hero/images.atlas");
    }

    @ParameterizedTest
    @CsvSource({"3.7.94, false", "3.8.99, true"})
    void anOldSkeletonGetsAnAtlasThatItsRuntimeReads(String version, boolean converted) {
        SampleProject project = hero("hero", "hero/images", version);

        initAndBuild(project, "--engine", "spine");

        assertThat(project.tree("out").get("atlas/hero/images.atlas"))
                .contains("xy:")
                .doesNotContain("bounds:");
        assertThat(project.outputs().contains("game/hero/hero.skel")).isEqualTo(converted);
    }

    @ParameterizedTest
    @CsvSource({"., images", "., .", "hero/export, hero/images", "rigs, sprites/hero", "data/rigs, gfx/people/knight"})
    void pairsASkeletonWithItsImagesAndValidatesIt(String folder, String images) {
        SampleProject project = hero(folder, images, "4.2.43");
        project.sprite("ui/ok.png", 2);

        initAndBuild(project);

        assertThat(project.outputs())
                .filteredOn(name -> name.startsWith("game/"))
                .hasSize(2);
        assertThat(project.tree("out").entrySet())
                .filteredOn(file ->
                        file.getKey().endsWith(".atlas") && file.getValue().contains("ok"))
                .hasSize(1);
        Run.kiln("validate", temp).succeeds();
        project.write(
                "kiln.json",
                project.tree(".")
                        .get("kiln.json")
                        .replace(
                                "\"steps\"", "\"validation\": {\"required\": {\"animations\": [\"die\"]}}, \"steps\""));
        assertThat(project.build().exitsWith(1).out()).contains("die");
    }

    @Test
    void leavesOutReleasesToolsAndTheImagesOfOtherFiles() {
        SampleProject project = hero("assets/hero", "assets/hero/images", "4.2.43");
        project.write("package.json", "{\"dependencies\": {\"pixi.js\": \"8\"}}");
        project.write(".gitignore", "/generated/\r\n");
        project.write("assets/fonts/big.fnt", "page id=0 file=\"big_0.png\"");
        project.write("dist/broken.skel", "");
        project.write("out/notes.txt", "mine");
        for (String image : List.of(
                "dist/a",
                "node_modules/x/a",
                "release/a",
                "tools/a",
                "generated/a",
                "icon",
                "assets/fonts/big_0",
                "assets/tools/axe",
                "assets/sheets/game{tps}/a",
                "assets/sheets/menu{tps}/a")) {
            project.sprite(image + ".png", 2);
        }
        project.write("assets/tools/axe.psd", "its source");

        initAndBuild(project);

        assertThat(project.tree("kiln-out").keySet())
                .filteredOn(name -> name.matches("atlas/.*\\.png"))
                .containsExactly(
                        "atlas/assets/hero/images.png",
                        "atlas/assets/sheets/game.png",
                        "atlas/assets/sheets/menu.png",
                        "atlas/assets/tools.png");
    }

    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @ValueSource(strings = {"ui{tps}", "{a,b}", "{name}", "{out}", "what?*", "-x: \"y\"", "a.png"})
    void copesWithAnyFolderName(String name) {
        SampleProject project = hero(name + "/hero", name + "/hero/images", "4.2.43");
        project.sprite(name + "/" + name + "/ok.png", 2);
        project.sprite(name + "/loose.png", 3);

        initAndBuild(project);

        assertThat(project.outputs())
                .filteredOn(file -> file.endsWith(".atlas"))
                .hasSize(3);
        assertThat(project.outputs())
                .filteredOn(file -> file.endsWith("hero.kiln"))
                .hasSize(1);
    }

    @Test
    void layaGetsASkeletonThatASkCannotHoldForItsSpineRuntime() {
        SampleProject project = hero("hero", "hero/images", "4.2.43");
        project.write(
                "hero/glow.json",
                project.tree("hero").get("hero.json").replace("\"bone\":", "\"blend\": \"additive\", \"bone\":"));

        initAndBuild(project, "--engine", "laya");

        assertThat(project.outputs()).contains("game/hero/hero.sk", "game/hero/glow.skel", "game/hero/glow.atlas");
    }

    @Test
    void aSkeletonWithoutAnAtlasIsCheckedAndDrawnWithItsLooseImages() {
        SampleProject project = hero("hero/export", "hero/images", "4.2.43");
        Path skeleton = project.file("hero/export/hero.json");
        Run.kiln("pack", project.file("hero/images"), "-o", project.file(".packed/a"), "--extrude", 1)
                .succeeds();
        for (String picture : List.of("loose", "packed")) {
            String source = picture.equals("loose") ? "--alpha=straight" : "--atlas=" + project.file(".packed/a.atlas");
            Run.kiln(
                            "render",
                            skeleton,
                            source,
                            "--renderer=software",
                            "-o",
                            project.file(".pictures/" + picture + ".png"))
                    .succeeds();
        }
        assertThat(project.tree(".pictures").get("loose.png"))
                .isEqualTo(project.tree(".pictures").get("packed.png"));
        Run.kiln("validate", temp).succeeds();

        project.write(
                "hero/export/hero.json",
                project.tree("hero/export")
                        .get("hero.json")
                        .replace("{\"body\": {\"width", "{\"hat\": {\"width\": 4, \"height\": 4}, \"body\": {\"width"));
        assertThat(Run.kiln("validate", temp).exitsWith(1).out()).contains("region-missing", "hat");

        project.delete("hero/images");
        project.sprite("hero/other/body.png", 1);
        assertThat(Run.kiln("validate", temp).exitsWith(1).out()).contains("atlas-missing");
    }

    @Test
    void anUnrelatedAtlasBesideASkeletonIsNotTakenForItsOwn() {
        SampleProject project = hero(".", "images", "4.2.43");
        project.sprite(".ui/ok.png", 2);
        Run.kiln("pack", project.file(".ui"), "-o", project.file("ui")).succeeds();

        assertThat(Run.kiln("validate", temp).succeeds().out()).doesNotContain("region-");
        initAndBuild(project);

        assertThat(project.outputs()).contains("atlas/images.atlas", "game/hero.kiln");
    }
}
