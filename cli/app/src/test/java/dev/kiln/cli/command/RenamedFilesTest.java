package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.cli.render.Kiln;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.json.JsonText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files and regions whose names are not those by which an asset knows them. */
class RenamedFilesTest {
    private static final String COMPOSED = "caf\u00e9";
    private static final String DECOMPOSED = "cafe\u0301";

    @TempDir
    Path folder;

    private Art art;

    @BeforeEach
    void makeAFolder() {
        art = new Art(folder.resolve("art"));
    }

    private void put(String name, String text) {
        art.add(name, text.getBytes(StandardCharsets.UTF_8));
    }

    private static String fixture(String name) throws IOException {
        return Files.readString(Fixtures.path("render/" + name));
    }

    private byte[] picture(Path asset) throws IOException {
        Path file = Files.createTempDirectory(folder, "still").resolve("still.png");
        assertThat(Kiln.ok("render", asset, "--size 16 --renderer software -o", file)
                        .err())
                .isEmpty();
        return Files.readAllBytes(file);
    }

    /** LayaAir 2 puts a hash in each name, with or without a dash. LayaAir 1 moves files into numbered folders. */
    @ParameterizedTest
    @ValueSource(strings = {"-", "", "folders"})
    void aLayaReleaseLooksAsItsProjectDoes(String style) throws IOException {
        Kiln.copyBlocks(art.folder().resolve("rigs"));
        put("rigs/other.atlas", fixture("blocks.atlas").replace("red", "rose"));
        Kiln.ok(
                "convert",
                art.folder().resolve("rigs/blocks.json"),
                "--to laya-sk -o",
                art.folder().resolve("sk"));
        art.add("ui.png", Art.picture(8, 8, 1)).add("loose/sky.png", Art.picture(20, 4, 2));
        put("ui.atlas", """
                {"frames": {"ball.png": {"frame": {"x": 0, "y": 0, "w": 9, "h": 9}}}, "meta": {"image": "ui.png"}}
                """);
        put("views/menu.json", """
                {"type": "Scene", "props": {}, "compId": 1, "child": [
                  {"type": "Sprite", "compId": 2, "props": {"texture": "ui/ball.png"}},
                  {"type": "Sprite", "compId": 3, "props": {"texture": "loose/sky.png", "y": 9}}]}
                """);
        Art release = new Art(folder.resolve("release"));
        Map<String, String> manifest = new LinkedHashMap<>();
        Map<String, String> paths = new LinkedHashMap<>();
        boolean inFolders = style.equals("folders");
        for (String name : art.names()) {
            String version = "10" + paths.size();
            paths.put(name, inFolders ? version + "/" + name : name.replace(".", style + "ab" + version + "."));
            manifest.put(name, inFolders ? version : paths.get(name));
            release.add(paths.get(name), art.read(name).bytes());
        }
        release.add("index.html", new byte[1])
                .add(
                        style.equals("-") ? "version-7c205be49d.json" : "version.json",
                        JsonText.compact(manifest).getBytes(StandardCharsets.UTF_8));

        assertThat(Run.kiln("validate", release).succeeds().out()).doesNotContain("-missing");
        for (String name : new String[] {"rigs/blocks.json", "sk/blocks.sk", "ui.atlas", "views/menu.json"}) {
            assertThat(picture(release.folder().resolve(paths.get(name))))
                    .as(name)
                    .isEqualTo(picture(art.folder().resolve(name)));
        }
        Kiln.ok("convert", release.folder().resolve(paths.get("rigs/blocks.json")), "-o", folder.resolve("game"));
        Art game = new Art(folder.resolve("game"));
        String converted = game.names().stream()
                .filter(name -> name.endsWith(".kiln"))
                .findFirst()
                .orElseThrow();
        assertThat(picture(game.folder().resolve(converted))).isEqualTo(picture(Fixtures.path("render/blocks.json")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"blocks.png\": \"../blocks.png\"}", "{\"version\": \"1.0\"}", "[1]", "1.2.3"})
    void anyOtherVersionFileFindsNothing(String manifest) throws IOException {
        Kiln.copyBlocks(art.folder());
        Files.move(art.folder().resolve("blocks.png"), folder.resolve("blocks.png"));
        put("version.json", manifest);
        assertThat(Run.kiln("validate", art).exitsWith(1).out()).contains("page-missing", "1 error");
    }

    @ParameterizedTest
    @CsvSource({COMPOSED + "," + DECOMPOSED, DECOMPOSED + "," + COMPOSED, "\u00e9\u00e9,\u00e9e\u0301"})
    void filesAndRegionsMatchInAnyUnicodeForm(String written, String stored) throws IOException {
        Path skeleton = art.folder().resolve(written + ".json");
        put(written + ".json", fixture("blocks.json").replace("\"red\"", "\"" + written + "\""));
        put(
                stored + ".atlas",
                fixture("blocks.atlas").replace("red", stored).replace("blocks", written + "/" + written));
        put("other.atlas", fixture("blocks.atlas").replace("blocks", stored + "/" + stored));
        art.add(stored + "/" + stored + ".png", Files.readAllBytes(Fixtures.path("render/blocks.png")));

        assertThat(picture(skeleton)).isEqualTo(picture(Fixtures.path("render/blocks.json")));
        assertThat(Run.kiln("validate", skeleton).succeeds().out())
                .contains("another Unicode form", "uses \"green\", \"yellow\".");
        for (String format : new String[] {"kiln", "skel"}) {
            Path out = folder.resolve(format);
            Kiln.ok("convert", skeleton, "--to " + format + " -o", out);
            assertThat(Run.kiln("validate", out).succeeds().out()).doesNotContain("Unicode");
        }
    }

    @Test
    void packNamesARegionAsItsSkeletonDoes() throws IOException {
        put("hero.json", fixture("blocks.json").replace("\"red\"", "\"" + COMPOSED + "\""));
        art.add("images/" + DECOMPOSED + ".png", Art.picture(4, 4, 1)).add("images/blue.png", Art.picture(4, 4, 2));
        Path images = art.folder().resolve("images");
        Run run = Kiln.ok("pack", images, "--skeleton", art.folder().resolve("hero.json"), "-o", folder.resolve("a"));
        assertThat(run.err()).isEmpty();
        assertThat(Files.readString(folder.resolve("a.atlas"))).contains(COMPOSED);
    }
}
