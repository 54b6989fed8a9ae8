package dev.kiln.flax.content;

import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.container.FileFaults;
import dev.kiln.flax.container.FlaxInput;
import dev.kiln.flax.container.StoredAsset;
import dev.kiln.flax.container.TextMask;
import dev.kiln.flax.content.SkinnedModel.Joint;
import dev.kiln.flax.content.SkinnedModel.Lod;
import dev.kiln.flax.content.SkinnedModel.MeshHeader;
import dev.kiln.flax.content.SkinnedModel.Node;
import dev.kiln.flax.math.Vec3;
import dev.kiln.io.Decimals;
import dev.kiln.rig.Floats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads and checks a SkinnedModel: chunk 0 here, and each LOD's chunk through {@link MeshReader}. */
final class ModelReader {
    private static final int MOST_LODS = 6;
    private static final int MOST_SLOTS_OR_MESHES = 4096;
    private static final int MOST_BONES_WITH_LAYOUTS = 65_535;
    private static final int BONE_BYTES = 112;

    private final FlaxInput in;
    private final int version;

    private ModelReader(FlaxInput in, int version) {
        this.in = in;
        this.version = version;
    }

    /** Empty if chunk 0 cannot be read, which has then been reported. */
    static Optional<SkinnedModel> read(StoredAsset asset) {
        return asset.readChunk(0, "the skeleton", in -> new ModelReader(in, asset.version()).readHeader())
                .map(model -> model.withGeometry(IntStream.range(0, model.lods().size())
                        .mapToObj(lod -> readGeometry(asset, model, lod))
                        .toList()));
    }

    private static List<MeshData> readGeometry(StoredAsset asset, SkinnedModel model, int lod) {
        return asset.readChunk(1 + lod, "LOD " + lod, in -> MeshReader.readLod(in, model, lod))
                .orElse(List.of());
    }

    /** Reads the byte that starts each chunk from version 5 on. */
    static void readChunkVersion(FlaxInput in, int version) {
        int expected = SkinnedModel.chunkVersion(version);
        int found = expected == 0 ? 0 : in.u8();
        if (found != expected) {
            throw in.stop(
                    Rule.FORMAT_VERSION_UNSUPPORTED,
                    0,
                    "the chunk's version is " + found + ", but a model of version " + version + " has " + expected,
                    "The file is damaged, or from a Flax that is newer than this Kiln.");
        }
    }

    private SkinnedModel readHeader() {
        readChunkVersion(in, version);
        float minScreenSize = in.f32("the minimum screen size");
        int slotsStart = in.position();
        List<SkinnedModel.MaterialSlot> slots = in.list(
                21,
                "material slots",
                () -> new SkinnedModel.MaterialSlot(in.guid(), in.u8(), in.text16(TextMask.MATERIAL_SLOT)));
        checkEngineLimit(slots.size(), slotsStart, "material slots");
        List<Lod> lods = readLods(slots.size());
        List<Node> nodes = readNodes();
        List<Joint> bones = readBones(nodes.size());
        List<SkinnedModel.Retarget> retargets =
                version >= 5 ? in.list(36, "retarget tables", this::readRetarget) : List.of();
        expectEnd(in, version, "the skeleton");
        return new SkinnedModel(version, minScreenSize, slots, lods, nodes, bones, retargets, List.of());
    }

    /** The editor's upgrade from version 4 refuses left-over bytes; later versions ignore them. */
    private static void expectEnd(FlaxInput in, int version, String what) {
        if (version == SkinnedModel.PORTABLE_VERSION && in.remaining() > 0) {
            in.report(
                    Rule.CHUNK_INVALID,
                    in.position(),
                    what + " is followed by " + Decimals.count(in.remaining(), "unused byte")
                            + ", which stops the editor from upgrading the model",
                    FileFaults.DAMAGED);
        } else {
            in.expectEnd(what);
        }
    }

    private void checkEngineLimit(int count, int position, String things) {
        // The upgrade to version 30 is stricter by one than the loader.
        int most = version == SkinnedModel.LAYOUT_VERSION ? MOST_SLOTS_OR_MESHES : MOST_SLOTS_OR_MESHES - 1;
        if (count > most) {
            in.report(
                    Rule.LIMIT_EXCEEDED,
                    position,
                    count + " " + things + " is over the engine's limit of " + most,
                    "Merge some of them.");
        }
    }

    private List<Lod> readLods(int slotCount) {
        int start = in.position();
        int count = in.u8();
        if (count > MOST_LODS) {
            throw in.stop(
                    Rule.LIMIT_EXCEEDED,
                    start,
                    count + " LODs is over the engine's limit of " + MOST_LODS,
                    FileFaults.DAMAGED);
        }
        List<Lod> lods = new ArrayList<>();
        for (int lod = 0; lod < count; lod++) {
            float screenSize = in.f32("the screen size of LOD " + lod);
            int countPosition = in.position();
            int meshCount = in.fitting(in.u16(), 46, countPosition, "meshes");
            checkEngineLimit(meshCount, countPosition, "meshes in a LOD");
            if (lod > 0 && meshCount > lods.get(0).meshes().size()) {
                in.report(
                        Rule.MESH_INVALID,
                        countPosition,
                        "LOD " + lod + " has more meshes than LOD 0, which trips an assertion in the engine",
                        "Merge its meshes.");
            }
            lods.add(new Lod(screenSize, in.repeat(meshCount, () -> readMeshHeader(slotCount))));
        }
        if (lods.isEmpty() || lods.get(0).meshes().isEmpty()) {
            reportNone(Rule.MESH_INVALID, start, "mesh");
        }
        return lods;
    }

    private void reportNone(Rule rule, int position, String thing) {
        String problem = "the model has no " + thing;
        if (version == SkinnedModel.LAYOUT_VERSION) {
            in.warn(rule, position, problem, "It loads, but shows nothing.");
        } else {
            in.report(rule, position, problem, "Flax up to 1.9 refuses it; import the model again.");
        }
    }

    private MeshHeader readMeshHeader(int slotCount) {
        int slot = in.i32();
        if (slot < 0 || slot >= slotCount) {
            in.report(
                    Rule.INDEX_OUT_OF_RANGE,
                    in.position() - 4,
                    "a mesh uses material slot " + slot + ", and the model has " + slotCount,
                    FileFaults.DAMAGED);
        }
        Vec3 min = in.vec3("a mesh's bounding box");
        Vec3 max = in.vec3("a mesh's bounding box");
        Floats sphere = Floats.of(in.floats(4, "a mesh's bounding sphere"));
        List<SkinnedModel.BlendShape> shapes = in.repeat(
                in.u16(),
                () -> new SkinnedModel.BlendShape(in.text16(TextMask.BLEND_SHAPE), in.f32("a blend shape's weight")));
        return new MeshHeader(slot, min, max, sphere, shapes);
    }

    private List<Node> readNodes() {
        int countPosition = in.position();
        int count = in.count(48, "nodes");
        if (count == 0) {
            reportNone(Rule.HIERARCHY_INVALID, countPosition, "node");
        }
        List<Node> nodes = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            int start = in.position();
            Node node = new Node(in.i32(), in.transform("node " + index), in.text16(TextMask.NODE));
            String problem = "node " + index + " (\"" + node.name() + "\") has the parent " + node.parent();
            if (node.parent() < -1 || node.parent() >= count) {
                in.report(
                        Rule.INDEX_OUT_OF_RANGE,
                        start,
                        problem + ", and there are " + count + " nodes",
                        FileFaults.DAMAGED);
            } else if (node.parent() >= index) {
                in.report(
                        Rule.HIERARCHY_INVALID,
                        start,
                        problem + ", which does not come before it",
                        "The engine poses nodes in their order; list parents first.");
            }
            nodes.add(node);
        }
        return nodes;
    }

    private List<Joint> readBones(int nodeCount) {
        int countPosition = in.position();
        int count = in.count(BONE_BYTES, "bones");
        checkBoneCount(count, countPosition);
        int first = in.position();
        List<Joint> bones = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            int start = in.position();
            String what = "bone " + index;
            Joint bone = new Joint(in.i32(), in.i32(), in.transform(what), Floats.of(in.floats(16, what)));
            if (bone.parent() < -1 || bone.parent() >= count) {
                String problem = what + " has the parent " + bone.parent() + ", and there are " + count + " bones";
                in.report(Rule.INDEX_OUT_OF_RANGE, start, problem, FileFaults.DAMAGED);
            }
            if (bone.node() < 0 || bone.node() >= nodeCount) {
                String problem = what + " follows node " + bone.node() + ", and there are " + nodeCount + " nodes";
                in.report(Rule.INDEX_OUT_OF_RANGE, start + 4, problem, FileFaults.DAMAGED);
            }
            bones.add(bone);
        }
        checkBoneCycles(bones, first);
        return bones;
    }

    private void checkBoneCount(int count, int position) {
        boolean layouts = version == SkinnedModel.LAYOUT_VERSION;
        int most = layouts ? MOST_BONES_WITH_LAYOUTS : SkinnedModel.MOST_BONES_BEFORE_LAYOUTS;
        if (count == 0) {
            reportNone(Rule.HIERARCHY_INVALID, position, "bone");
        } else if (count > most) {
            in.report(
                    Rule.BONE_LIMIT_EXCEEDED,
                    position,
                    "the model has " + count + " bones, and version " + version + " can address " + most,
                    layouts ? "Remove bones." : "Remove bones, or import the model in Flax 1.10 or later.");
        } else if (count > SkinnedModel.MOST_BONES_IN_EVERY_RELEASE) {
            in.warn(
                    Rule.BONE_LIMIT_EXCEEDED,
                    position,
                    "the model has " + count + " bones, and Flax 1.13 allows "
                            + SkinnedModel.MOST_BONES_IN_EVERY_RELEASE,
                    "Remove bones.");
        }
    }

    /** Bones are not posed through their parents, so any order will do; but tools walk up from them. */
    private void checkBoneCycles(List<Joint> bones, int first) {
        int[] reachedFrom = new int[bones.size()];
        Arrays.fill(reachedFrom, -1);
        for (int start = 0; start < bones.size(); start++) {
            int bone = start;
            while (bone >= 0 && bone < bones.size() && reachedFrom[bone] < 0) {
                reachedFrom[bone] = start;
                bone = bones.get(bone).parent();
            }
            if (bone >= 0 && bone < bones.size() && reachedFrom[bone] == start) {
                in.report(
                        Rule.HIERARCHY_INVALID,
                        first + bone * BONE_BYTES,
                        "bone " + bone + " is its own ancestor",
                        FileFaults.DAMAGED);
            }
        }
    }

    private SkinnedModel.Retarget readRetarget() {
        return new SkinnedModel.Retarget(
                in.guid(),
                in.guid(),
                in.list(
                        8,
                        "retargeted nodes",
                        () -> new SkinnedModel.NamePair(in.text16(TextMask.PLAIN), in.text16(TextMask.PLAIN))));
    }
}
