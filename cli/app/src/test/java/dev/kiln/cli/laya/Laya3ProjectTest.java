package dev.kiln.cli.laya;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands on a copy of the sampler project. */
class Laya3ProjectTest {
    @TempDir
    Path project;

    private Path assets;

    @BeforeEach
    void copySampler() throws IOException {
        assets = project.resolve("assets");
        Path sampler = Fixtures.path("laya3/sampler");
        for (Path file : new Inputs().walk(sampler)) {
            Path copy = project.resolve(sampler.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
    }

    private static String said(Run run) {
        return run.out() + run.err();
    }

    @ParameterizedTest
    @ValueSource(strings = {"easings", "tangents", "nodes"})
    void posesMatchTheEnginesFromTheSourceAndFromItsKiln(String name) {
        Path poses = Fixtures.path("laya3/poses/" + name + ".lh.poses.json.gz");
        Run.kiln("verify", assets.resolve(name + ".lh"), "--against", poses).succeeds();
        Run.kiln("convert", assets.resolve(name + ".lh"), "-o", project.resolve("out"))
                .succeeds();
        Run.kiln("verify", project.resolve("out/" + name + ".kiln"), "--against", poses)
                .succeeds();
    }

    @Test
    void aClipOrControllerIsInspectedAndOtherwisePointsToItsPrefabs() {
        Path clip = assets.resolve("clips/wave.mc");
        Json facts = Run.kiln("inspect", clip, "--json").succeeds().json();

        assertThat(facts.get("kind").asString()).isEqualTo("laya-mc");
        assertThat(facts.get("tracks").elements().get(0).get("node").asString()).isEqualTo("tip");
        assertThat(facts.get("usedBy").elements())
                .extracting(Json::asString)
                .containsExactly(
                        assets.resolve("nodes.lh").toString(),
                        assets.resolve("part.lh").toString());
        assertThat(Run.kiln("inspect", assets.resolve("clips/nodes.mcc"))
                        .succeeds()
                        .out())
                .contains("slide-fast", "slide.mc");
        assertThat(Run.kiln("convert", clip, "-o", project.resolve("out"))
                        .exitsWith(1)
                        .err())
                .contains("nodes.lh", "part.lh");
        assertThat(Run.kiln("sample", assets.resolve("clips/easings.mcc"))
                        .exitsWith(1)
                        .err())
                .contains("easings.lh")
                .doesNotContain("nodes.lh");
    }

    @Test
    void validateWarnsOfLooseTracksAndEmptyStates() {
        assertThat(said(Run.kiln("validate", project).succeeds()))
                .containsOnlyOnce("transform.mc: byte 277: warning node-missing")
                .containsOnlyOnce("nodes.mcc:132: warning clip-missing");
    }

    @ParameterizedTest
    @CsvSource({
        "part.lh.meta, 1, error reference-missing: the prefab",
        "clips/slide.mc, 1, error reference-missing: the clip",
        "clips/easings.mcc.meta, 1, error reference-missing: the controller",
        "img/panel.png, 0, warning image-missing"
    })
    void validateFindsAUuidThatLeadsNowhere(String deleted, int exit, String fault) throws IOException {
        Files.delete(assets.resolve(deleted));

        assertThat(said(Run.kiln("validate", project).exitsWith(exit))).contains(fault);
        Run.kiln("convert", project, "-o", project.resolve("out")).succeeds();
    }

    @Test
    void validateFindsAUuidUsedTwiceAndAClipThatNothingUses() throws IOException {
        Files.copy(assets.resolve("clips/wave.mc.meta"), assets.resolve("spare.mc.meta"));
        Files.write(assets.resolve("spare.mc"), Arrays.copyOf(Files.readAllBytes(assets.resolve("clips/wave.mc")), 10));

        assertThat(said(Run.kiln("validate", project).exitsWith(1)))
                .contains("spare.mc.meta:2: error id-duplicate", "spare.mc: byte 2: error malformed-file");
    }

    @Test
    void whatHasNothingToDrawIsPassedOverInAFolder() throws IOException {
        Files.writeString(assets.resolve("logic.lh"), "{\"_$ver\": 1, \"_$type\": \"Sprite\"}");
        Files.writeString(assets.resolve("cube.lh"), "{\"_$ver\": 1, \"_$type\": \"Sprite3D\"}");
        Files.writeString(assets.resolve("walk.lani"), "\u0010\0LAYAANIMATION:03");
        Path out = project.resolve("out");

        assertThat(said(Run.kiln("convert", assets, "-o", out, "--embed").succeeds()))
                .doesNotContain("logic", "cube");
        assertThat(said(Run.kiln("validate", assets).succeeds())).doesNotContain("logic", "cube");
        assertThat(new Inputs().list(out))
                .extracting(FileNames::baseName)
                .containsExactly("easings", "nodes", "part", "tangents", "widgets");
        assertThat(Run.kiln("inspect", assets.resolve("cube.lh")).exitsWith(1).err())
                .contains("3D");
    }

    @Test
    void initChecksTheProjectAndLeavesItsImagesToTheIde() throws IOException {
        Run.kiln("init", project).succeeds();

        assertThat(Files.readString(project.resolve("kiln.json")))
                .contains("{\"validate\": \"assets\"}")
                .doesNotContain("pack", "convert");
        Run.kiln("build", project).succeeds();
        Files.copy(
                assets.resolve("img/red.png.meta"),
                assets.resolve("img/dot.png.meta"),
                StandardCopyOption.REPLACE_EXISTING);
        assertThat(said(Run.kiln("build", project).exitsWith(1))).contains("id-duplicate");
    }

    @Test
    void aBuildIsStaleWhenWhatAUuidLeadsToChanges() throws IOException {
        Files.writeString(
                project.resolve("kiln.json"), "{\"steps\": [{\"convert\": \"assets/part.lh\", \"output\": \"out\"}]}");
        Run.kiln("build", project).succeeds();

        Files.writeString(assets.resolve("img/blue.png.meta"), "{\"uuid\": \"another\"}");
        Run.kiln("build", project, "--check").succeeds();

        Path meta = assets.resolve("img/dot.png.meta");
        String uuid = Files.readString(meta);
        Files.delete(meta);
        Run.kiln("build", project, "--check").exitsWith(1);
        assertThat(said(Run.kiln("build", project).succeeds())).contains("image-missing");

        Files.writeString(assets.resolve("img/blue.png.meta"), uuid);
        Run.kiln("build", project).succeeds();
        assertThat(project.resolve("out/blue.png")).exists();
    }

    @Test
    void aThumbnailIsDrawnAgainWhenItsLostImageTurnsUpBesideIt() throws IOException {
        Files.move(assets.resolve("img/dot.png.meta"), project.resolve("dot.png.meta"));
        Object[] command = {
            "thumbnails", assets.resolve("part.lh"), "-o", project.resolve("out"), "--renderer", "software"
        };
        Run.kiln(command).succeeds();
        assertThat(said(Run.kiln(command).succeeds())).contains("1 unchanged");

        Files.move(project.resolve("dot.png.meta"), assets.resolve("dot.png.meta"));
        Files.move(assets.resolve("img/dot.png"), assets.resolve("dot.png"));
        assertThat(said(Run.kiln(command).succeeds())).contains("1 drawn");
    }
}
