package dev.kiln.flax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.flax.character.Matrices;
import dev.kiln.flax.container.AssetType;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.ContainerWriter;
import dev.kiln.flax.container.FlaxContainer;
import dev.kiln.flax.container.FlaxOutput;
import dev.kiln.flax.container.Guid;
import dev.kiln.flax.container.TextMask;
import dev.kiln.flax.content.AnimationClip;
import dev.kiln.flax.content.AnimationGraph;
import dev.kiln.flax.content.ClipCodec;
import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.flax.content.FlaxTexture;
import dev.kiln.flax.content.GraphValue;
import dev.kiln.flax.content.Keyframes;
import dev.kiln.flax.content.MeshData;
import dev.kiln.flax.content.ModelWriter;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.flax.content.SkinnedModel.Joint;
import dev.kiln.flax.content.SkinnedModel.Node;
import dev.kiln.flax.content.Surface;
import dev.kiln.flax.content.SurfaceWriter;
import dev.kiln.flax.content.TextureCodec;
import dev.kiln.flax.content.VertexLayout;
import dev.kiln.flax.math.Half;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.flax.math.Vec3;
import dev.kiln.geometry.Affine;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.json.JsonText;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.jpountz.lz4.LZ4Factory;
import org.jspecify.annotations.Nullable;

/** Small, sound assets of every type, for tests to read and to damage. */
public final class Samples {
    static final Guid ID = new Guid(1, 2, 3, 4);

    private Samples() {}

    static byte[] file(AssetType type, int version, Map<Integer, ByteSlice> chunks) {
        return ContainerWriter.write(
                FlaxContainer.of(ID, type.typeName(), version, ByteSlice.EMPTY, ByteSlice.EMPTY, chunks));
    }

    public static byte[] file(AnimationClip clip) {
        return file(AssetType.ANIMATION, 1, Map.of(0, ClipCodec.write(clip)));
    }

    public static byte[] file(SkinnedModel model) {
        return file(AssetType.SKINNED_MODEL, model.version(), ModelWriter.write(model));
    }

    public static byte[] file(AssetType type, Surface surface) {
        return file(type, 1, Map.of(0, SurfaceWriter.write(surface)));
    }

    /** Ten frames at 20 a second, in which "arm" moves 10 to the right and makes a quarter turn. */
    public static AnimationClip clip(int header) {
        float half = (float) Math.sqrt(0.5);
        AnimationClip.Channel arm = new AnimationClip.Channel(
                "arm",
                new Keyframes(3, Floats.of(0, 0, 0, 0, 10, 10, 0, 0)),
                new Keyframes(4, Floats.of(0, 0, 0, 0, 1, 10, 0, 0, half, half)),
                Keyframes.NO_VECTORS);
        AnimationClip.Signal step = new AnimationClip.Signal(3, 1, "Game.Step", 6606, ByteSlice.ofText("{}"));
        return new AnimationClip(
                header,
                10,
                20,
                0,
                "",
                List.of(arm),
                header >= AnimationClip.HEADER_WITH_EVENTS
                        ? List.of(new AnimationClip.EventTrack("steps", List.of(step)))
                        : List.of(),
                header >= AnimationClip.HEADER_WITH_NESTED
                        ? List.of(new AnimationClip.Nested("inner", 3, ID, 1, 2, 1, 0))
                        : List.of());
    }

    /** One triangle on the first of some bones, which all follow the node "arm". */
    public static SkinnedModel model(int version, int boneCount) {
        FlaxOutput vertices = new FlaxOutput();
        for (int i = 0; i < 3; i++) {
            vertices.floats(i, i % 2, 0).zeros(16).u16(Half.fromFloat(1)).zeros(6);
        }
        MeshData mesh = new MeshData(
                3, List.of(new MeshData.Buffer(VertexLayout.FIXED, vertices.toBytes())), Ints.of(0, 1, 2), List.of());
        SkinnedModel.MeshHeader header =
                new SkinnedModel.MeshHeader(0, Vec3.ZERO, Vec3.ONE, Floats.of(0, 0, 0, 2), List.of());
        return new SkinnedModel(
                version,
                0.01f,
                List.of(new SkinnedModel.MaterialSlot(Guid.NONE, 3, "m")),
                List.of(new SkinnedModel.Lod(1, List.of(header))),
                List.of(new Node(-1, NodeTransform.IDENTITY, "root"), new Node(0, NodeTransform.IDENTITY, "Arm")),
                Collections.nCopies(
                        boneCount, new Joint(-1, 1, NodeTransform.IDENTITY, Matrices.forEngine(Affine.IDENTITY))),
                List.of(),
                List.of(List.of(mesh)));
    }

    /** As {@link #model}, with a blend shape that moves one vertex, and from version 5 a retarget table. */
    public static SkinnedModel morphingModel(int version, int movedVertex) {
        SkinnedModel plain = model(version, 1);
        MeshData mesh = plain.geometry().get(0).get(0);
        ByteSlice delta =
                new FlaxOutput().floats(1, 0, 0, 0, 0, 0).i32(movedVertex).toBytes();
        SkinnedModel.MeshHeader header = new SkinnedModel.MeshHeader(
                0, Vec3.ZERO, Vec3.ONE, Floats.of(0, 0, 0, 2), List.of(new SkinnedModel.BlendShape("smile", 0.5f)));
        SkinnedModel.Retarget retarget =
                new SkinnedModel.Retarget(ID, ID, List.of(new SkinnedModel.NamePair("a", "b")));
        return new SkinnedModel(
                version,
                0,
                plain.materialSlots(),
                List.of(new SkinnedModel.Lod(1, List.of(header))),
                plain.nodes(),
                plain.bones(),
                version >= 5 ? List.of(retarget) : List.of(),
                List.of(List.of(new MeshData(
                        3, mesh.buffers(), mesh.indices(), List.of(new MeshData.ShapeData(true, 0, 2, delta))))));
    }

    static byte[] texture(@Nullable List<FlaxTexture.Sprite> sprites) {
        return ContainerWriter.write(
                TextureCodec.write(ID, new Pixels(2, 2, AlphaMode.STRAIGHT), FlaxColorSpace.GAMMA, sprites));
    }

    static byte[] graph() {
        return file(AssetType.ANIMATION_GRAPH, AnimationGraph.playing(ID, ID).surface());
    }

    /** Inputs and outputs of type float, named "in0", "out0" and so on. */
    public static Surface function(int inputs, int outputs) {
        List<Surface.Node> nodes = new ArrayList<>();
        for (int i = 0; i < inputs + outputs; i++) {
            Surface.Kind kind = i < inputs ? Surface.Kind.FUNCTION_INPUT : Surface.Kind.FUNCTION_OUTPUT;
            String name = i < inputs ? "in" + i : "out" + (i - inputs);
            nodes.add(new Surface.Node(i + 1, kind, List.of(text("System.Single"), text(name)), List.of()));
        }
        return new Surface(List.of(), nodes);
    }

    private static GraphValue text(String text) {
        return new GraphValue(
                GraphValue.STRING,
                new FlaxOutput().text16(text, TextMask.VARIANT_TEXT).toBytes());
    }

    /** The one asset of a file, stored in another version of the container, and perhaps compressed. */
    public static byte[] restored(byte[] file, int storageVersion, int chunkFlags) {
        FlaxContainer old = sound(file).container();
        List<FlaxContainer.Chunk> chunks = old.chunks().stream()
                .map(chunk -> new FlaxContainer.Chunk(0, 0, chunkFlags, stored(chunk, chunkFlags)))
                .toList();
        ByteSlice keyBlock = storageVersion >= 8 ? old.keyBlock() : ByteSlice.EMPTY;
        return ContainerWriter.write(new FlaxContainer(storageVersion, keyBlock, old.assets(), chunks));
    }

    private static ByteSlice stored(FlaxContainer.Chunk chunk, int flags) {
        ByteSlice data = Objects.requireNonNull(chunk.data());
        if ((flags & FlaxContainer.Chunk.LZ4) == 0) {
            return data;
        }
        byte[] block = LZ4Factory.safeInstance().fastCompressor().compress(data.toArray());
        return new FlaxOutput().i32(data.size()).bytes(ByteSlice.of(block)).toBytes();
    }

    public static List<Diagnostic> faults(byte[] file) {
        Diagnostics diagnostics = new Diagnostics();
        FlaxFile.read(new Source(Path.of("sample.flax"), file), diagnostics);
        return diagnostics.list();
    }

    public static FlaxFile sound(byte[] file) {
        assertThat(faults(file)).isEmpty();
        return FlaxFile.readSound(new Source(Path.of("sample.flax"), file), new Diagnostics());
    }

    public static Json facts(byte[] file) {
        return Json.of(
                Source.ofText(Path.of("facts"), JsonText.compact(sound(file).facts())));
    }
}
