package dev.kiln.cli.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsTest {
    @TempDir
    Path temp;

    private SampleProject project(String steps) {
        return new SampleProject(temp, steps.replace('\'', '"'), "hero", "ogre");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'pakc': 'sprites'}                                       | Did you mean "pack"?
            {'pack': 'sprites', 'output': 'out/a', 'maxSize': 9}      | Did you mean "max-size"?
            {'pack': 'sprites', 'output': 'out/a', 'trim': 'no'}      | "trim" takes true or false
            {'pack': 'sprites', 'output': 'out/a', 'padding': 'wide'} | pack refuses the step
            {'pack': 'sprites', 'output': 'out/a', 'padding': -1}     | pack refuses the step
            {'pack': 'sprites', 'output': 'out/a', 'padding': [1, 2]} | "padding" takes one value
            {'pack': 'sprites'}                                       | --output
            {'pack': 'sprites', 'output': 'a'}                        | "a" is outside the output folder
            {'pack': 'sprites', 'output': 'out/../a'}                 | is outside the output folder
            {'pack': 'sprites', 'output': 'out'}                      | names the output folder itself
            {'pack': 'sprites', 'output': 'out/.kiln-cache/a'}        | is outside the output folder
            {'pack': 'sprites/*', 'output': 'out/{nmae}'}             | Did you mean "{name}"?
            {'pack': 'art/*', 'output': 'out/a'}                      | nothing matches "art/*"
            {'pack': 'art', 'output': 'out/a'}                        | nothing matches "art"
            {'pack': 'sprites/*/*.png', 'output': 'out/{name}'}       | matches no folder
            {'pack': [], 'output': 'out/a'}                           | must be a path or a list of paths
            {'convert': 'sprites', 'output': 'out'}                   | hold nothing for convert
            {'render': 'rigs/*.json', 'output': 'out/a.png'}          | Put {name} or {path} in the step's output
            """)
    void aWrongStepIsReportedAtItsLine(String step, String message) {
        SampleProject project = project(step);

        assertThat(project.build().exitsWith(1).err()).contains("kiln.json:2: error", message);
        assertThat(project.tree(".").keySet())
                .allMatch(name -> name.matches("rigs/.*|sprites/.*|kiln.json|out/.kiln-cache/.*"));
    }

    @Test
    void aFolderOfSourcesIsRefusedAsTheOutput() {
        SampleProject project = project(SampleProject.PIPELINE);
        var before = project.tree("rigs");
        assertThat(project.build("-o", project.file("rigs").toString())
                        .exitsWith(1)
                        .err())
                .contains("the output folder holds this source");
        assertThat(project.tree("rigs")).isEqualTo(before);
    }

    @Test
    void aWrongFileIsReported() {
        SampleProject project = project("");
        assertThat(project.build().exitsWith(1).err()).contains("there are no steps");

        project.write("kiln.json", "{\"stpes\": []}");
        assertThat(project.build().exitsWith(1).err()).contains("Did you mean \"steps\"?");

        project.write("kiln.json", "{\"out\": \".\"}");
        assertThat(project.build().exitsWith(1).err()).contains("holds the project itself");

        project.delete("kiln.json");
        assertThat(project.build().exitsWith(1).err()).contains("kiln init");
    }

    @Test
    void optionsOfEveryTypeReachTheCommand() {
        SampleProject project = project("""
                {'pack': 'sprites', 'output': 'out/all', 'format': ['spine', 'css'], 'rotate': false, 'max-size': 64,
                 'scale': [1, 0.5], 'no-trim': true},
                {'convert': 'rigs', 'output': '{out}', 'textures': false}""");
        Run.kiln(
                        "pack",
                        project.file("sprites"),
                        "-o",
                        project.file("hand/all"),
                        "--format=spine,css",
                        "--no-rotate",
                        "--max-size=64",
                        "--scale=1,0.5",
                        "--no-trim")
                .succeeds();
        Run.kiln("convert", project.file("rigs"), "-o", project.file("hand"), "--no-textures")
                .succeeds();

        project.build().succeeds();

        assertThat(project.tree("out").tailMap("a"))
                .isEqualTo(project.tree("hand").tailMap("a"));
    }

    @Test
    void globsKeepTheTreeAndExclusionsHideFiles() {
        SampleProject project =
                project("{'convert': 'rigs/**/*.json', 'exclude': '**/draft*', 'output': 'out', 'textures': false}");
        project.rig("foes/cave/bat", 0);
        project.write("rigs/foes/draft-1.json", "{");

        project.build().succeeds();

        assertThat(project.outputs()).containsExactly("foes/cave/bat.kiln", "hero.kiln", "ogre.kiln");
    }

    @Test
    void aGlobOfImagesPicksSpritesAndNamesThemFromItsFolder() {
        SampleProject project = project("{'pack': 'sprites/**/b*.png', 'output': 'out/all'}");
        project.sprite("sprites/hero/hat.png", 5);

        project.build().succeeds();

        assertThat(project.tree("out").get("all.atlas"))
                .contains("hero/body", "ogre/body")
                .doesNotContain("hat");
        project.sprite("sprites/hero/cap.png", 5);
        assertThat(project.redone()).isEmpty();
    }

    @Test
    void aStepSeesTheOutputsOfEarlierStepsOnly() {
        SampleProject project = project(SampleProject.PIPELINE + """
                ,
                {'render': 'out/**/*.kiln', 'output': 'out/stills/{path}.png', 'size': '8x8', 'renderer': 'software'},
                {'verify': ['rigs/*.json', 'out/game/{name}.kiln']},
                {'convert': 'rigs', 'output': 'out/bare', 'textures': false}""");

        project.build().succeeds();

        assertThat(project.outputs())
                .filteredOn(name -> name.startsWith("stills/"))
                .containsExactly("stills/game/hero.png", "stills/game/ogre.png");
        assertThat(project.redone()).isEmpty();
    }

    @Test
    void aChangedAssetRedrawsOnlyItsOwnThumbnail() {
        SampleProject project = project(SampleProject.PIPELINE
                + ",{'thumbnails': 'out/game/*.kiln', 'output': 'out/small', 'size': 16, 'renderer': 'software'}");
        project.build().succeeds();
        project.rig("ogre", 4);

        assertThat(project.redone())
                .containsExactly("convert rigs/ogre.json", "thumbnails out/game/ogre.kiln", "thumbnails index");
        assertThat(project.tree("out").get("small/index.html")).contains("hero", "ogre");
    }

    @Test
    void receiptsDoNotGrowWithTheFolder() {
        SampleProject project = project("{'thumbnails': 'rigs', 'output': 'out', 'size': 8, 'renderer': 'software'}");
        Run.kiln("pack", project.file("sprites/hero"), "-o", project.file("rigs/hero"))
                .succeeds();
        for (int i = 0; i < 60; i++) {
            project.write("rigs/note" + i + ".txt", "no asset");
        }

        project.build().succeeds();

        assertThat(new ReceiptStore(project.file("out"), project.file("kiln.json")).receipts())
                .filteredOn(receipt -> receipt.source().equals("rigs/hero.png"))
                .singleElement()
                .satisfies(receipt -> assertThat(receipt.states()).hasSizeLessThan(20));
    }

    @Test
    void aFailedValidationFailsEveryBuildAndStillWritesItsReport() {
        SampleProject project = project(
                SampleProject.PIPELINE + ",{'validate': 'out/game', 'format': 'junit', 'output': 'out/report.xml'}");
        project.write(
                "kiln.json",
                project.tree(".")
                        .get("kiln.json")
                        .replaceFirst("\\{", "{\"validation\": {\"required\": {\"animations\": [\"run\"]}},"));

        project.build().exitsWith(1);
        project.build().exitsWith(1);

        assertThat(project.tree("out").get("report.xml")).contains("required-name-missing");
    }

    @Test
    void tasksMayShareAnOutputOnlyIfItsBytesAreEqual() {
        SampleProject project = project("""
                {'pack': 'sprites/hero', 'output': 'out/atlas/both'},
                {'convert': 'rigs', 'atlas': 'out/atlas/both.atlas', 'output': 'out/game'}""");
        project.build().succeeds();
        project.delete("rigs/hero.json");
        project.build().succeeds();
        assertThat(project.outputs())
                .contains("game/both.png", "game/ogre.kiln")
                .doesNotContain("game/hero.kiln");

        project.steps("""
                {"pack": "sprites/hero", "output": "out/one"}, {"pack": "sprites/ogre", "output": "out/one"}""");
        assertThat(project.build().exitsWith(1).err()).contains("one.png: error output-conflict");
    }

    @Test
    void aSkeletonExportedTwiceIsConvertedOnce() {
        SampleProject project = project("{'convert': 'rigs', 'output': 'out', 'textures': false}");
        Run.kiln("convert", project.file("rigs/hero.json"), "--to=skel", "--no-textures", "-o", project.file("rigs"))
                .succeeds();

        project.write("rigs/hero.json", project.tree("rigs").get("hero.json").getBytes(StandardCharsets.UTF_16));

        assertThat(project.build().succeeds().err()).contains("hero.skel: warning output-conflict");
        assertThat(project.outputs()).containsExactly("hero.kiln", "ogre.kiln");
    }

    @Test
    void anOutputFolderThatCannotBeMadeIsTheMachinesFault() {
        SampleProject project = project(SampleProject.PIPELINE);
        project.write("out", "a file");

        assertThat(project.build().exitsWith(3).err()).startsWith("kiln: cannot write");
    }

    @Test
    void theFileMayHaveCommentsAndTrailingCommas() {
        SampleProject project = new SampleProject(temp, "", "hero");
        project.write("kiln.json", """
                // Art
                {"steps": [{"validate": "rigs", "textures": false, /* for now */},],
                 "validation": {"required": {"animations": ["die",]}},}""");

        assertThat(project.build().exitsWith(1).out()).contains("die");
    }

    @Test
    void bracesAndWildcardsMayBePartOfNames() {
        SampleProject project = new SampleProject(temp, """
                {"pack": "ui{tps}", "output": "out/ui{tps}", "exclude": "ui{tps}/old{m}"},
                {"pack": "{{}a,b}/*.png", "output": "out/ab"},
                {"unpack": "out/ui{tps}.atlas", "output": "out/back"}""");
        List.of("ui{tps}/ok.png", "ui{tps}/old{m}/no.png", "{a,b}/c.png").forEach(path -> project.sprite(path, 1));

        project.build().succeeds();

        assertThat(project.outputs())
                .containsExactly("ab.atlas", "ab.png", "back/ok.png", "ui{tps}.atlas", "ui{tps}.png");
    }
}
