package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.cli.render.Kiln;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What lies beside the assets in a real project. */
class OtherFilesTest {
    @TempDir
    Path folder;

    private Art art;

    @BeforeEach
    void addAnAsset() {
        art = new Art(folder.resolve("art"));
        Kiln.copyBlocks(art.folder());
    }

    private void put(String name, String text) {
        art.add(name, text.getBytes(StandardCharsets.ISO_8859_1));
    }

    private List<Run> runAll() {
        return List.of(
                Run.kiln("validate", art),
                Run.kiln("convert", art, "-o", folder.resolve("out")),
                Kiln.run("thumbnails", art, "--size 8 --renderer software -o", folder.resolve("gallery")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "// \"skeleton\": {\"spine\": 1}\n{\"compilerOptions\": {\"strict\": true,},}",
                "{\"hp\": 1, \"hp\": 2}",
                "{\"name\": \"caf\u00e9 in Latin-1\"}",
                "{\"a\": 1}\n{\"a\": 2}",
                "{{ template }}",
                "\u0001\u0002 encrypted",
                "{\"cut\": [1, ",
                "{\"enemies\": {\"skeleton\": {\"bones\": []}}, /* nested */}",
                "{\"skeleton\": {\"hp\": 5, \"spine\": \"enemies/skeleton\"}}",
                "{\"bones\": [\"rib\"], \"slots\": 3}",
                "{\"bones\": [{\"name\": \"hip\"}], \"faces\": [], \"animations\": []}",
                "{\"scenes\": [{\"path\": \"menu.png\"}], \"zorder\": [1]}",
                "{\"frames\": [3, {\"frame\": 2}], \"meta\": 1, \"animations\": [7], \"armature\": [1]}"
            })
    void jsonThatIsNoAssetIsPassedOver(String text) {
        put("settings.json", text);
        assertThat(runAll())
                .allSatisfy(run -> assertThat(run.succeeds().out() + run.err()).doesNotContain("settings.json"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hero.json       | {"skeleton": {"hash": "x
            hero.json       | {"skeleton": {"spine": "4.2.1"} "bones": []}
            hero.json       | {"bones": [{"name": "a"},], "slots": []}
            sheet.json      | {"frames": {"a": {"frame": {"x": 0,}}}}
            index.json      | {"costumes": [{"path": "a.png"}
            menu.scene      | {"type": "Scene", "props": {}, "compId": 2,}
            blocks-pro.json | ''
            blocks-pro.json | {"skel
            """)
    void aDamagedAssetStillFails(String name, String text) {
        put(name, text);
        assertThat(runAll())
                .allSatisfy(
                        run -> assertThat(run.exitsWith(1).out() + run.err()).contains(name, "malformed-file"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DragonBones  | foe_ske.json  | foe_tex.png         | {"armature": [{"name": "foe"}]}
            DragonBones  | foe_ske.dbbin | foe_texture/arm.png | DBDT0000
            Spriter      | foe.scml      | foe/arms/left.png   | <spriter_data><file name="foe/arms/left.png"/>
            Live2D       | a.model3.json | t/t.png             | {"FileReferences":{"Moc":"a","Textures":["t/t.png"]}}
            Lottie       | data.json     | images/i.png        | {"fr":30,"op":9,"assets":[{"p":"i.png"}],"layers":[]}
            Cocos Studio | A.ExportJson  | A0.png              | {"armature_data": [], "config_file_path": ["A0.plist"]}
            Rive         | foe.riv       | arm.png             | RIVE "arm.png"
            Animate      | Anim.json     | spritemap1.png      | {"AN": {"TL": {}}}
            """)
    void anUnreadAnimationIsNamedOnceAndItsPartsAreNotShown(String format, String name, String part, String text) {
        put("foe/" + name, text);
        art.add("foe/" + part, Art.picture(4, 4, 1)).add("foe/portrait.png", Art.picture(4, 4, 2));
        assertThat(runAll())
                .allSatisfy(run -> assertThat(run.succeeds().out() + run.err())
                        .containsOnlyOnce(name + ": warning format-unsupported")
                        .containsOnlyOnce(format));
        assertThat(new Art(folder.resolve("gallery")).names())
                .containsExactly("blocks.json.png", "foe/portrait.png.png", "index.html");
        assertThat(folder.resolve("gallery/index.html")).content().contains(name, format);
    }

    @Test
    void anEmptyJsonFileIsOnlyAWarning() {
        put("settings.json", "");
        assertThat(runAll())
                .allSatisfy(run -> assertThat(run.succeeds().out() + run.err()).contains("settings.json: warning"));
    }

    @Test
    void oneWarningNamesAllOfAFormatInAFolder() {
        List.of("a", "b", "c").forEach(name -> put(name + "_ske.json", "{\"armature\": []}"));
        assertThat(Run.kiln("validate", art).succeeds().out())
                .containsOnlyOnce("DragonBones")
                .contains("a_ske.json", "b_ske.json", "c_ske.json");
        Run.kiln("validate", art.folder().resolve("b_ske.json")).exitsWith(1);
    }

    @Test
    void anErrorThatManyTasksShareIsSaidOnce() throws IOException {
        for (int copy = 0; copy < 3; copy++) {
            Files.copy(art.folder().resolve("blocks.json"), art.folder().resolve("blocks-" + copy + ".json"));
        }
        Files.delete(art.folder().resolve("blocks.png"));
        Files.writeString(folder.resolve("kiln.json"), """
                {"steps": [{"convert": "art", "output": "out/game"}, {"thumbnails": "art", "output": "out/gallery"}]}
                """);
        for (Run run : List.of(Run.kiln("convert", art, "-o", folder.resolve("other")), Run.kiln("build", folder))) {
            assertThat(run.exitsWith(1).out() + run.err()).containsOnlyOnce("page-missing");
        }
    }

    @Test
    void anEmptyAttachmentNameAndBonesThatDifferInCaseAreNoFaults() throws IOException {
        Path skeleton = art.folder().resolve("blocks.json");
        String text = Files.readString(skeleton)
                .replace("{\"name\": null}", "{\"name\": \"\"}")
                .replace("{\"name\": \"root\"}", "{\"name\": \"root\"}, {\"name\": \"Root\", \"parent\": \"root\"}");
        Files.writeString(skeleton, text);
        assertThat(Run.kiln("validate", art).out()).doesNotContain("attachment-missing", "name-not-portable");
        Files.writeString(skeleton, text.replace("\"rise\"", "\"Slide\""));
        assertThat(Run.kiln("validate", art).out()).containsOnlyOnce("name-not-portable");
    }
}
