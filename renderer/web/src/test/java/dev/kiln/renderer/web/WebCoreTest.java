package dev.kiln.renderer.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.compact.Chunk;
import dev.kiln.compact.KilnFile;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

class WebCoreTest {
    private static final String TARGET = """
            {"skeleton": {"spine": "4.2.00"}, "bones": [{"name": "root"}],
             "slots": [{"name": "box", "bone": "root", "attachment": "box"}, {"name": "tip", "bone": "root"}],
             "skins": [{"name": "default", "attachments": {
               "box": {"box": {"type": "boundingbox", "vertexCount": 4, "vertices": [0, 0, 9, 0, 9, 9, 0, 9]}},
               "tip": {"tip": {"type": "point", "x": 3, "y": 4, "rotation": 30}}}}]}""";

    // The layout of the chunk table.
    private static final int ENTRY_BYTES = 16;
    private static final int FIRST_CHECKSUM = 28;

    @TempDir
    Path folder;

    @TestFactory
    @EnabledIf(value = NodeScripts.NODE, disabledReason = NodeScripts.NO_NODE)
    Stream<DynamicTest> inNode() throws Exception {
        Path target = Files.writeString(folder.resolve("target.json"), TARGET);
        OpenOptions bare = OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.NONE);
        WebFiles.write(folder.resolve("target.kiln"), Assets.load(target, bare), List.of());
        return NodeScripts.checks("node", "core.js", WebFiles.writeDemo(folder));
    }

    /** JavaScript checks no array bounds, so the decoder's own checks must catch all that the JVM's would. */
    @Test
    @EnabledIf(value = NodeScripts.NODE, disabledReason = NodeScripts.NO_NODE)
    void judgesForgedFilesAsTheJvmDoes() throws Exception {
        Path sound = WebFiles.writeDemo(folder).resolve("pageless.kiln");
        Random random = new Random(1);
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            expected.add(verdict(Files.write(folder.resolve(i + ".kiln"), forge(sound, random))));
        }

        Json results = NodeScripts.run("node", "forged.js", folder);

        assertThat(expected).contains("plays", "chunk-invalid");
        assertThat(NodeScripts.valueOf(results.get("verdicts")).elements())
                .map(it -> it.asString())
                .isEqualTo(expected);
    }

    /** Flips one bit of a chunk, and mends the checksums. */
    private static byte[] forge(Path file, Random random) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        List<Chunk> chunks = KilnFile.open(file).chunks();
        int number = random.nextInt(chunks.size());
        Chunk chunk = chunks.get(number);
        bytes[chunk.offset() + random.nextInt(chunk.size())] ^= (byte) (1 << random.nextInt(8));
        ByteBuffer table = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        table.putInt(FIRST_CHECKSUM + ENTRY_BYTES * number, checksum(bytes, chunk.offset(), chunk.size()));
        int tableEnd = chunks.get(0).offset() - Integer.BYTES;
        table.putInt(tableEnd, checksum(bytes, 0, tableEnd));
        return bytes;
    }

    private static int checksum(byte[] bytes, int offset, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }

    private static String verdict(Path file) throws IOException {
        try {
            KilnFile opened = KilnFile.of(new Source(file, Files.readAllBytes(file)));
            opened.rig();
            opened.atlas();
            return "plays";
        } catch (AssetException e) {
            return e.diagnostic().rule().id();
        }
    }

    @Test
    void theCoreIsAtMost80KilobytesGzipped() throws IOException {
        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(gzipped)) {
            Files.copy(NodeScripts.MODULE.resolve("target/package/index.js"), out);
            Files.copy(NodeScripts.MODULE.resolve("target/package/runtime.js"), out);
        }

        assertThat(gzipped.size()).isBetween(50_000, 80_000);
    }
}
