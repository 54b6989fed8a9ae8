package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifyCommandTest {
    private static final String SKELETON = """
            {"skeleton": {"spine": "4.2.43"},
             "bones": [{"name": "root"}, {"name": "arm", "parent": "root"}],
             "slots": [{"name": "hand", "bone": "arm", "attachment": "fist"}, {"name": "hat", "bone": "root"}],
             "skins": [
              {"name": "default", "attachments": {"hand": {"fist": {"x": 50, "width": 16, "height": 16}}}},
              {"name": "<b>elf", "attachments": {"hand": {"fist": {"x": 60, "width": 16, "height": 16}}}}],
             "events": {"hit": {"int": 1}},
             "animations": {"wave": {
              "bones": {"arm": {"rotate": [{"curve": [0.25, 0, 0.75, 90]}, {"time": 1, "value": 90}]}},
              "slots": {"hand": {"rgba": [{"color": "ffffffff"}, {"time": 0.5, "color": "ff8080ff"}]}},
              "events": [{"time": 0.4, "name": "hit", "int": 7}]}}}
            """;

    @TempDir
    Path folder;

    private Path source;

    @BeforeEach
    void writeSource() throws IOException {
        source = write("a", SKELETON, 0xff0000ff);
    }

    private Path write(String name, String skeleton, int color) throws IOException {
        Pixels page = new Pixels(4, 4, AlphaMode.STRAIGHT);
        IntStream.range(0, 16).forEach(pixel -> page.set(pixel % 4, pixel / 4, color));
        Files.write(folder.resolve(name + ".png"), Png.encode(page, Effort.FAST));
        Files.writeString(folder.resolve(name + ".atlas"), name + ".png\nsize:4,4\nfist\nbounds:0,0,4,4\n");
        return Files.writeString(folder.resolve(name + ".json"), skeleton);
    }

    private Path changed(String from, String to) throws IOException {
        assertThat(SKELETON).contains(from);
        return write("b", SKELETON.replace(from, to), 0xff0000ff);
    }

    @Test
    void passesAConvertedCopyInPosesAndPixels() {
        Run.kiln("convert", source, "-o", folder.resolve("out")).succeeds();
        Run run = Run.kiln("verify", source, folder.resolve("out/a.kiln"), "--pixels")
                .succeeds();
        assertThat(run.out()).contains("1 animation in 2 skins", "Worst vertex     0 units", "mean error 0 of 255");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.25, 0, 0.75       | 0.26, 0, 0.75        | a vertex of slot "hand" in "wave" at 0.
            ff8080ff            | ff8180ff             | the colour of slot "hand" in "wave" at 0.5
            "int": 7            | "int": 8             | event "hit" in "wave" at 0.4 s carries (int 8
            "time": 0.4         | "time": 0.41         | event "hit" in "wave" at 0.4 s comes at 0.41 s
            "time": 1,          | "time": 1.01,        | "wave" lasts 1.01 s, not 1 s
            "x": 60             | "x": 61              | with skin "<b>elf"
            "attachment": "fist"| "blend": "normal"    | slot "hand" in the setup pose is empty, but should show "fist"
            "bone": "arm",      | "bone": "arm", "blend": "screen", | blends as screen, not normal
            "wave"              | "waved"              | the animation "wave" is missing
            """)
    void failsOnOneChangeAndNamesItsPlace(String from, String to, String complaint) throws IOException {
        assertThat(Run.kiln("verify", source, changed(from, to)).exitsWith(1).err())
                .contains(complaint);
    }

    @Test
    void aToleranceExcusesSmallShiftsInPosesAndPictures() throws IOException {
        Run.kiln("verify", source, changed("\"x\": 60", "\"x\": 60.1"), "--tolerance", 0.2, "--pixels")
                .succeeds();
    }

    @Test
    void aChangedTextureFailsUnlessOnlyPosesAreAskedFor() throws IOException {
        Path repainted = write("b", SKELETON, 0x0000ffff);
        assertThat(Run.kiln("verify", source, repainted).exitsWith(1).err()).contains("the region \"fist\" differs");
        assertThat(Run.kiln("verify", source, repainted, "--poses-only")
                        .succeeds()
                        .out())
                .contains("Not compared     attachments and images");
        Run.kiln("verify", source, repainted, "--poses-only", "--pixels").exitsWith(2);
        assertThat(Run.kiln("verify", source, repainted, "--pixels")
                        .exitsWith(1)
                        .err())
                .contains("render-mismatch: the pictures differ");
    }

    @Test
    void aFailingRunStillWritesASelfContainedReportWithNamesAsText() throws IOException {
        Run.kiln("verify", source, changed("\"x\": 60", "\"x\": 70"), "--report", folder.resolve("report"))
                .exitsWith(1);
        assertThat(Files.readString(folder.resolve("report/index.html")))
                .contains("does not match", "<polyline", "data:image/png;base64,", "&lt;b&gt;elf")
                .doesNotContain("<b>", "http", folder.toString());
    }

    @Test
    void comparesWithRecordedPoses() throws IOException {
        String poses = Run.kiln("sample", source, "--animation", "wave", "--time", 0.2, 0.6)
                .succeeds()
                .out();
        Path recorded = Files.writeString(folder.resolve("poses.json"), poses);
        Run.kiln("verify", source, "--against", recorded).succeeds();
        assertThat(Run.kiln("verify", changed("\"x\": 50", "\"x\": 52"), "--against", recorded)
                        .exitsWith(1)
                        .err())
                .contains("is off by 2");
        Run.kiln("verify", source).exitsWith(2);
    }
}
