package dev.kiln.flax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.flax.SkinnedModel.Joint;
import dev.kiln.flax.SkinnedModel.Node;
import dev.kiln.geometry.Affine;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import dev.kiln.io.Json;
import dev.kiln.io.JsonText;
import dev.kiln.io.Source;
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
final class Samples {
    static final Guid ID = new Guid(1, 2, 3, 4);

    private Samples() {}

    static byte[] file(AssetType type, int version, Map<Integer, Bytes> chunks) {
        return ContainerWriter.write(Container.of(ID, type.typeName(), version, Bytes.EMPTY, Bytes.EMPTY, chunks));
    }

    static byte[] file(Clip clip) {
        return file(AssetType.ANIMATION, 1, Map.of(0, ClipCodec.write(clip)));
    }

    static byte[] file(SkinnedModel model) {
        return file(AssetType.SKINNED_MODEL, model.version(), ModelWriter.write(model));
    }

    static byte[] file(AssetType type, Surface surface) {
        return file(type, 1, Map.of(0, SurfaceWriter.write(surface)));
    }

    /** Ten frames at 20 a second, in which "arm" moves 10 to the right and makes a quarter turn. */
    static Clip clip(int header) {
        float half = (float) Math.sqrt(0.5);
        Clip.Channel arm = new Clip.Channel(
                "arm",
                new Keyframes(3, Floats.of(0, 0, 0, 0, 10, 10, 0, 0)),
                new Keyframes(4, Floats.of(0, 0, 0, 0, 1, 10, 0, 0, half, half)),
                Keyframes.NO_VECTORS);
        Clip.Signal step = new Clip.Signal(3, 1, "Game.Step", 6606, Bytes.ofText("{}"));
        return new Clip(
                header,
                10,
                20,
                0,
                "",
                List.of(arm),
                header >= Clip.HEADER_WITH_EVENTS ? List.of(new Clip.EventTrack("steps", List.of(step))) : List.of(),
                header >= Clip.HEADER_WITH_NESTED ? List.of(new Clip.Nested("inner", 3, ID, 1, 2, 1, 0)) : List.of());
    }

    /** One triangle on the first of some bones, which all follow the node "arm". */
    static SkinnedModel model(int version, int boneCount) {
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
                List.of(new Node(-1, Transform.IDENTITY, "root"), new Node(0, Transform.IDENTITY, "Arm")),
                Collections.nCopies(
                        boneCount, new Joint(-1, 1, Transform.IDENTITY, Matrices.forEngine(Affine.IDENTITY))),
                List.of(),
                List.of(List.of(mesh)));
    }

    /** As {@link #model}, with a blend shape that moves one vertex, and from version 5 a retarget table. */
    static SkinnedModel morphingModel(int version, int movedVertex) {
        SkinnedModel plain = model(version, 1);
        MeshData mesh = plain.geometry().get(0).get(0);
        Bytes delta = new FlaxOutput().floats(1, 0, 0, 0, 0, 0).i32(movedVertex).toBytes();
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

    static byte[] texture(@Nullable List<Texture.Sprite> sprites) {
        return ContainerWriter.write(
                TextureCodec.write(ID, new Pixels(2, 2, AlphaMode.STRAIGHT), FlaxColorSpace.GAMMA, sprites));
    }

    static byte[] graph() {
        return file(AssetType.ANIMATION_GRAPH, Graph.playing(ID, ID).surface());
    }

    /** Inputs and outputs of type float, named "in0", "out0" and so on. */
    static Surface function(int inputs, int outputs) {
        List<Surface.Node> nodes = new ArrayList<>();
        for (int i = 0; i < inputs + outputs; i++) {
            Surface.Kind kind = i < inputs ? Surface.Kind.FUNCTION_INPUT : Surface.Kind.FUNCTION_OUTPUT;
            String name = i < inputs ? "in" + i : "out" + (i - inputs);
            nodes.add(new Surface.Node(i + 1, kind, List.of(text("System.Single"), text(name)), List.of()));
        }
        return new Surface(List.of(), nodes);
    }

    private static Variant text(String text) {
        return new Variant(
                Variant.STRING,
                new FlaxOutput().text16(text, TextMask.VARIANT_TEXT).toBytes());
    }

    /** The one asset of a file, stored in another version of the container, and perhaps compressed. */
    static byte[] restored(byte[] file, int storageVersion, int chunkFlags) {
        Container old = sound(file).container();
        List<Container.Chunk> chunks = old.chunks().stream()
                .map(chunk -> new Container.Chunk(0, 0, chunkFlags, stored(chunk, chunkFlags)))
                .toList();
        Bytes keyBlock = storageVersion >= 8 ? old.keyBlock() : Bytes.EMPTY;
        return ContainerWriter.write(new Container(storageVersion, keyBlock, old.assets(), chunks));
    }

    private static Bytes stored(Container.Chunk chunk, int flags) {
        Bytes data = Objects.requireNonNull(chunk.data());
        if ((flags & Container.Chunk.LZ4) == 0) {
            return data;
        }
        byte[] block = LZ4Factory.safeInstance().fastCompressor().compress(data.toArray());
        return new FlaxOutput().i32(data.size()).bytes(Bytes.of(block)).toBytes();
    }

    static List<Diagnostic> faults(byte[] file) {
        Diagnostics diagnostics = new Diagnostics();
        FlaxFile.read(new Source(Path.of("sample.flax"), file), diagnostics);
        return diagnostics.list();
    }

    static FlaxFile sound(byte[] file) {
        assertThat(faults(file)).isEmpty();
        return FlaxFile.readSound(new Source(Path.of("sample.flax"), file), new Diagnostics());
    }

    static Json facts(byte[] file) {
        return Source.ofText(Path.of("facts"), JsonText.compact(sound(file).facts()))
                .json();
    }
}
