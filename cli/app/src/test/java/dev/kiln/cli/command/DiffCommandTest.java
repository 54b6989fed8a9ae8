package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.Effort;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiffCommandTest {
    private static final String KEY = "\"x\": 3}";

    @TempDir
    Path folder;

    private Workspace work;

    @BeforeEach
    void open() {
        work = new Workspace(folder);
    }

    static List<String> changesOf(Run run) {
        return run.json().get("changes").elements().stream()
                .map(it -> Stream.of("file", "part", "name", "change")
                        .map(key -> it.get(key).asString())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    private List<String> changes() {
        return changesOf(work.kiln("diff @old @new --format json").succeeds());
    }

    private void inBoth(String prefix, int seed) {
        work.asset("old/" + prefix, seed);
        work.asset("new/" + prefix, seed);
    }

    private void edit(String file, String from, String to) throws IOException {
        String text = Files.readString(work.file(file));
        assertThat(text).contains(from);
        work.write(file, text.replace(from, to));
    }

    private void copyDemo(String to) throws IOException {
        for (String name : List.of("cinder.json", "cinder.atlas", "cinder.png")) {
            new Art(work.file(to)).add(name, Files.readAllBytes(Fixtures.path("demo/" + name)));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "clips/nodes.mcc | \"speed\": 2 | \"speed\": 3 | assets/nodes.lh animation slide-fast changed",
                "clips/slide.mc | late | last | assets/nodes.lh event last renamed",
                "img/panel.png.meta | 10, | 12, | assets/nodes.lh attachment"
            })
    void aLaya3PartIsToldByThePrefabsThatUseIt(String file, String from, String to, String told) throws IOException {
        copyLayaProject();
        Path part = work.file("new/assets/" + file);
        Files.writeString(
                part,
                Files.readString(part, StandardCharsets.ISO_8859_1).replace(from, to),
                StandardCharsets.ISO_8859_1);
        assertThat(changes()).anyMatch(change -> change.startsWith(told));
    }

    @Test
    void aClipOrControllerThatNoPrefabUsesIsAnAssetOfItsOwn() throws IOException {
        copyLayaProject();
        edit("new/assets/clips/nodes.mcc", "\"speed\": 2", "\"speed\": 3");
        Files.copy(work.file("new/assets/clips/wave.mc"), work.file("new/assets/clips/spare.mc"));
        work.write("new/assets/clips/messages.mc", "MessageId=1");

        assertThat(changes())
                .containsExactly(
                        "assets/clips/spare.mc asset assets/clips/spare.mc added",
                        "assets/nodes.lh animation slide-fast changed");
        assertThat(changesOf(work.kiln("diff @old/assets/clips @new/assets/clips --format json")
                        .succeeds()))
                .containsExactly("nodes.mcc asset nodes.mcc changed", "spare.mc asset spare.mc added");
        assertThat(work.kiln("diff @old/assets/clips/nodes.mcc @new/assets/clips/nodes.mcc")
                        .exitsWith(1)
                        .err())
                .contains("nodes.lh");
    }

    @Test
    void noReportNamesTheFoldersAboveAnAsset() throws IOException {
        inBoth("hero", 3);
        edit("new/hero.json", KEY, "\"x\": 10}");
        work.image("new/page.png", 99);
        String markdown = work.kiln("diff @old/hero.json @new/hero.json --format markdown --report @report")
                .succeeds()
                .out();
        assertThat(List.of(markdown, Files.readString(work.file("report/index.html"))))
                .allSatisfy(text -> assertThat(text)
                        .contains("hero.json", "hero.atlas")
                        .doesNotContain(folder.getFileName().toString()));
    }

    @Test
    void aRepaintedNineSliceIsOneChangeAtAllItsSizes() throws IOException {
        copyLayaProject();
        Path panel = work.file("new/assets/img/panel.png");
        Pixels pixels = Images.decode(new Inputs().read(panel));
        pixels.set(1, 1, pixels.get(1, 1) ^ 0x80808080);
        Files.write(panel, Png.encode(pixels, Effort.FAST));
        edit("new/assets/clips/nodes.mcc", "\"speed\": 2", "\"speed\": 3");

        assertThat(changes())
                .containsExactly(
                        "assets/img/panel.png region panel changed", "assets/nodes.lh animation slide-fast changed");
        assertThat(changesOf(work.kiln("diff @old/assets/nodes.lh @new/assets/nodes.lh --format json")
                        .succeeds()))
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"filter:Nearest,Nearest", "filter:Linear,Linear\nrepeat:x"})
    void anotherFilterOrWrapIsOneChange(String lines) throws IOException {
        inBoth("hero", 3);
        edit("new/hero.atlas", "filter:Linear,Linear", lines);
        assertThat(changes()).containsExactly("hero.atlas asset hero.atlas changed");
    }

    @Test
    void aRegionThatIsGoneIsBreakingWhileASkeletonUsesIt() throws IOException {
        inBoth("hero", 3);
        edit("new/hero.atlas", "\na\n", "\nb\n");
        assertThat(work.kiln("diff @old @new --fail-on breaking").exitsWith(1).out())
                .contains("region \"a\" renamed to \"b\" (breaking): hero.json still uses it");
        edit("new/hero.json", "{\"width\"", "{\"path\": \"b\", \"width\"");
        work.kiln("diff @old @new --fail-on breaking").succeeds();
    }

    @Test
    @EnabledIf(Corpus.AVAILABLE)
    void packingByPolygonsIsNoChange() {
        Path goblins = Corpus.path("spine/4.2/goblins/goblins-pro.json");
        Run.kiln("convert", goblins, "-o", folder, "--repack", "--polygons").succeeds();
        assertThat(changesOf(Run.kiln("diff", goblins, work.file("goblins-pro.kiln"), "--format", "json")
                        .succeeds()))
                .isEmpty();
    }

    @Test
    void aSkeletonThatLostItsAtlasIsBreaking() throws IOException {
        copyDemo("old");
        copyDemo("new");
        Files.delete(work.file("new/cinder.atlas"));

        work.kiln("diff @old @new --fail-on breaking").exitsWith(1);
        work.kiln("diff @new @old --fail-on breaking").succeeds();
    }

    private void copyLayaProject() throws IOException {
        Path project = Fixtures.path("laya3/sampler");
        for (Path source : new Inputs().walk(project)) {
            for (String side : List.of("old", "new")) {
                Path copy = work.file(side).resolve(project.relativize(source));
                Files.createDirectories(copy.getParent());
                Files.copy(source, copy);
            }
        }
    }

    @Test
    void oneKeyOneImageAndOneRemovedAnimationAreThreeChanges() throws IOException {
        inBoth("a/hero", 3);
        inBoth("b/slime", 4);
        inBoth("c/bat", 5);
        copyDemo("old/d");
        edit("new/a/hero.json", KEY, "\"x\": 10}");
        work.image("new/b/page.png", 99);
        edit("old/c/bat.json", "\"animations\": {", "\"animations\": {\"die\": {}, ");
        work.kiln("unpack @old/d/cinder.atlas -o @images").succeeds();
        work.kiln("pack @images -o @new/d/cinder --premultiply --padding 7 --max-size 256")
                .succeeds();
        work.kiln("convert @old/d/cinder.json --to skel --no-textures -o @new/d")
                .succeeds();

        Run run = work.kiln("diff @old @new --format json").succeeds();
        assertThat(changesOf(run))
                .containsExactly(
                        "a/hero.json animation idle changed",
                        "b/slime.atlas region a changed",
                        "c/bat.json animation die removed");
        List<Json> changes = run.json().get("changes").elements();
        assertThat(changes.get(0).get("bone").asString()).isEqualTo("root");
        assertThat(changes.get(0).get("time").asDouble(0)).isEqualTo(1);
        assertThat(changes.get(0).get("movement").asDouble(0)).isEqualTo(7);
        assertThat(changes).map(it -> it.get("breaking").asBoolean(true)).containsExactly(false, false, true);
        assertThat(work.kiln("diff @old @new").out())
                .contains("budget pages from 1 to ", "budget file-size", "3 changes in 3 files, 1 breaking.");
    }

    @Test
    void aSkeletonAndItsKilnAreTheSame() throws IOException {
        copyDemo("old");
        work.kiln("convert @old/cinder.json -o @new").succeeds();
        assertThat(work.kiln("diff @old/cinder.json @new/cinder.kiln --fail-on any")
                        .succeeds()
                        .out())
                .contains("No changes.");
        assertThat(changes()).isEmpty();
    }

    @Test
    void gatesFailOnTheirKindAlone() throws IOException {
        inBoth("hero", 3);
        edit("new/hero.json", KEY, "\"x\": 4}");
        work.kiln("diff @old @new --fail-on breaking").succeeds();
        work.kiln("diff @old @new --fail-on any").exitsWith(1);
        edit("new/hero.json", "\"s\"", "\"torso\"");
        assertThat(work.kiln("diff @old @new --fail-on breaking").exitsWith(1).out())
                .contains("slot \"s\" renamed to \"torso\" (breaking)");
    }

    @Test
    void anAssetSpeaksForItsAtlasAndPage() {
        work.asset("old/a/hero", 3);
        work.asset("new/b/knight", 3);
        work.asset("new/c/bat", 4);
        work.write("new/notes.json", "{\"any\": 1}");
        assertThat(changes())
                .containsExactly("b/knight.json asset b/knight.json renamed", "c/bat.json asset c/bat.json added");
    }

    @Test
    void aSharedAtlasAndItsSourceImageAreOneChange() throws IOException {
        for (String side : List.of("old", "new")) {
            work.asset(side + "/hero", 3);
            Files.copy(work.file(side + "/hero.json"), work.file(side + "/hero-twin.json"));
            work.image(side + "/page.png", side.hashCode());
            work.image(side + "/images/a.png", side.hashCode());
            work.image(side + "/images/icon.png", side.hashCode());
        }
        assertThat(changes()).containsExactly("hero.atlas region a changed", "images/icon.png region icon changed");
    }

    @Test
    void aNewSkeletonOnAnOldAtlasCostsItsOwnBytes() throws IOException {
        inBoth("hero", 3);
        Path twin = Files.copy(work.file("new/hero.json"), work.file("new/hero-twin.json"));
        Json bytes = work.kiln("diff @old @new --format json").succeeds().json().get("bytes");
        assertThat(bytes.get("after").asDouble(0) - bytes.get("before").asDouble(0))
                .isEqualTo(Files.size(twin));
    }

    @Test
    void twoFlaxCharactersAreComparedAsRigs() throws IOException {
        inBoth("hero", 3);
        edit("new/hero.json", KEY, "\"x\": 9}");
        work.kiln("convert @old/hero.json --to flax -o @flax1").succeeds();
        work.kiln("convert @new/hero.json --to flax -o @flax2").succeeds();
        assertThat(changesOf(work.kiln("diff @flax1 @flax2 --format json").succeeds()))
                .containsExactly("hero animation idle changed");
        Files.move(work.file("flax1/hero"), work.file("v1.0"));
        assertThat(changesOf(work.kiln("diff @v1.0 @flax2/hero --format json").succeeds()))
                .containsExactly(". animation idle changed");
    }

    @Test
    void aRenamedImageIsOneChange() throws IOException {
        inBoth("hero", 3);
        edit("new/hero.atlas", "\na\n", "\nbody\n");
        edit("new/hero.json", "{\"width\"", "{\"path\": \"body\", \"width\"");
        assertThat(changes()).containsExactly("hero.atlas region body renamed");
    }

    @Test
    void aScaledAtlasIsOneChange() throws IOException {
        for (String side : List.of("old", "new")) {
            Run.kiln(
                            "pack",
                            Fixtures.path("demo/images"),
                            "-o",
                            work.file(side + "/ui"),
                            "--scale",
                            side.equals("old") ? 1 : 0.5)
                    .succeeds();
        }
        assertThat(changes()).containsExactly("ui.atlas asset ui.atlas changed");
    }

    @Test
    void aDamagedAssetFailsTheRunButNotItsNeighbours() throws IOException {
        inBoth("a/hero", 3);
        inBoth("b/bat", 3);
        edit("new/a/hero.json", KEY, "\"x\": 4}");
        edit("new/b/bat.json", "\"bone\": \"root\"", "\"bone\": \"nothing\"");
        Run run = work.kiln("diff @old @new").exitsWith(1);
        assertThat(run.err()).contains("bat.json:2");
        assertThat(run.out()).contains("\"idle\" changed", "1 file could not be compared");
        assertThat(work.kiln("diff @old @nowhere").exitsWith(1).err()).contains("no such file");
        work.kiln("diff @old").exitsWith(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "<<<<<<< HEAD", "version https://git-lfs.github.com/spec/v1\noid sha256:00\n"})
    void aRuinedSkeletonIsNeitherAddedNorRemoved(String content) {
        inBoth("hero", 3);
        work.write("new/hero.json", content);
        assertThat(work.kiln("diff @old @new").exitsWith(1).out()).startsWith("No changes, but 1 file");
        assertThat(work.kiln("diff @new @old").exitsWith(1).err()).contains("hero.json");
    }

    @Test
    void namesStayTextInEveryFormat() throws IOException {
        inBoth("hero", 3);
        edit("new/hero.json", "\"idle\"", "\"</script><b>`@all`|#1\\n::error::x\"");
        assertThat(work.kiln("diff @old @new --format markdown").out())
                .contains("| `idle` to `` </script><b>`@all`\\|#1\\n::error::x `` |");
        assertThat(work.kiln("diff @old @new --format github").out().lines().filter(line -> line.startsWith("::")))
                .singleElement()
                .asString()
                .startsWith("::warning file=");
        work.kiln("diff @old @new --report @report --renderer software").succeeds();
        assertThat(Files.readString(work.file("report/index.html")))
                .contains("&lt;/script&gt;&lt;b&gt;")
                .doesNotContain("</script><b>");
    }

    @Test
    void markdownFitsACommentAndKeepsWhatBreaks() throws IOException {
        inBoth("hero", 3);
        String many = IntStream.range(0, 3000)
                .mapToObj(it -> "\"added" + it + "\": {}, ")
                .collect(Collectors.joining());
        edit("new/hero.json", "\"animations\": {", "\"animations\": {" + many);
        edit("new/hero.json", "\"s\"", "\"torso\"");
        assertThat(work.kiln("diff @old @new --format markdown").out())
                .hasSizeLessThan(65_536)
                .contains("**breaking**", "more changes", "file-size");
    }

    @Test
    void theReportHasAPictureOfEachChangeAndReplacesTheOneBefore() throws IOException {
        inBoth("hero", 3);
        edit("new/hero.json", KEY, "\"x\": 30}");
        work.image("new/page.png", 99);
        work.kiln("diff @old @new --report @new/report --renderer software").succeeds();
        assertThat(work.names("new/report"))
                .containsExactly("001-region-a.gif", "002-animation-idle.gif", "index.html");
        assertThat(Images.decode(new Art(folder).read("new/report/002-animation-idle.gif"))
                        .width())
                .isEqualTo(513);
        work.image("new/page.png", 3);
        assertThat(work.kiln("diff @old @new --report @new/report --renderer software")
                        .succeeds()
                        .out())
                .contains("1 change in");
        assertThat(work.names("new/report")).containsExactly("001-animation-idle.gif", "index.html");
    }

    @Test
    void theOutlineIsTheSameForEveryFormatAndShowsOneKeyAsOneLine() throws IOException {
        inBoth("hero", 3);
        work.kiln("convert @old/hero.json --to skel -o @skel").succeeds();
        edit("new/hero.json", KEY, "\"x\": 4}");
        String outline =
                work.kiln("inspect --outline @old/hero.json").succeeds().out();
        assertThat(work.kiln("inspect --outline @skel/hero.skel").out()).isEqualTo(outline);
        assertThat(work.kiln("inspect --outline @new/hero.json").out().lines().filter(line -> !outline.contains(line)))
                .containsExactly("  translate x of bone \"root\": 1 s 4");
    }

    @Test
    @EnabledIf(Corpus.AVAILABLE)
    void theEditorsJsonAndBinaryExportsAreTheSame() {
        for (String name : List.of("3.8/coin/coin-pro", "4.3/spineboy/spineboy-pro")) {
            Run.kiln(
                            "diff",
                            Corpus.path("spine/" + name + ".json"),
                            Corpus.path("spine/" + name + ".skel"),
                            "--fail-on",
                            "any")
                    .succeeds();
        }
    }
}
