package dev.kiln.cli.build;

import static dev.kiln.cli.Run.kiln;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.json.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BundleTest {
    private static final String HASH = "-[0-9a-f]{10}(?=\\.)";
    private static final String STEPS = SampleProject.PIPELINE + """
            ,{"pack": "icons", "output": "out/game/ui/icons", "format": "pixi", "max-size": 4, "scale": [1, 0.5],
              "premultiply": true},
            {"bundle": "out/game", "output": "out/web"}""";

    private SampleProject project;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        project = new SampleProject(folder, STEPS, "hero", "bat");
        project.sprite("icons/icons.png", 1);
        project.sprite("icons/image.png", 99);
    }

    private List<String> bundled() {
        return project.tree("out/web").keySet().stream()
                .filter(name -> !name.startsWith("."))
                .toList();
    }

    private static List<String> plain(List<String> names) {
        return names.stream().map(name -> name.replaceAll(HASH, "")).toList();
    }

    private Path copyOf(String plain) {
        return project.file("out/web/" + bundled().get(plain(bundled()).indexOf(plain)));
    }

    private List<Json> assets() {
        return Json.of(new Inputs().read(project.file("out/web/manifest.json"))).get("bundles").elements().stream()
                .flatMap(bundle -> bundle.get("assets").elements().stream())
                .toList();
    }

    @Test
    void theCopiesOpenAndShowWhatTheOriginalsDo() {
        project.build().succeeds();

        assertThat(bundled())
                .filteredOn(name -> !name.matches(".*" + HASH + ".*"))
                .containsExactly("manifest.json");
        kiln("verify", project.file("out/game/hero.kiln"), copyOf("hero.kiln")).succeeds();
        kiln("verify", project.file("out/game/ui/icons.json"), copyOf("ui/icons.json"))
                .succeeds();
    }

    @Test
    void eachCopiedSkeletonFindsItsOwnAtlas(@TempDir Path folder) {
        Path plain = folder.resolve("plain");
        kiln(
                        "convert",
                        Fixtures.path("demo/cinder.json"),
                        Fixtures.path("render/blocks.json"),
                        "--to",
                        "skel",
                        "-o",
                        plain)
                .succeeds();
        kiln("bundle", plain, "-o", folder.resolve("web")).succeeds();

        kiln("validate", folder.resolve("web")).succeeds();
    }

    @Test
    void jsonThatNamesItsImagesInItsOwnWayIsNotHashed(@TempDir Path web) {
        Path game = Fixtures.path("spx/assets");

        assertThat(kiln("bundle", game, "-o", web).exitsWith(1).err()).contains("index.json", "--no-hash");
        assertThat(web).isEmptyDirectory();
        kiln("bundle", game, "-o", web, "--no-hash").succeeds();
    }

    @Test
    void theManifestListsWhatAGameAsksFor() {
        project.build().succeeds();

        assertThat(assets())
                .map(asset -> asset.get("alias").elements().stream()
                        .map(Json::asString)
                        .toList())
                .containsExactly(
                        List.of("bat.kiln", "bat"), List.of("hero.kiln", "hero"), List.of("ui/icons.json", "ui/icons"));
        assertThat(project.file("out/web/" + assets().get(1).get("src").asString()))
                .isEqualTo(copyOf("hero.kiln"));
        Json icons = assets().get(2);
        assertThat(icons.get("src").elements())
                .map(it -> it.get("resolution").asDouble())
                .containsExactly(1.0, 0.5);
        assertThat(icons.get("data").get("textureOptions").get("alphaMode").asString())
                .isEqualTo("premultiplied-alpha");
    }

    @ParameterizedTest
    @CsvSource({"sprites/hero/body.png, hero.kiln hero.png", "icons/image.png, ui/icons.json ui/icons_2.json"})
    void aChangedImageRenamesAllThatLeadToItAndNothingElse(String image, String renamed) {
        project.build().succeeds();
        List<String> before = bundled();
        project.sprite(image, 0x123456);
        project.build("--check").exitsWith(1);
        project.build().succeeds();

        List<String> fresh = new ArrayList<>(bundled());
        fresh.removeAll(before);
        assertThat(plain(fresh)).contains(renamed.split(" ")).noneMatch(name -> name.startsWith("bat"));
        assertThat(bundled()).hasSameSizeAs(before);
        assertThat(project.redone()).isEmpty();
        project.assertSameAsCleanBuild();
    }

    @ParameterizedTest
    @CsvSource({"spine, atlas", "spine3, atlas", "laya, atlas", "phaser, json", "cocos, plist", "starling, xml"})
    void everyDescriptorFindsItsHashedPages(String format, String extension) {
        Path packed = project.file("packed/é & a");
        kiln("pack", project.file("icons"), "-o", packed, "--format", format, "--max-size", 4)
                .succeeds();
        kiln("bundle", project.file("packed"), "-o", project.file("out/web")).succeeds();

        kiln("verify", packed + "." + extension, copyOf("é & a." + extension)).succeeds();
        assertThat(assets().get(0).get("src").asString()).startsWith("%C3%A9%20%26%20a-");
    }

    @Test
    void styleSheetsFontsAndWindowsLineEndsAreFollowed() {
        project.write("site/a b.png", "abc");
        project.write("site/a.css", "p{background:url('a%20b.png?v=1'),url(data:image/png;base64,AA),url(/top.png)}");
        project.write("site/a.fnt", "info size=9\npage id=0 file=\"a b.png\"\n");
        project.write("site/a.atlas", "\r\na b.png\r\nsize: 4,4\r\na b.png\r\nbounds: 0,0,4,4\r\n");
        kiln("bundle", project.file("site"), "-o", project.file("out/web")).succeeds();

        // SHA-256 of "abc" is the standard's own example.
        assertThat(copyOf("a b.png")).hasFileName("a b-ba7816bf8f.png");
        assertThat(copyOf("a.css")).content().contains("'a%20b-ba7816bf8f.png?v=1'", "url(/top.png)");
        assertThat(copyOf("a.fnt")).content().contains("file=\"a b-ba7816bf8f.png\"");
        assertThat(copyOf("a.atlas"))
                .content(StandardCharsets.UTF_8)
                .isEqualTo("\r\na b-ba7816bf8f.png\r\nsize: 4,4\r\na b.png\r\nbounds: 0,0,4,4\r\n");
    }

    @Test
    void aStyleSheetsBareStringsAreFollowedOnlyWhereTheyNameFiles() {
        project.write("site/i.png", "abc");
        project.write("site/t.css", "abc");
        String css = "@import 't%1$s.css'; a{font:12px,'i.png';background:image-set(\"i%1$s.png\" 1x, 'i%1$s.png' 2x"
                + " type('image/png'), 'i%1$s.png'), URL(i%1$s.png);content:'i.png'}";
        project.write("site/a.css", css.formatted(""));
        kiln("bundle", project.file("site"), "-o", project.file("out/web")).succeeds();

        assertThat(copyOf("a.css")).hasContent(css.formatted("-ba7816bf8f"));
    }

    @Test
    void oldCopiesGoFromAFolderThatGetsNoNewOnes() {
        project.write("site/menu/a.mp3", "1");
        project.write("site/level/deep/b.mp3", "2");
        kiln("bundle", project.file("site"), "-o", project.file("out/web")).succeeds();
        project.write("out/web/level/deep/mine.txt", "3");
        project.delete("site/level/deep/b.mp3");
        kiln("bundle", project.file("site"), "-o", project.file("out/web")).succeeds();

        assertThat(plain(bundled()))
                .filteredOn(name -> !name.contains("/."))
                .containsExactly("level/deep/mine.txt", "manifest.json", "menu/a.mp3");
    }

    @Test
    void aGlobKeepsItsTreeAndBringsThePages() {
        project.steps(STEPS.replace("\"bundle\": \"out/game\"", "\"bundle\": \"out/*/hero.*as\", \"hash\": false"));
        project.build().succeeds();

        assertThat(bundled()).containsExactly("atlas/hero.atlas", "atlas/hero.png", "manifest.json");
    }

    @Test
    void theWholeOutputFolderMayBeBundledIntoItself() {
        project.steps(STEPS.replace("\"bundle\": \"out/game\"", "\"bundle\": \"out\""));
        project.build().succeeds();

        assertThat(project.redone()).isEmpty();
        assertThat(Set.copyOf(plain(bundled())))
                .contains("atlas/bat.atlas", "game/bat.kiln")
                .noneMatch(it -> it.startsWith("web"));
    }

    @Test
    void theCommandRemovesItsOwnOldCopies() {
        for (String content : List.of("one", "two")) {
            project.write("site/sounds/a.ogg", content);
            kiln("bundle", project.file("site"), "-o", project.file("out/web")).succeeds();
        }

        assertThat(plain(bundled()))
                .filteredOn(name -> !name.contains("/."))
                .containsExactly("manifest.json", "sounds/a.ogg");
    }

    @ParameterizedTest
    @CsvSource({
        "a.atlas, 'gone.png\nsize:4,4\n', cannot be read",
        "a.atlas, '../icons/image.png\nsize:4,4\n', outside",
        "a.sk, x, --no-hash",
        "manifest.json, {}, same name"
    })
    void whatWouldNotLoadIsRefused(String file, String content, String message) {
        project.write("site/" + file, content);

        assertThat(kiln("bundle", project.file("site"), "-o", project.file("web"))
                        .exitsWith(1)
                        .err())
                .contains(file, message);
        assertThat(project.file("web")).doesNotExist();
    }
}
