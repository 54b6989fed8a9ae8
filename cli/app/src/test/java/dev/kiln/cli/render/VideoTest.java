package dev.kiln.cli.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kiln.fixtures.Corpus;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** ffmpeg decodes each video again, and its frames are compared with the lossless ones. */
class VideoTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"mp4, h264, 102", "webm, libvpx-vp9, 101"})
    void aVideoShowsTheFrames(String extension, String decoder, int side) throws Exception {
        assumeTrue(hasFfmpeg() || Corpus.inCi(), "this machine has no ffmpeg");
        String options = "--animation walk --size 101 --fps 6 --renderer software -o";
        Path video = folder.resolve("-walk: 100%." + extension);
        Kiln.ok("render", Fixtures.path("demo/cinder.json"), options, video);
        Kiln.ok("render", Fixtures.path("demo/cinder.json"), options, folder.resolve("frames"));
        List<Path> frames;
        try (Stream<Path> files = Files.list(folder.resolve("frames"))) {
            frames = files.filter(it -> it.toString().endsWith(".png")).sorted().toList();
        }

        byte[] decoded = new ProcessBuilder(
                        ("ffmpeg -v quiet -c:v " + decoder + " -i pipe:0 -f rawvideo -pix_fmt rgba pipe:1").split(" "))
                .redirectInput(video.toFile())
                .start()
                .getInputStream()
                .readAllBytes();

        assertThat(decoded).hasSize(4 * side * side * frames.size());
        Pixels strip =
                new Pixels(side, side * frames.size(), AlphaMode.STRAIGHT, decoded).converted(AlphaMode.PREMULTIPLIED);
        for (int frame = 0; frame < frames.size(); frame++) {
            byte[] expected = Kiln.picture(frames.get(frame))
                    .converted(AlphaMode.PREMULTIPLIED)
                    .rgba();
            byte[] actual = strip.crop(0, frame * side, 101, 101).rgba();
            double error = 0;
            for (int at = 0; at < expected.length; at++) {
                int wanted = at % 4 == 3 && extension.equals("mp4") ? 255 : expected[at] & 0xff;
                error += Math.abs(wanted - (actual[at] & 0xff));
            }
            assertThat(error / expected.length)
                    .as("mean error of frame %d", frame)
                    .isLessThan(3);
        }
    }

    private static boolean hasFfmpeg() throws InterruptedException {
        try {
            return new ProcessBuilder("ffmpeg", "-version").start().waitFor() == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
