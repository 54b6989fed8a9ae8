package dev.kiln.flax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.flax.container.AssetType;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.ContainerWriter;
import dev.kiln.flax.container.FlaxContainer;
import dev.kiln.flax.container.Guid;
import dev.kiln.flax.content.AnimationClip;
import dev.kiln.flax.content.AnimationGraph;
import dev.kiln.flax.content.ClipCodec;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.flax.content.Keyframes;
import dev.kiln.flax.content.ModelWriter;
import dev.kiln.flax.content.NodePoser;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.flax.content.Surface;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.flax.math.Vec3;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.json.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files written by the Flax editor, against values from an outside parser. */
@EnabledIf(Corpus.AVAILABLE)
class FlaxCorpusTest {
    static List<Path> files() {
        return Corpus.files("flax", ".flax");
    }

    private static FlaxFile read(Path file) {
        Diagnostics diagnostics = new Diagnostics();
        Optional<FlaxFile> read = FlaxFile.read(new Inputs().read(file), diagnostics);
        assertThat(diagnostics.list()).isEmpty();
        return read.orElseThrow();
    }

    private static Json expected(Path file) {
        return Json.of(new Inputs().read(Path.of(file + ".expected.json")));
    }

    private static Json asJson(Object value) {
        return Json.of(Source.ofText(Path.of("actual"), JsonText.compact(value)));
    }

    @ParameterizedTest
    @MethodSource("files")
    void factsAndSamplesAreAsExpected(Path file) {
        FlaxFile read = read(file);
        Json expected = expected(file);
        assertCovers(asJson(read.facts()), expected);
        if (!expected.has("animation")) {
            return;
        }
        Json animation = expected.get("animation");
        for (Json sample : animation.get("samples").elements()) {
            double seconds =
                    sample.get("frame").asDouble() / animation.get("fps").asDouble();
            Json channel =
                    asJson(read.sample(seconds)).get(sample.get("channel").asString());
            for (String curve : List.of("position", "rotation", "scale")) {
                assertCovers(channel.get(curve), sample.get(curve));
            }
        }
    }

    private static void assertCovers(Json actual, Json expected) {
        String place = expected.location().pointer();
        if (expected.isObject()) {
            expected.members().stream()
                    .filter(member -> !Set.of("source", "samples").contains(member.key()))
                    .forEach(member -> assertCovers(actual.get(member.key()), member));
        } else if (expected.isArray()) {
            assertThat(actual.isArray()).as(place).isTrue();
            assertThat(actual.elements()).as(place).hasSameSizeAs(expected.elements());
            for (int i = 0; i < expected.elements().size(); i++) {
                assertCovers(actual.elements().get(i), expected.elements().get(i));
            }
        } else if (expected.isNumber()) {
            double value = expected.asDouble();
            double slack = value == Math.rint(value) && value > 1000 ? 0 : 1e-5 * Math.max(1, Math.abs(value));
            assertThat(actual.asDouble()).as(place).isBetween(value - slack, value + slack);
        } else if (expected.isBoolean()) {
            boolean value = expected.asBoolean(false);
            assertThat(actual.asBoolean(!value)).as(place).isEqualTo(value);
        } else {
            assertThat(actual.asStringOrNull()).as(place).isEqualTo(expected.asStringOrNull());
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void writingBackGivesTheSameBytes(Path file) throws IOException {
        FlaxFile read = read(file);
        FlaxContainer container = read.container();
        byte[] original = Files.readAllBytes(file);
        boolean packed = container.chunks().stream().anyMatch(FlaxContainer.Chunk::isCompressed);
        byte[] written =
                packed ? Samples.restored(original, container.storageVersion(), 0) : ContainerWriter.write(container);
        if (!packed) {
            assertThat(Arrays.mismatch(written, original)).isEqualTo(-1);
        }
        FlaxContainer again = FlaxFile.read(new Source(file, written), new Diagnostics())
                .orElseThrow()
                .container();
        List<ByteSlice> chunks =
                container.chunks().stream().map(FlaxContainer.Chunk::data).toList();
        assertThat(again.chunks()).extracting(FlaxContainer.Chunk::data).isEqualTo(chunks);

        if (read.typeName().equals(AssetType.ANIMATION.typeName())) {
            assertThat(chunks).containsExactly(ClipCodec.write(read.content(AnimationClip.class)));
        } else if (read.typeName().equals(AssetType.SKINNED_MODEL.typeName())) {
            assertThat(chunks)
                    .containsExactlyElementsOf(
                            ModelWriter.write(read.content(SkinnedModel.class)).values());
        }
    }

    @ParameterizedTest
    @CsvSource({"mina, mina, 0", "animman, animman, 0", "island, island, 0", "mina, blendshape, 52"})
    void channelsBindOnlyToTheirOwnModel(String clip, String model, int unbound) {
        Diagnostics diagnostics = new Diagnostics();
        read(Corpus.path("flax/" + clip + "-run.flax"))
                .checkChannels(read(Corpus.path("flax/" + model + "-model.flax")), diagnostics);
        assertThat(diagnostics.list()).hasSize(unbound).allMatch(it -> it.rule() == Rule.CHANNEL_UNBOUND);
    }

    /** The editor's offset matrices undo the bind pose, which confirms how nodes compose and vertices are skinned. */
    @ParameterizedTest
    @ValueSource(strings = {"mina", "animman", "island"})
    void theBindPoseLeavesVerticesWhereTheyAre(String name) {
        SkinnedModel model = read(Corpus.path("flax/" + name + "-model.flax")).content(SkinnedModel.class);
        List<NodeTransform> world = new NodePoser(model, null).pose(0, Keyframes.Side.AT);
        Vec3 vertex = new Vec3(30, 120, -10);
        for (SkinnedModel.Joint bone : model.bones()) {
            assertThat(world.get(bone.node()).apply(bone.toNodeSpace(vertex)).toArray())
                    .containsExactly(vertex.toArray(), within(0.05f));
        }
    }

    @Test
    void theWrittenGraphHasTheNodesOfTheEditors() {
        List<Surface.Node> editors = read(Corpus.path("flax/mina-graph.flax"))
                .content(AnimationGraph.class)
                .surface()
                .nodes();
        List<Surface.Node> ours = AnimationGraph.playing(
                        Guid.NONE, editors.get(1).asset().orElseThrow())
                .surface()
                .nodes();

        assertThat(ours.get(0)).isEqualTo(editors.get(0));
        assertThat(ours.get(1).values()).isEqualTo(editors.get(1).values());
        assertThat(ours.get(1).boxes())
                .extracting(Surface.Box::type)
                .isEqualTo(
                        editors.get(1).boxes().stream().map(Surface.Box::type).toList());
    }
}
