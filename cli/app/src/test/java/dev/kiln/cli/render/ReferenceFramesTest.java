package dev.kiln.cli.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.json.Json;
import dev.kiln.renderer.PictureComparison;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The pictures that Spine's own WebGL renderer drew. */
@EnabledIf(Corpus.AVAILABLE)
class ReferenceFramesTest {
    @TempDir
    Path folder;

    static Stream<Arguments> frames() {
        List<Json> frames = Json.of(new Inputs().read(Corpus.path("spine/frames/frames.json")))
                .elements();
        return Stream.of("gl", "software")
                .flatMap(renderer ->
                        frames.stream().map(it -> Arguments.of(it.get("png").asString(), renderer, it)));
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("frames")
    void matches(String png, String renderer, Json frame) {
        if (renderer.equals("gl")) {
            Kiln.needOpenGl();
        }
        Path spine = Corpus.path("spine");
        Kiln.ok(
                "render",
                spine.resolve(frame.get("skeleton").asString()),
                "--quality exact --renderer " + renderer,
                "--skin " + frame.get("skin").asString("default"),
                "--animation " + frame.get("animation").asString(),
                "--time " + frame.get("time").asDouble(),
                "--viewport=" + joined(frame.get("viewport"), ","),
                "--size " + joined(frame.get("size"), "x"),
                "--background " + frame.get("background").asString(),
                "--atlas",
                spine.resolve(frame.get("atlas").asString()),
                "-o",
                folder.resolve("frame.png"));
        PictureComparison comparison =
                PictureComparison.of(Kiln.picture(spine.resolve(png)), Kiln.picture(folder.resolve("frame.png")));
        assertThat(comparison.matches()).as("%s", comparison).isTrue();
    }

    private static String joined(Json numbers, String separator) {
        return Arrays.stream(numbers.asInts()).mapToObj(String::valueOf).collect(Collectors.joining(separator));
    }
}
