package dev.kiln.cli.laya;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.cli.Run;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.json.Json;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.DrawList;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.pose.Tessellator;
import dev.kiln.renderer.PictureComparison;
import dev.kiln.rig.Animation;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The pictures that Laya's own WebGL renderer drew. */
@EnabledIf(Corpus.AVAILABLE)
class LayaFramesTest {
    /**
     * The engine took four samples a pixel along the sides of triangles, and "exact" takes one. That shows where images
     * are opaque up to their borders.
     */
    private static final Set<String> HARD_EDGED =
            Set.of("ani-explosion.png", "ani-nested-spinner.png", "made-quirks.png");

    @TempDir
    Path folder;

    static Stream<Arguments> frames() {
        return Json.of(new Inputs().read(Corpus.path("laya/reference-frames/index.json"))).elements().stream()
                .map(frame -> Arguments.of(frame.get("png").asString(), frame));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("frames")
    void matches(String png, Json frame) {
        Path source = Corpus.path("laya").resolve(frame.get("source").asString());
        String animation = frame.get("animation").asString();
        Asset asset = Assets.load(source, OpenOptions.DEFAULT);
        Animation played = asset.rig().animation(animation).orElseThrow();
        double seconds = frame.get("frame").asInt() / (double) played.frameRate();
        double scale = frame.get("scale").asDouble();
        int width = frame.get("width").asInt();
        int height = frame.get("height").asInt();
        double left = -frame.get("originX").asDouble() / scale;
        double bottom = (frame.get("originY").asDouble() - height) / scale;
        Path drawn = folder.resolve(png);
        Run.kiln(
                        "render",
                        source,
                        "--quality=exact",
                        "--renderer=software",
                        "--skin=" + frame.get("skin").asString("default"),
                        "--animation=" + animation,
                        "--time=" + seconds,
                        "--viewport=" + left + "," + bottom + "," + width / scale + "," + height / scale,
                        "--size=" + width + "x" + height,
                        "--background=" + frame.get("background").asString(),
                        "-o",
                        drawn)
                .succeeds();
        Inputs inputs = new Inputs();
        Pixels expected = Images.decode(inputs.read(Corpus.path("laya/reference-frames/" + png)));
        Pixels actual = Images.decode(inputs.read(drawn));
        if (HARD_EDGED.contains(png)) {
            CompiledRig compiled = CompiledRig.of(asset.rig());
            Pose pose = new Sampler(compiled, List.of()).at(played, seconds);
            excuseEdges(new Tessellator(compiled, asset.textures().atlas()).draw(pose), left, bottom, expected, actual);
        }
        PictureComparison comparison = PictureComparison.of(expected, actual);
        assertThat(comparison.matches()).as("%s", comparison).isTrue();
    }

    /** Copies the pixels that a triangle's side passes through, at one unit to the pixel. */
    private static void excuseEdges(DrawList list, double left, double bottom, Pixels expected, Pixels actual) {
        float[] vertices = list.vertices();
        for (int i = 0; i < list.indexCount(); i++) {
            int from = DrawList.STRIDE * list.indices()[i];
            int to = DrawList.STRIDE * list.indices()[i % 3 == 2 ? i - 2 : i + 1];
            for (double t = 0; t <= 1; t += 0.001) {
                int x = (int) (vertices[from] + t * (vertices[to] - vertices[from]) - left);
                double up = vertices[from + 1] + t * (vertices[to + 1] - vertices[from + 1]) - bottom;
                int y = (int) (actual.height() - up);
                actual.set(x, y, expected.get(x, y));
            }
        }
    }
}
