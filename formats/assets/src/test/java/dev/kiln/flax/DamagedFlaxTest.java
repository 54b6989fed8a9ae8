package dev.kiln.flax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.flax.container.AssetType;
import dev.kiln.flax.container.FlaxContainer;
import dev.kiln.flax.content.AnimationGraph;
import dev.kiln.flax.content.ClipCodec;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.flax.content.FlaxTexture;
import dev.kiln.flax.content.ModelWriter;
import dev.kiln.flax.content.Surface;
import dev.kiln.io.Source;
import dev.kiln.rig.Floats;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each damaged file gets one finding, of the right rule and at the right byte. */
class DamagedFlaxTest {
    private static final int NAN = Float.floatToIntBits(Float.NaN);

    /** The offsets are worked out from the format's layout. */
    record Case(Rule rule, String variant, long offset, byte[] bytes) {
        Path fixture() {
            return Fixtures.path("broken/flax/" + this + ".flax");
        }

        @Override
        public String toString() {
            return rule.id() + "." + variant;
        }
    }

    static List<Case> cases() {
        return Stream.of(containers(), animations(), models(), texturesAndGraphs())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Case> containers() {
        byte[] clip = Samples.file(Samples.clip(100));
        byte[] model = Samples.file(Samples.model(4, 1));
        byte[] packed = Samples.restored(clip, 9, FlaxContainer.Chunk.LZ4);
        return List.of(
                new Case(Rule.HEADER_INVALID, "magic", 0, with(clip, 0, 7)),
                new Case(Rule.FORMAT_VERSION_UNSUPPORTED, "storage-new", 4, with(clip, 4, 10)),
                new Case(Rule.FORMAT_VERSION_UNSUPPORTED, "storage-old", 4, with(clip, 4, 6)),
                new Case(Rule.HEADER_INVALID, "content-key", 8, with(clip, 8, 99)),
                new Case(Rule.HEADER_INVALID, "entry-count", 24, with(clip, 24, Integer.MAX_VALUE)),
                new Case(Rule.HEADER_INVALID, "entry-id", 28, with(clip, 28, 99)),
                new Case(Rule.HEADER_INVALID, "header-offset", 172, with(clip, 172, 9999)),
                new Case(Rule.HEADER_INVALID, "cut", 192 + 16, Arrays.copyOf(clip, 300)),
                new Case(Rule.CHUNK_INVALID, "cut", 180, Arrays.copyOf(model, 500)),
                new Case(Rule.CHUNK_INVALID, "offset", 180, with(clip, 180, -1)),
                new Case(Rule.CHUNK_INVALID, "empty", 184, with(clip, 184, 0)),
                new Case(Rule.CHUNK_INVALID, "missing", 340, with(clip, 340, -1)),
                new Case(Rule.CHUNK_INVALID, "slot", 344, with(clip, 344, 1)),
                new Case(Rule.CHUNK_INVALID, "lz4-size", 420, with(packed, 420, Integer.MAX_VALUE)),
                new Case(Rule.CHUNK_INVALID, "lz4-data", 420, with(packed, 424, -1)),
                new Case(Rule.CHECKSUM_MISMATCH, "hash", 408, with(clip, 408, 0)),
                new Case(Rule.TRAILING_BYTES, "file", 551, Arrays.copyOf(clip, 555)));
    }

    private static List<Case> animations() {
        byte[] clip = Samples.file(Samples.clip(100));
        byte[] future = Samples.file(AssetType.ANIMATION, 2, Map.of(0, ClipCodec.write(Samples.clip(100))));
        return List.of(
                new Case(Rule.FORMAT_VERSION_UNSUPPORTED, "serialized", 336, future),
                new Case(Rule.FORMAT_VERSION_UNSUPPORTED, "animation-header", 420, with(clip, 420, 104)),
                new Case(Rule.DURATION_INVALID, "duration", 424, with(clip, 428, 0)),
                new Case(Rule.DURATION_INVALID, "frame-rate", 432, with(clip, 436, 0)),
                new Case(Rule.CHUNK_INVALID, "channel-count", 445, with(clip, 445, 1_000_000)),
                new Case(Rule.CURVE_INVALID, "tag", 459, with(clip, 459, 2)),
                new Case(Rule.CHUNK_INVALID, "key-count", 463, with(clip, 463, -1)),
                new Case(Rule.KEY_TIME_INVALID, "order", 483, with(clip, 467, Float.floatToIntBits(11))),
                new Case(Rule.VALUE_NOT_FINITE, "key", 471, with(clip, 471, NAN)),
                new Case(Rule.ROTATION_NOT_UNIT, "key", 511, with(clip, 523, Float.floatToIntBits(2))));
    }

    private static List<Case> models() {
        byte[] model = Samples.file(Samples.model(4, 1));
        byte[] withLayouts = Samples.file(Samples.model(30, 1));
        byte[] future = Samples.file(AssetType.SKINNED_MODEL, 31, ModelWriter.write(Samples.model(30, 1)));
        return List.of(
                new Case(Rule.FORMAT_VERSION_UNSUPPORTED, "model", 348, future),
                new Case(Rule.FORMAT_VERSION_UNSUPPORTED, "model-header", 432, withByte(withLayouts, 432, 3)),
                new Case(Rule.CHUNK_INVALID, "missing-lod", 356, with(model, 356, -1)),
                new Case(Rule.LIMIT_EXCEEDED, "lods", 463, withByte(model, 463, 7)),
                new Case(Rule.INDEX_OUT_OF_RANGE, "material-slot", 470, with(model, 470, 1)),
                new Case(Rule.HIERARCHY_INVALID, "node-order", 520, with(model, 520, 1)),
                new Case(Rule.INDEX_OUT_OF_RANGE, "node-parent", 576, with(model, 576, 2)),
                new Case(Rule.BONE_LIMIT_EXCEEDED, "version-4", 630, Samples.file(Samples.model(4, 257))),
                new Case(Rule.HIERARCHY_INVALID, "bone-cycle", 634, with(model, 634, 0)),
                new Case(Rule.INDEX_OUT_OF_RANGE, "bone-node", 638, with(model, 638, 2)),
                new Case(Rule.MESH_INVALID, "no-triangles", 750, with(model, 750, 0)),
                new Case(Rule.MESH_INVALID, "blend-shapes", 754, withByte(model, 754, 1)),
                new Case(Rule.VALUE_NOT_FINITE, "vertex", 756, with(model, 756, NAN)),
                new Case(Rule.INDEX_OUT_OF_RANGE, "vertex-bone", 780, withByte(model, 780, 1)),
                new Case(Rule.WEIGHTS_NOT_NORMALIZED, "vertex", 784, with(model, 784, 0)),
                new Case(Rule.INDEX_OUT_OF_RANGE, "triangle", 866, withByte(model, 866, 3)),
                new Case(Rule.INDEX_OUT_OF_RANGE, "blend-shape", 811, Samples.file(Samples.morphingModel(4, 3))));
    }

    private static List<Case> texturesAndGraphs() {
        byte[] texture = Samples.texture(null);
        byte[] graph = Samples.graph();
        Surface playing = AnimationGraph.playing(Samples.ID, null).surface();
        AssetType function = AssetType.ANIMATION_GRAPH_FUNCTION;
        return List.of(
                new Case(Rule.TEXTURE_INVALID, "width", 408, with(texture, 408, 16_385)),
                new Case(Rule.TEXTURE_INVALID, "short-mip", 460, with(texture, 408, 3)),
                new Case(Rule.CHUNK_INVALID, "missing-mip", 344, with(texture, 416, 2)),
                new Case(Rule.FORMAT_VERSION_UNSUPPORTED, "sprites", 488, with(Samples.texture(List.of()), 488, 2)),
                new Case(Rule.GRAPH_INVALID, "magic", 420, with(graph, 420, 0)),
                new Case(Rule.FORMAT_VERSION_UNSUPPORTED, "surface", 424, with(graph, 424, 6999)),
                new Case(Rule.GRAPH_INVALID, "public-base-model", 452, withByte(graph, 481, 1)),
                new Case(Rule.GRAPH_INVALID, "link", 542, with(graph, 542, 9)),
                new Case(Rule.GRAPH_INVALID, "end-mark", graph.length - 1, withByte(graph, graph.length - 1, 0)),
                new Case(
                        Rule.GRAPH_INVALID,
                        "no-output",
                        420,
                        Samples.file(AssetType.ANIMATION_GRAPH, new Surface(playing.parameters(), List.of()))),
                new Case(
                        Rule.FUNCTION_PORTS_EXCEEDED,
                        "inputs",
                        436 + 15 * 8,
                        Samples.file(function, Samples.function(16, 1))),
                new Case(
                        Rule.FUNCTION_PORTS_EXCEEDED,
                        "outputs",
                        436 + 15 * 8,
                        Samples.file(function, Samples.function(0, 17))));
    }

    private static byte[] with(byte[] file, int offset, int word) {
        return ByteBuffer.wrap(file.clone())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(offset, word)
                .array();
    }

    private static byte[] withByte(byte[] file, int offset, int value) {
        return ByteBuffer.wrap(file.clone()).put(offset, (byte) value).array();
    }

    /** Writes the cases to {@code fixtures/broken/flax}, where the command line's tests find them. */
    public static void main(String[] arguments) throws IOException {
        for (Case damaged : cases()) {
            Files.createDirectories(damaged.fixture().getParent());
            Files.write(damaged.fixture(), damaged.bytes());
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void isReportedOnce(Case damaged) throws IOException {
        assertThat(Samples.faults(damaged.bytes()))
                .extracting(fault -> fault.rule().id() + " at " + fault.where().offset())
                .containsExactly(damaged.rule().id() + " at " + damaged.offset());
        assertThat(Files.readAllBytes(damaged.fixture()))
                .as("the fixture; run main to renew it")
                .isEqualTo(damaged.bytes());
    }

    static List<byte[]> soundFiles() {
        byte[] clip = Samples.file(Samples.clip(103));
        return List.of(
                clip,
                Samples.restored(clip, 7, 0),
                Samples.restored(clip, 9, FlaxContainer.Chunk.LZ4),
                Samples.file(Samples.morphingModel(5, 1)),
                Samples.file(Samples.morphingModel(30, 1)),
                Samples.texture(List.of(new FlaxTexture.Sprite("s", Floats.of(0, 0, 1, 1)))),
                Samples.graph(),
                Samples.file(AssetType.ANIMATION_GRAPH_FUNCTION, Samples.function(1, 1)));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("soundFiles")
    void everyCutIsOneErrorWithinTheFile(byte[] file) {
        for (int length = 0; length < file.length; length++) {
            List<Diagnostic> faults = Samples.faults(Arrays.copyOf(file, length));
            assertThat(faults).as("cut at %d", length).hasSize(1);
            assertThat(faults.get(0).rule()).isIn(Rule.HEADER_INVALID, Rule.CHUNK_INVALID);
            assertThat(faults.get(0).where().offset()).isBetween(0L, (long) length);
        }
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("soundFiles")
    void noChangedByteEscapesAsAnException(byte[] file) {
        for (int offset = 0; offset < file.length; offset++) {
            for (int value : new int[] {0, 1, 0x7f, 0xff}) {
                Diagnostics diagnostics = new Diagnostics();
                FlaxFile.read(new Source(Path.of("changed.flax"), withByte(file, offset, value)), diagnostics)
                        .ifPresent(FlaxFile::facts);
                assertThat(diagnostics.list())
                        .allMatch(it -> it.where().offset() >= 0 && it.where().offset() <= file.length);
            }
        }
    }

    @Test
    void independentFaultsAreAllReported() {
        byte[] model = with(with(with(Samples.file(Samples.model(4, 1)), 420, 0), 470, 1), 756, NAN);
        assertThat(Samples.faults(model))
                .extracting(Diagnostic::rule)
                .containsExactly(Rule.CHECKSUM_MISMATCH, Rule.INDEX_OUT_OF_RANGE, Rule.VALUE_NOT_FINITE);
    }

    @Test
    void chunksMayNotOverlap() {
        assertThat(Samples.faults(with(Samples.file(Samples.model(4, 1)), 192, 745))
                        .get(0)
                        .toString())
                .contains("byte 192", "chunk-invalid", "inside chunk 0");
    }
}
