package dev.kiln.flax.bake;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.bake.SlotTint;
import dev.kiln.bake.Visibility;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.bake.PoseRecording.Sample;
import dev.kiln.flax.bake.PoseRecording.Snapshot;
import dev.kiln.io.Decimals;
import dev.kiln.io.Limit;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plays every animation of a rig in one set of skins, and keeps the poses as a {@link PoseRecording}. */
final class PoseRecorder {
    /** A slot that is fainter than this is hidden. */
    private static final float LEAST_ALPHA = 0.01f;

    /** Roughly what a shown mesh takes in a snapshot besides its numbers. */
    private static final int BYTES_PER_ENTRY = 100;

    /** The share of the error allowed between samples by which a kept vertex may differ from the source's. */
    private static final double ROUNDING = 0.01;

    private final Rig rig;
    private final Atlas atlas;
    private final Map<String, Region> regions;
    private final Visibility visibility;
    private final Location where;
    private final Sampler sampler;
    private final float[] scratch;
    private final float[] tint = new float[SlotTint.CHANNELS];
    private final Map<MeshKey, AttachmentMesh> meshes = new LinkedHashMap<>();
    private final List<Sample> samples = new ArrayList<>();
    /** For each bone, over the meshes seen so far. */
    private final List<NodeKeyReducer.Reach> reaches = new ArrayList<>();

    private long bytesKept;

    private record MeshKey(AttachmentRef attachment, int frame) {}

    PoseRecorder(Rig rig, Textures textures, List<Skin> skins, Location where) {
        CompiledRig compiled = CompiledRig.of(rig);
        this.rig = rig;
        this.atlas = textures.atlas();
        this.regions = atlas.regionsByName();
        this.visibility = new Visibility(compiled, textures);
        this.where = where;
        this.sampler = new Sampler(compiled, skins);
        this.scratch = new float[2 * compiled.mostVertices()];
        rig.bones().forEach(bone -> reaches.add(BakedSkeleton.socketReach(bone)));
    }

    /** Between neighbouring samples, interpolation strays from the source by at most {@code allowed} units. */
    PoseRecording record(float fps, double allowed) {
        keep(new Sample(new BakeTime(0, 0), capture(null, 0)), allowed);

        List<PoseRecording.ClipSamples> clips = new ArrayList<>();
        for (Animation animation : rig.animations()) {
            Subdivider subdivider =
                    new Subdivider(seconds -> capture(animation, (float) seconds), reaches::get, allowed, fps);
            int start = samples.size();
            Sample previous = null;
            for (BakeTime time : BakeTime.of(animation, fps, rig.hasPhysics(), where)) {
                Sample next = new Sample(time, capture(animation, time.seconds()));
                if (previous != null && animation.isFrameBased()) {
                    samples.add(new Sample(time, samples.get(samples.size() - 1).pose()));
                } else if (previous != null) {
                    subdivider.between(previous, next).forEach(sample -> keep(sample, allowed));
                }
                keep(next, allowed);
                previous = next;
            }
            clips.add(new PoseRecording.ClipSamples(animation, start, samples.size()));
        }
        return new PoseRecording(List.copyOf(meshes.values()), samples, clips);
    }

    /** What showed in the poses recorded so far. */
    Visibility visibility() {
        return visibility;
    }

    private void keep(Sample sample, double allowed) {
        Snapshot pose = sample.pose().compacted(meshes.values(), ROUNDING * allowed);
        bytesKept += 4L * (pose.bones().size() + pose.order().size())
                + BYTES_PER_ENTRY * (2L + pose.tints().size());
        for (Floats vertices : pose.vertices().values()) {
            bytesKept += 4L * vertices.size() + BYTES_PER_ENTRY;
        }
        Limit.checkHeap(bytesKept, where);
        samples.add(new Sample(sample.time(), pose));
    }

    /** The source's pose at any time. Null is the setup pose. */
    Snapshot capture(@Nullable Animation animation, float seconds) {
        Pose pose = sampler.at(animation, seconds);
        visibility.watch(pose);
        FloatBuffer bones = FloatBuffer.allocate(6 * rig.bones().size());
        for (int bone = 0; bone < rig.bones().size(); bone++) {
            bones.put((float) pose.a(bone)).put((float) pose.b(bone)).put((float) pose.c(bone));
            bones.put((float) pose.d(bone)).put((float) pose.x(bone)).put((float) pose.y(bone));
        }
        Map<Integer, Floats> vertices = new LinkedHashMap<>();
        Map<Integer, SlotTint> tints = new HashMap<>();
        for (int place = 0; place < rig.slots().size(); place++) {
            int slot = pose.slotAt(place);
            AttachmentMesh mesh = shownMesh(pose, slot);
            if (mesh != null) {
                SlotTint shade = SlotTint.of(tint);
                if (!shade.equals(SlotTint.NONE)) {
                    tints.put(mesh.index(), shade);
                }
                int count = pose.worldVertices(slot, scratch);
                vertices.put(mesh.index(), finite(Arrays.copyOf(scratch, 2 * count), animation, seconds));
            }
        }
        Ints order =
                Ints.of(vertices.keySet().stream().mapToInt(Integer::intValue).toArray());
        BitSet shown = new BitSet();
        vertices.keySet().forEach(shown::set);
        return new Snapshot(finite(bones.array(), animation, seconds), order, shown, vertices, tints);
    }

    /** Leaves its colours in {@link #tint}. */
    private @Nullable AttachmentMesh shownMesh(Pose pose, int slot) {
        AttachmentRef ref = pose.attachmentRef(slot);
        if (ref == null) {
            return null;
        }
        Attachment attachment = rig.entry(ref).attachment();
        if (!(attachment instanceof Attachment.Textured textured)) {
            return null;
        }
        pose.tint(slot, tint);
        if (tint[SlotTint.ALPHA] < LEAST_ALPHA) {
            return null;
        }
        AttachmentMesh mesh = meshes.computeIfAbsent(new MeshKey(ref, pose.frame(slot)), key -> {
            Picture picture = textured.picture();
            String name = attachment.name() + (picture.sequence() == null ? "" : "[" + key.frame() + "]");
            Region region = regions.get(picture.regionName(key.frame()));
            AttachmentMesh made = AttachmentMesh.of(meshes.size(), rig, slot, attachment, name, atlas, region);
            made.influences().stream()
                    .flatMap(List::stream)
                    .forEach(it -> reaches.set(it.bone(), reaches.get(it.bone()).including(it.x(), it.y())));
            return made;
        });
        return mesh.vertexCount() == 0 ? null : mesh;
    }

    private Floats finite(float[] numbers, @Nullable Animation animation, float seconds) {
        for (float number : numbers) {
            if (!Float.isFinite(number)) {
                String pose = animation == null
                        ? "the setup pose"
                        : "\"" + animation.name() + "\" at " + Decimals.seconds(seconds);
                throw new AssetException(
                        Rule.VALUE_NOT_FINITE, where, pose + " is not finite", "Look for extreme scales in it.");
            }
        }
        return Floats.of(numbers);
    }
}
