package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.cli.Run;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertSlimTest {
    private static final Path GADGET = Fixtures.path("spine/gadget-4.2.json");
    private static final String NAMED = """
            {"skeleton": {"spine": "4.2.1"}, "bones": [{"name": "root"}], "slots": [],
             "skins": [{"name": "default"}, {"name": "hat/red"}, {"name": "hat/blue"}, {"name": "boot/red"}],
             "animations": {"idle": {}, "run": {}, "run/fast": {}, "a,b": {}, "a": {}}}""";

    @TempDir
    Path folder;

    private Rig result(String name) {
        return Assets.load(folder.resolve(name), OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.NONE))
                .rig();
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --keep-animation=run*                            | run run/fast      | default hat/red hat/blue boot/red
            --keep-animation=idle,run --keep-skin=*red       | idle run          | default hat/red boot/red
            --keep-animation=r* --drop-animation=*fast       | run               | default hat/red hat/blue boot/red
            --drop-animation=a,b --drop-skin=*               | idle run run/fast a | default
            --keep-animation={a,idle} --drop-skin=hat/*,default | idle a         | boot/red
            """)
    void globsChooseWhatStays(String options, String animations, String skins) throws IOException {
        List<Object> line = new ArrayList<>(List.of("convert", write("a.json", NAMED), "-o", folder.resolve("out")));
        line.addAll(List.of(options.split(" ")));
        Run.kiln(line.toArray()).succeeds();
        assertThat(result("out/a.kiln").animations())
                .extracting(Animation::name)
                .containsExactly(animations.split(" "));
        assertThat(result("out/a.kiln").skins()).extracting(Skin::name).containsExactly(skins.split(" "));
    }

    @ParameterizedTest
    @CsvSource({"kiln, gadget-4.2.kiln", "skel, gadget-4.2.skel", "laya-sk, gadget-4.2.sk", "flax, gadget-4.2"})
    void everyTargetTakesThem(String format, String name) {
        Run.kiln(
                        "convert",
                        GADGET,
                        "-o",
                        folder,
                        "--to",
                        format,
                        "--drop-animation=work",
                        "--drop-skin=fancy",
                        "--accept-loss")
                .succeeds();
        assertThat(result(name).animations())
                .extracting(Animation::name)
                .contains("pose")
                .doesNotContain("work");
        assertThat(result(name).skin("fancy")).isEmpty();
    }

    @Test
    void aGlobThatMatchesNothingIsAnErrorAndNothingIsWritten() {
        assertThat(Run.kiln(
                                "convert",
                                GADGET,
                                "-o",
                                folder.resolve("out"),
                                "--keep-animation=pose,wrk",
                                "--drop-skin=x*")
                        .exitsWith(1)
                        .err())
                .contains(
                        "--keep-animation \"wrk\" matches no animation. Did you mean \"work\"?",
                        "It has: default, fancy.");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void inAFolderAGlobNeedsToMatchInOneAssetOnly() throws IOException {
        write("art/a.json", NAMED.replace("idle", "rest"));
        write("art/b.json", NAMED);
        Run.kiln("convert", folder.resolve("art"), "-o", folder.resolve("no"), "--drop-animation=walk")
                .exitsWith(1);
        assertThat(folder.resolve("no")).doesNotExist();

        String project = """
{"steps": [{"convert": "art", "output": "out", "drop-animation": ["%s"], "source-version": 4.0}]}""";
        Path config = write("kiln.json", project.formatted("walk"));
        assertThat(Run.kiln("build", config).exitsWith(1).err()).contains("matches no animation of any asset here");
        write("kiln.json", project.formatted("idle"));
        Run.kiln("build", config).succeeds();
        assertThat(result("out/a.kiln").animations()).hasSize(5);
        assertThat(result("out/b.kiln").animations()).hasSize(4);
        assertThat(result("out/b.kiln").origin().version()).isEqualTo("4.0");
    }
}
