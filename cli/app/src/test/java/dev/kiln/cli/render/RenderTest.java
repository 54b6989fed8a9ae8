package dev.kiln.cli.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.Pixels;
import java.awt.Rectangle;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The fixture is a red square of 10 units, which {@code slide} moves 40 units to the right in one second. */
class RenderTest {
    private static final Path BLOCKS = Fixtures.path("render/blocks.json");
    private static final String UNIT_A_PIXEL = "--viewport=0,0,50,40 --size 50x40";

    @TempDir
    Path folder;

    private List<Pixels> frames(Path asset, String options) {
        Kiln.ok("render", asset, options, "-o", folder.resolve("frames"));
        return new Inputs()
                .list(folder.resolve("frames")).stream().map(Kiln::picture).toList();
    }

    private Pixels still(Path asset, String options) {
        Kiln.ok("render", asset, options, "-o", folder.resolve("still.png"));
        return Kiln.picture(folder.resolve("still.png"));
    }

    private List<Integer> leftEdges(Path asset, String options) {
        return frames(asset, options).stream().map(it -> Kiln.visible(it).x).toList();
    }

    @ParameterizedTest
    @CsvSource({
        "--fps 4, 0 10 20 30",
        "--fps 4 --wrap reverse, 30 20 10 0",
        "--fps 4 --wrap pingpong, 0 10 20 30 40 30 20 10",
        "--fps 4 --speed 2, 0 20",
        "--fps 2.5, 0 16 32",
        "--fps 0.1, 0",
        "--time 0.5, 20"
    })
    void framesShowTheRightTimes(String options, String expected) {
        assertThat(leftEdges(BLOCKS, "--animation slide " + UNIT_A_PIXEL + " " + options))
                .hasToString("[" + expected.replace(" ", ", ") + "]");
    }

    @Test
    void aShorterTakeRemovesTheFramesOfALongerOneAndNothingElse() throws IOException {
        frames(BLOCKS, "--animation slide --fps 9 --size 8");
        Files.copy(folder.resolve("frames/frame-0008.png"), folder.resolve("frames/mine.png"));
        frames(BLOCKS, "--animation slide --fps 2 --size 8");
        assertThat(folder.resolve("frames").toFile().list())
                .containsExactlyInAnyOrder("frame-0000.png", "frame-0001.png", "mine.png", ".kiln-outputs");
    }

    @Test
    void theDefaultCameraHoldsTheWholeAnimationAndIsTheSameForAStill() {
        List<Pixels> frames = frames(BLOCKS, "--animation slide --fps 2 --wrap pingpong --size 104");
        assertThat(Kiln.visible(frames.get(0))).isEqualTo(new Rectangle(2, 42, 20, 20));
        assertThat(Kiln.visible(frames.get(2))).isEqualTo(new Rectangle(82, 42, 20, 20));
        assertThat(still(BLOCKS, "--animation slide --time 0.5 --size 104").rgba())
                .isEqualTo(frames.get(1).rgba());
        assertThat(Kiln.visible(still(BLOCKS, "--animation slide --time 0.5 --size 104 --fit frames")).width)
                .isEqualTo(100);
    }

    @Test
    void allAnimationsCanShareOneCamera() {
        Pixels slide = still(BLOCKS, "--animation slide --fit all --zoom 1");
        assertThat(still(BLOCKS, "--animation rise --fit all --zoom 1").rgba()).isEqualTo(slide.rgba());
        assertThat(List.of(slide.width(), slide.height())).containsExactly(54, 34);
    }

    @Test
    void playsInTurnAndInLayers() {
        List<Pixels> inTurn = frames(BLOCKS, "--play slide,rise --fps 2 " + UNIT_A_PIXEL);
        assertThat(inTurn).hasSize(4);
        assertThat(Kiln.visible(inTurn.get(1))).isEqualTo(new Rectangle(20, 30, 10, 10));
        assertThat(Kiln.visible(inTurn.get(3))).isEqualTo(new Rectangle(0, 10, 10, 10));
        assertThat(frames(BLOCKS, "--play slide,rise --mix 0.5 --fps 2 " + UNIT_A_PIXEL))
                .hasSize(3);
        assertThat(Kiln.visible(
                        still(BLOCKS, "--animation slide --layer rise --layer-alpha 0.5 --time 0.5 " + UNIT_A_PIXEL)))
                .isEqualTo(new Rectangle(10, 20, 10, 10));
    }

    @Test
    void warmedUpPhysicsEndsWhereItBegan() {
        ToIntFunction<String> jump = warmUp -> {
            String options = "--animation sway --viewport=-50,0,200,10 --size 200x10 --warm-up " + warmUp + " --time ";
            Path spring = Fixtures.path("render/blocks-spring.json");
            return Math.abs(Kiln.visible(still(spring, options + 0)).x - Kiln.visible(still(spring, options + 1)).x);
        };
        assertThat(jump.applyAsInt("0")).isGreaterThan(3);
        assertThat(jump.applyAsInt("5")).isZero();
    }

    @Test
    void physicsBackwardsIsTheSameFramesInReverse() {
        Path spring = Fixtures.path("render/blocks-spring.json");
        String options = "--animation sway --viewport=-50,0,200,10 --size 200x10 --fps 50";
        List<Integer> backwards = new ArrayList<>(leftEdges(spring, options + " --wrap reverse"));
        Collections.reverse(backwards);
        assertThat(backwards).isEqualTo(leftEdges(spring, options));
    }

    @Test
    void artThatLivesOnlyInPartSkinsIsShownWhole() {
        Pixels picture = still(Fixtures.path("render/blocks-wardrobe.json"), "--zoom 1");
        assertThat(List.of(picture.get(7, 7), picture.get(7, 17), picture.get(7, 27)))
                .containsExactly(0xffff00ff, 0x0000ffff, 0x00ff00ff);
        assertThat(still(BLOCKS, "--zoom 1").get(7, 7)).isEqualTo(0xff0000ff);
        assertThat(still(BLOCKS, "--zoom 1 --skin cold").get(7, 7)).isEqualTo(0x0000ffff);
    }

    @ParameterizedTest
    @ValueSource(strings = {"transparent", "#123", "#10203080"})
    void aBlankPictureIsAWarning(String background) {
        Run run = Kiln.ok(
                "render",
                BLOCKS,
                "--animation appear --size 8 --background",
                background,
                "-o",
                folder.resolve("a.png"));
        assertThat(run.err()).contains("warning frame-blank");
    }

    @Test
    void debugDrawsTheBone() {
        Pixels picture = still(BLOCKS, "--debug --viewport=-10,-10,30,30 --size 30 --skin cold");
        assertThat(List.of(picture.get(10, 20), picture.get(16, 20), picture.get(15, 15)))
                .containsExactly(0x20e040ff, 0xff3020ff, 0x0000ffff);
    }

    @ParameterizedTest
    @CsvSource({"a.gif, GIF89a", "a.webp, ANMF", "a.apng, acTL", "a.png, acTL"})
    void theExtensionChoosesTheFormatAndThreadsChangeNoByte(String name, String mark) throws IOException {
        List<String> files = new ArrayList<>();
        for (int threads : new int[] {1, 5}) {
            Kiln.ok(
                    "render",
                    BLOCKS,
                    "--animation slide --fps 40 --size 16 --threads",
                    threads,
                    "-o",
                    folder.resolve(name));
            files.add(Files.readString(folder.resolve(name), StandardCharsets.ISO_8859_1));
        }
        assertThat(files.get(0)).contains(mark).isEqualTo(files.get(1));
    }

    @Test
    void aGifIsCappedAtFiftyFramesASecond() {
        Run run = Kiln.ok("render", BLOCKS, "--animation slide --fps 60 --size 8 -o", folder.resolve("a.gif"));
        assertThat(run.err()).contains("GIF plays at most 50 fps");
        assertThat(run.out()).contains("50 frames at 50 fps");
    }

    @Test
    void aSheetHasSixteenCellsByDefault() {
        Pixels sheet = still(BLOCKS, "--animation slide --format sheet " + UNIT_A_PIXEL);
        assertThat(sheet.width()).isEqualTo(200);
        assertThat(Kiln.visible(sheet.crop(0, sheet.height() / 2, 50, 40)).x).isEqualTo(20);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--size 0x4",
                "--size 40000x2",
                "--size big",
                "--fps 0",
                "--fps 1e9",
                "--speed -1",
                "--time -1",
                "--time 1e20",
                "--viewport=0,0,0,5",
                "--viewport=1,2,3",
                "--viewport=0,0,1e99,1",
                "--background red",
                "--zoom 0",
                "--zoom 1 --size 8",
                "--quality best",
                "--webp-quality 101",
                "--warm-up 1e9",
                "--play slide --warm-up 1"
            })
    void wrongOptionsAreExitTwo(String options) {
        Kiln.run("render", BLOCKS, options, "-o", folder.resolve("a.png")).exitsWith(2);
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({
        "--animation slid, Did you mean \"slide\"",
        "--skin warm, there is no skin",
        "--animation slide --speed 1e-9, limit-exceeded",
        "--zoom 1e9, limit-exceeded",
        "--play slide --play rise --mix 1e30 --time 0, limit-exceeded",
        "--size 20000x1, WebP holds at most"
    })
    void whatCannotBeDrawnIsExitOneAndLeavesNothing(String options, String message) {
        Run run = Kiln.run("render", BLOCKS, options, "-o", folder.resolve("deep/a.webp"));
        assertThat(run.exitsWith(1).err()).contains(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aDamagedPageStopsEveryThreadAndLeavesNothing() throws IOException {
        Path copy = Kiln.copyBlocks(folder.resolve("in"));
        Path page = copy.resolveSibling("blocks.png");
        Files.write(page, Arrays.copyOf(Files.readAllBytes(page), 50));
        Run run =
                Kiln.run("render", copy, "--animation appear --threads 4", UNIT_A_PIXEL, "-o", folder.resolve("a.gif"));
        assertThat(run.exitsWith(1).err()).contains("blocks.png");
        assertThat(folder.toFile().list()).containsExactly("in");
    }
}
