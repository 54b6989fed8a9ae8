package dev.kiln.flax.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.Samples;
import dev.kiln.flax.container.AssetType;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.ContainerWriter;
import dev.kiln.flax.container.FlaxContainer;
import dev.kiln.flax.container.FlaxOutput;
import dev.kiln.flax.math.Half;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.flax.math.Quat;
import dev.kiln.flax.math.Vec3;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.rig.Floats;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlaxFileTest {
    @ParameterizedTest
    @ValueSource(ints = {AnimationClip.UNVERSIONED, 100, 101, 102, 103})
    void everyAnimationHeaderReadsBack(int header) {
        assertThat(Samples.sound(Samples.file(Samples.clip(header))).content(AnimationClip.class))
                .isEqualTo(Samples.clip(header));
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 5, 30})
    void everyModelVersionReadsBack(int version) {
        SkinnedModel model = Samples.morphingModel(version, 2);
        assertThat(Samples.sound(Samples.file(model)).content(SkinnedModel.class))
                .isEqualTo(model);
    }

    @ParameterizedTest
    @CsvSource({"7, 0", "8, 0", "8, 1", "9, 1"})
    void everyStorageReadsBack(int storageVersion, int flags) {
        byte[] file = Samples.restored(Samples.file(Samples.clip(103)), storageVersion, flags);
        assertThat(Samples.sound(file).content(AnimationClip.class)).isEqualTo(Samples.clip(103));
        assertThat(Samples.facts(file).get("storageVersion").asInt()).isEqualTo(storageVersion);
    }

    @Test
    void theLimitsThemselvesAreAllowed() {
        assertThat(Samples.faults(Samples.file(Samples.model(5, 256)))).isEmpty();
        assertThat(Samples.faults(Samples.file(Samples.model(30, 257)))).isEmpty();
        assertThat(Samples.faults(Samples.file(AssetType.ANIMATION_GRAPH_FUNCTION, Samples.function(15, 15))))
                .isEmpty();
    }

    @Test
    void onlyAPackageHoldsSeveralAssets() {
        FlaxContainer one = Samples.sound(Samples.file(Samples.clip(100))).container();
        FlaxContainer.Header header = one.assets().get(0);
        byte[] two = ContainerWriter.write(new FlaxContainer(9, one.keyBlock(), List.of(header, header), one.chunks()));

        Diagnostics diagnostics = new Diagnostics();
        assertThat(FlaxFile.read(new Source(Path.of("Data.flaxpac"), two), diagnostics)
                        .orElseThrow()
                        .facts())
                .containsEntry("assetCount", 2);
        assertThat(diagnostics.list()).isEmpty();
        assertThat(Samples.faults(two)).extracting(Diagnostic::rule).containsExactly(Rule.HEADER_INVALID);
    }

    @Test
    void anAnimationsFigures() {
        Json animation = Samples.facts(Samples.file(Samples.clip(103))).get("animation");
        assertThat(animation.get("lengthSeconds").asDouble()).isEqualTo(0.5);
        assertThat(animation.get("framesCount").asInt()).isEqualTo(10);
        assertThat(animation.get("keyframeCount").asInt()).isEqualTo(4);
        assertThat(animation.get("memoryBytes").asInt()).isEqualTo(2 * 16 + 2 * 20 + 2 * "arm\0".length());
    }

    @Test
    void aSignatureHasTheInputsOfNestedSurfacesButNotTheirOutputs() {
        ByteSlice inner = SurfaceWriter.write(Samples.function(2, 2));
        ByteSlice transitions = new FlaxOutput()
                .i32(1)
                .zeros(33)
                .blob(SurfaceWriter.write(Samples.function(3, 0)))
                .toBytes();
        List<GraphValue> blobs = Stream.of(inner, transitions)
                .map(blob -> new GraphValue(
                        GraphValue.BLOB, new FlaxOutput().blob(blob).toBytes()))
                .toList();
        List<Surface.Node> nodes = new ArrayList<>(Samples.function(1, 1).nodes());
        nodes.add(new Surface.Node(9, new Surface.Kind(9, 18), blobs, List.of()));

        Json graph = Samples.facts(Samples.file(AssetType.ANIMATION_GRAPH_FUNCTION, new Surface(List.of(), nodes)))
                .get("graph");
        assertThat(graph.get("inputs").elements())
                .extracting(it -> it.get("name").asString())
                .containsExactly("in0", "in1", "in2");
        assertThat(graph.get("outputs").elements()).hasSize(1);
        assertThat(graph.get("nestedSurfaceValues").asInt()).isEqualTo(1);
    }

    @Test
    void curvesHoldAtTheEndsAndStepAtEqualTimes() {
        Keyframes curve = new Keyframes(3, Floats.of(2, 1, 0, 0, 4, 3, 0, 0, 4, 9, 0, 0));
        assertThat(Stream.of(0f, 3f, 4f, 99f))
                .extracting(frame ->
                        curve.vectorAt(frame, Keyframes.Side.AT, Vec3.ZERO).x())
                .containsExactly(1f, 2f, 9f, 9f);
        assertThat(curve.vectorAt(4, Keyframes.Side.BEFORE, Vec3.ZERO).x()).isEqualTo(3);
    }

    @Test
    void rotationsTakeTheShortArcAtASteadyRate() {
        Quat between = Quat.aboutZ(0).toward(Quat.aboutZ(Math.toRadians(240)), 0.25f);
        assertThat(Math.toDegrees(between.angleAboutZ())).isBetween(-30.001, -29.999);
        assertThat(Quat.IDENTITY.toward(new Quat(0, 0, 1, 0), 0.5f).z())
                .as("the engine's fault at a half turn")
                .isZero();
    }

    @Test
    void nodesComposePartByPart() {
        NodeTransform parent = new NodeTransform(Vec3.ZERO, Quat.IDENTITY, new Vec3(2, 1, 1));
        NodeTransform child = new NodeTransform(new Vec3(1, 0, 0), Quat.aboutZ(Math.PI / 2), Vec3.ONE);
        // Matrices would stretch along the world's x and give (2, 1); the engine stretches the child's own x.
        Vec3 tip = parent.placeChild(child).apply(new Vec3(1, 0, 0));
        assertThat(tip.toArray()).containsExactly(new float[] {2, 2, 0}, within(1e-5f));
    }

    @Test
    void everyHalfSurvivesAndTiesGoToEven() {
        IntStream finite = IntStream.range(0, 0x10000).filter(bits -> (bits & 0x7fff) <= 0x7c00);
        assertThat(finite.filter(bits -> Half.fromFloat(Half.toFloat(bits)) != bits))
                .isEmpty();
        assertThat(Stream.of(1f, 2049f, 2051f, 2047.5f, 1e9f, 0x1p-24f))
                .extracting(Half::fromFloat)
                .containsExactly(0x3c00, 0x6800, 0x6802, 0x6800, 0x7c00, 1);
    }

    @Test
    void channelsBindIgnoringCase() {
        FlaxFile model = Samples.sound(Samples.file(Samples.model(4, 1)));
        AnimationClip clip = Samples.clip(100);
        AnimationClip.Channel arm = clip.channels().get(0);
        List<AnimationClip.Channel> channels =
                List.of(arm, new AnimationClip.Channel("arms", arm.position(), arm.rotation(), arm.scale()));

        Diagnostics diagnostics = new Diagnostics();
        Samples.sound(Samples.file(new AnimationClip(100, 10, 20, 0, "", channels, List.of(), List.of())))
                .checkChannels(model, diagnostics);
        assertThat(diagnostics.list())
                .singleElement()
                .asString()
                .contains("byte 551", "channel-unbound", "Did you mean \"Arm\"?");
    }

    @Test
    void aSpriteAtlasHasItsPagesSpritesAndStraightPixels() {
        List<Page> pages = List.of(
                new Page("a.png", 8, 4, AlphaMode.PREMULTIPLIED), new Page("b.png", 8, 8, AlphaMode.PREMULTIPLIED));
        List<Region> regions = List.of(Region.whole("英雄", 0, 2, 1, 4, 2), Region.whole("other", 1, 0, 0, 1, 1));
        Pixels pixels = new Pixels(8, 4, AlphaMode.PREMULTIPLIED);
        pixels.set(0, 0, 0x80400080);

        byte[] file = spriteAtlas(new Atlas(pages, regions, List.of()), pixels);
        FlaxTexture texture = Samples.sound(file).content(FlaxTexture.class);
        assertThat(texture.sprites())
                .containsExactly(new FlaxTexture.Sprite("英雄", Floats.of(0.25f, 0.25f, 0.5f, 0.5f)));
        assertThat(texture.mips().get(0).slice(0, 4).toArray()).containsExactly(0xff, 0x80, 0, 0x80);

        Region turned = new Region("turned", 0, 0, 0, 1, 2, 90, new Region.Trim(0, 0, 1, 2));
        assertThatThrownBy(() -> spriteAtlas(new Atlas(pages, List.of(turned), List.of()), pixels))
                .hasMessageContaining("\"turned\" is rotated or trimmed");
    }

    private static byte[] spriteAtlas(Atlas atlas, Pixels pixels) {
        return SpriteAtlasWriter.write(
                atlas, 0, pixels, FlaxColorSpace.GAMMA, "ui", Location.of(Path.of("ui.flax")), new Diagnostics());
    }
}
