package dev.kiln.cli.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpineJsonTargetTest {
    @TempDir
    Path folder;

    private static Path gadget(String ending) {
        return Fixtures.path("spine/gadget-" + ending);
    }

    private Run run(Path source, String out, Object... options) {
        return Run.kiln(Stream.concat(
                        Stream.of("convert", source, "--to", "spine-json", "-o", folder.resolve(out)),
                        Stream.of(options))
                .toArray());
    }

    private Path convert(Path source, String out, Object... options) {
        run(source, out, options).succeeds();
        return folder.resolve(out).resolve(FileNames.baseName(source) + ".json");
    }

    private static Json json(Path file) {
        return Json.of(new Inputs().read(file));
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace('\'', '"'));
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.8", "4.0", "4.1", "4.2", "4.3"})
    void aSkelBecomesJsonThatConvertsToItself(String version) {
        Path once = convert(gadget(version + ".skel"), "once");
        Run.kiln("verify", gadget(version + ".skel"), once, "--tolerance", "0.001")
                .succeeds();
        assertThat(convert(once, "twice")).hasSameBinaryContentAs(once);
    }

    @Test
    void minifiedItHasTheSameDataAndNoWhiteSpace() throws IOException {
        String indented = Files.readString(convert(gadget("4.3.json"), "indented"));
        assertThat(indented).contains("\n\t\t{\"name\": \"root\"");
        assertThat(convert(gadget("4.3.json"), "small", "--minify"))
                .hasContent(indented.replaceAll("\n\t*|(?<=[:,]) ", ""));
        assertThat(Run.kiln("convert", gadget("4.3.json"), "--minify", "-o", folder)
                        .exitsWith(2)
                        .err())
                .contains("--to spine-json");
    }

    @Test
    void numbersAreTheSourcesOwnAndNamesStayText() throws IOException {
        Path source = write("a.json", """
                {'skeleton': {'spine': '3.8.99'}, 'bones': [{'name': 'r\\'\\\\é\\n', 'x': 0.1, 'y': 1e-7,
                  'length': 16777216}],
                 'animations': {'go': {'bones': {'r\\'\\\\é\\n': {'rotate': [
                   {'time': 0.0333, 'angle': 170.12, 'curve': 0.243, 'c3': 0.658, 'c4': 0.61},
                     {'time': 1.7, 'angle': -170.37}]}}}}}""");
        assertThat(Files.readString(convert(source, "out")).replace('"', '\''))
                .contains("{'name': 'r\\'\\\\é\\n', 'length': 16777216, 'x': 0.1, 'y': 0.0000001}")
                .contains(
                        "{'time': 0.0333, 'angle': 170.12, 'curve': 0.243, 'c3': 0.658, 'c4': 0.61}",
                        "'angle': -170.37}");
    }

    @Test
    void theEditorsDataSurvivesAsFarAsTheVersionHasIt() throws IOException {
        Path source = write("a.json", """
                {'skeleton': {'spine': '4.2.22', 'fps': 24, 'images': './art/', 'audio': './sound'},
                 'bones': [{'name': 'root', 'color': 'ff00ffff', 'icon': 'star'}],
                 'slots': [{'name': 's', 'bone': 'root', 'visible': false}],
                 'skins': [{'name': 'default', 'attachments': {'s': {
                   'm': {'type': 'mesh', 'uvs': [0, 0, 1, 0, 1, 1], 'triangles': [0, 1, 2],
                     'vertices': [0, 0, 9, 0, 9, 9],
                     'hull': 3, 'edges': [0, 2, 2, 4], 'width': 64, 'height': 32},
                   'p': {'type': 'point', 'color': '102030ff'}}}}]}""");
        String[] always = {
            "'fps': 24, 'images': './art/', 'audio': './sound'",
            "'color': 'ff00ffff'",
            "'edges': [0, 2, 2, 4], 'width': 64, 'height': 32",
            "'color': '102030ff'"
        };
        assertThat(Files.readString(convert(source, "same", "--no-textures")).replace('"', '\''))
                .contains(always)
                .contains("'icon': 'star'", "'visible': false");
        assertThat(Files.readString(convert(source, "old", "--no-textures", "--spine-version", "3.8"))
                        .replace('"', '\''))
                .contains(always)
                .doesNotContain("icon", "visible");
        for (String version : List.of("3.8", "4.0", "4.1", "4.2", "4.3")) {
            assertThat(throughSkel(source, version, "--spine-version", version)).contains(always);
        }
        assertThat(throughSkel(source, "own")).contains("'icon': 'star'", "'visible': false");
        assertThat(throughSkel(source, "small", "--minify")).doesNotContain("edges", "images", "icon", "color");
    }

    private String throughSkel(Path source, String out, Object... options) throws IOException {
        Path skels = folder.resolve("skel-" + out);
        Run.kiln(Stream.concat(
                                Stream.of("convert", source, "--to", "skel", "--no-textures", "-o", skels),
                                Stream.of(options))
                        .toArray())
                .succeeds();
        Path skel = skels.resolve(FileNames.baseName(source) + ".skel");
        return Files.readString(convert(skel, out, "--no-textures")).replace('"', '\'');
    }

    @Test
    void aMeshWithNoSizeGetsThatOfItsImage() {
        Json written = json(convert(gadget("4.2.skel"), "out"));
        Json link = written.get("skins")
                .elements()
                .get(1)
                .get("attachments")
                .get("flag")
                .get("flag");
        assertThat(link.get("width").asInt() + "x" + link.get("height").asInt()).isEqualTo("16x8");
    }

    @Test
    @EnabledIf(Corpus.AVAILABLE)
    void aSkelGivesTheEditorDataOfItsJsonTwin() {
        for (String version : List.of("3.8", "4.2", "4.3")) {
            Path skel =
                    Corpus.files("spine/" + version + "/stretchyman", ".skel").get(0);
            Json written = json(convert(skel, version, "--no-textures"));
            Json exported = json(skel.resolveSibling(FileNames.baseName(skel) + ".json"));
            assertThat(editorData(written)).isNotEmpty().isEqualTo(editorData(exported));
        }
    }

    private static List<String> editorData(Json root) {
        List<String> data =
                new ArrayList<>(List.of(root.get("skeleton").get("images").asString("")));
        root.get("bones")
                .elements()
                .forEach(bone -> data.add(
                        bone.get("color").asString("") + bone.get("icon").asString("")));
        for (Json slot : root.get("skins").elements().get(0).get("attachments").members()) {
            slot.members().stream()
                    .filter(it -> it.has("edges"))
                    .forEach(mesh -> data.add(mesh.key()
                            + Arrays.toString(mesh.get("edges").asInts())
                            + mesh.get("width").asInt()));
        }
        return data.stream().sorted().toList();
    }

    @Test
    void aToleranceDropsKeysAndWithoutOneAllStay() throws IOException {
        String keys = IntStream.rangeClosed(0, 50)
                .mapToObj(i -> "{'time': " + i / 50.0 + ", 'x': " + 40 * Math.sin(i / 16.0) + "}")
                .collect(Collectors.joining(", "));
        Path source = write(
                "a.json",
                "{'skeleton': {'spine': '4.1.24'}, 'bones': [{'name': 'root'}], "
                        + "'animations': {'go': {'bones': {'root': {'translate': ["
                        + keys + "]}}}}}");
        Function<Path, List<Json>> keysOf = file -> json(file)
                .get("animations")
                .get("go")
                .get("bones")
                .get("root")
                .get("translate")
                .elements();
        assertThat(keysOf.apply(convert(source, "all"))).hasSize(51);
        Path thinned = convert(source, "few", "--tolerance", "0.5");
        assertThat(keysOf.apply(thinned)).hasSizeLessThan(6);
        Run.kiln("verify", source, thinned, "--tolerance", "0.5").succeeds();
    }

    @Test
    void aDowngradeNamesWhatItBakesAndVerifies() {
        Run run = run(gadget("4.2.json"), "out", "--spine-version", "3.8").succeeds();
        assertThat(run.out()).contains("Spine 4.2 downgraded to 3.8");
        assertThat(run.err()).contains("keys are baked for the bone", "\"tail\"");
        assertThat(folder.resolve("out/gadget-4.2.atlas"))
                .content()
                .contains("  rotate: false")
                .doesNotContain("bounds");
        Run.kiln("verify", gadget("4.2.json"), folder.resolve("out/gadget-4.2.json"), "--tolerance", "0.5")
                .succeeds();
    }

    @Test
    void theAtlasOfSpine3CountsTheImagesPixelsAndTurnsRegionsBy90AtMost() throws IOException {
        Files.copy(Fixtures.path("spine/gadget.png"), folder.resolve("page.png"));
        write(
                "a.atlas",
                "page.png\nsize: 96,24\nscale: 0.5\nbody\nbounds: 4, 4, 16, 12\noffsets: 2, 4, 20, 20\nrotate: 270\n");
        Path source = write("a.json", """
                {'skeleton': {'spine': '4.0.64'}, 'bones': [{'name': 'root'}],
                  'slots': [{'name': 's', 'bone': 'root', 'attachment': 'body'}],
                 'skins': [{'name': 'default', 'attachments': {'s': {'body': {'width': 40, 'height': 40}}}}]}""");
        Path result = convert(source, "out", "--spine-version", "3.8");
        assertThat(folder.resolve("out/a.atlas"))
                .content()
                .contains(
                        "page-turned.png\nsize: 48,12",
                        "rotate: true\n  xy: 40, 2\n  size: 8, 6\n  orig: 10, 10\n  offset: 1, 2")
                .doesNotContain("scale");
        for (Path skeleton : List.of(source, result)) {
            Run.kiln("render", skeleton, "--renderer", "software", "-o", skeleton.resolveSibling("picture.png"))
                    .succeeds();
        }
        assertThat(folder.resolve("out/picture.png")).hasSameBinaryContentAs(folder.resolve("picture.png"));
    }

    @Test
    void itNeverReplacesItsSource() throws IOException {
        Path source = Files.copy(gadget("4.2.json"), folder.resolve("a.json"));
        run(source, ".", "--no-textures", "--spine-version", "3.8").exitsWith(1);
        assertThat(source).hasSameBinaryContentAs(gadget("4.2.json"));
    }

    @Test
    void aBuildStepTakesTheOptions() throws IOException {
        Files.copy(gadget("4.1.skel"), folder.resolve("a.skel"));
        Path project = write("kiln.json", """
                {'steps': [{'convert': 'a.skel', 'to': 'spine-json', 'spine-version': '4.0', 'minify': true,
                  'no-textures': true, 'output': 'out'}]}""");
        Run.kiln("build", project).succeeds();
        assertThat(folder.resolve("out/a.json"))
                .content()
                .contains("\"spine\":\"4.0.")
                .doesNotContain("\n");
    }
}
