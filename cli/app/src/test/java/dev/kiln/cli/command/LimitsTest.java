package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Main;
import dev.kiln.cli.Run;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.Limit;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Oversized input, given to a Java with a small heap. Each file is refused before its memory is taken. */
class LimitsTest {
    private static final String BONES = "\"bones\": [{\"name\": \"root\"}]";

    @TempDir
    Path folder;

    @Test
    void refusesEachOversizedFileInASmallHeap() throws Exception {
        Map<String, String> expected = new TreeMap<>();
        expected.put(sparse("file.skel", "", Limit.FILE_BYTES.most() + 1), "bytes in a file");
        expected.put(sparse("text.json", "{\"skeleton\": {", Limit.TEXT_BYTES.most() + 1), "bytes in a text file");
        expected.put(text("deep.json", "{\"skeleton\":" + "{\"a\":".repeat(100_000)), "levels of JSON nesting");
        expected.put(png("side.png", 40_000, 1), "pixels along an image's side");
        expected.put(png("pixels.png", 30_000, 30_000), "pixels in an image");
        expected.put(png("heap.png", 16_000, 16_000), "Java's heap is");
        expected.put(skeleton("bones.json", "\"bones\": [" + many(70_000, "{\"name\": \"b#\"}") + "]"), "70000 bones");
        expected.put(
                skeleton(
                        "long.json",
                        BONES + ", " + animation("\"bones\": {\"root\": {\"rotate\": [{\"time\": 1e9}]}}")),
                "seconds in an animation");
        expected.put(skeleton("deform.json", sparseDeforms()), "limit-exceeded");
        expected.put(skeleton("order.json", sparseDrawOrders()), "limit-exceeded");

        List<String> report = kilnInASmallHeap("validate", folder.toString(), "--no-textures", "--quiet");

        assertThat(report).hasSameSizeAs(expected.keySet()).noneMatch(line -> line.contains("memory ran out"));
        expected.forEach((file, cause) ->
                assertThat(report).anySatisfy(line -> assertThat(line).contains(file, "error limit-exceeded", cause)));
    }

    @Test
    void refusesTooManyFramesBeforeDrawingAny() throws IOException {
        Path doll = Fixtures.path("broken/validate/doll.json");
        Files.writeString(folder.resolve("slow.json"), Files.readString(doll).replace("\"time\": 1", "\"time\": 3000"));
        Path atlas = doll.resolveSibling("doll.atlas");
        Run run = Run.kiln(
                "render", folder.resolve("slow.json"), "--atlas", atlas, "--fps", 50, "-o", folder.resolve("slow.gif"));
        assertThat(run.exitsWith(1).err()).contains("limit-exceeded", "frames to render");
        assertThat(folder.resolve("slow.gif")).doesNotExist();
    }

    @Test
    void theManualStatesEveryLimit() throws IOException {
        String page = Files.readString(Fixtures.repository().resolve("docs/limits.md"));
        for (Limit limit : Limit.values()) {
            assertThat(page).contains(String.format(Locale.ROOT, "| %,d", limit.most()));
        }
    }

    /** Each key is a few bytes in the file, and the whole mesh's length in memory. */
    private static String sparseDeforms() {
        String mask = "{\"type\": \"boundingbox\", \"vertexCount\": 30000, \"vertices\": [" + many(60_000, "0") + "]}";
        String keys = "[" + many(5000, "{\"vertices\": [#.5]}") + "]";
        return BONES + ", \"slots\": [{\"name\": \"s\", \"bone\": \"root\"}],"
                + "\"skins\": [{\"name\": \"default\", \"attachments\": {\"s\": {\"m\": " + mask + "}}}], "
                + animation("\"attachments\": {\"default\": {\"s\": {\"m\": {\"deform\": " + keys + "}}}}");
    }

    private static String sparseDrawOrders() {
        return BONES + ", \"slots\": [" + many(20_000, "{\"name\": \"s#\", \"bone\": \"root\"}") + "], "
                + animation(
                        "\"drawOrder\": [" + many(10_000, "{\"offsets\": [{\"slot\": \"s#\", \"offset\": 1}]}") + "]");
    }

    private static String animation(String groups) {
        return "\"animations\": {\"a\": {" + groups + "}}";
    }

    private static String many(int count, String element) {
        return IntStream.range(0, count)
                .mapToObj(i -> element.replace("#", Integer.toString(i)))
                .collect(Collectors.joining(","));
    }

    private String skeleton(String name, String members) throws IOException {
        return text(name, "{\"skeleton\": {\"spine\": \"4.2.43\"}, " + members + "}");
    }

    private String text(String name, String content) throws IOException {
        Files.writeString(folder.resolve(name), content);
        return name;
    }

    private String sparse(String name, String start, long length) throws IOException {
        try (RandomAccessFile file =
                new RandomAccessFile(folder.resolve(text(name, start + " ")).toFile(), "rw")) {
            file.setLength(length);
        }
        return name;
    }

    /** A PNG of one pixel whose header claims more. */
    private String png(String name, int width, int height) throws IOException {
        ByteBuffer png = ByteBuffer.wrap(Png.encode(new Pixels(1, 1, AlphaMode.STRAIGHT), Effort.FAST));
        CRC32 checksum = new CRC32();
        checksum.update(png.putInt(16, width).putInt(20, height).array(), 12, 17);
        Files.write(
                folder.resolve(name), png.putInt(29, (int) checksum.getValue()).array());
        return name;
    }

    private static List<String> kilnInASmallHeap(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "--threads=1"));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(1);
        return output.lines().filter(line -> !line.startsWith("Picked up ")).toList();
    }
}
