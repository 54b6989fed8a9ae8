package dev.kiln.laya.sk.write;

import dev.kiln.bake.Losses;
import dev.kiln.bake.SlotTint;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.geometry.Affine;
import dev.kiln.io.Limit;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.pose.FrameTimes;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One animation of a rig, posed at even times in every skin, as the one set of values that a {@code .sk} can hold. */
final class BakedClip {
    private static final float ALPHA_SLACK = 1.5f / 255;
    /** The share of the tolerance by which two skins may differ and still count as alike. */
    private static final double SKIN_DIFFERENCE = 0.02;
    /** Roughly what one bone or slot takes for one frame. */
    private static final int BYTES_PER_VALUE = 80;

    /** One mesh in one skin, under its name in the file. */
    record SkinMesh(int skinIndex, int slot, String name) {}

    /** In milliseconds: each frame, and then the end if it lies between two. */
    final double[] times;
    /** With {@link #alphas}, by slot and then by time. */
    final @Nullable String[][] shown;

    final float[][] alphas;
    final List<Ints> orders = new ArrayList<>();
    /** The offsets of each mesh that is deformed, at the times when it is. */
    final Map<SkinMesh, NavigableMap<Integer, Floats>> deforms = new LinkedHashMap<>();

    /** By bone and then by time, in the first skin that uses the bone. */
    private final LocalTransform[][] bones;

    private final Map<SkBoneTable.SkinBone, LocalTransform[]> skinVariants = new LinkedHashMap<>();
    private final SkBakeContext bake;
    private final Rig rig;
    private final Losses losses;
    private final float[] tint = new float[SlotTint.CHANNELS];

    /** Null is the setup pose, which Laya never draws, so nothing that shows in it is a loss. */
    BakedClip(SkBakeContext bake, @Nullable Animation animation, double fps, Losses losses, Location where) {
        this.bake = bake;
        this.rig = bake.rig;
        this.losses = losses;
        double duration = animation == null ? 0 : animation.duration();
        long frames = (long) Math.floor(duration * fps + 0.01) + 1;
        Limit.FRAMES.check(frames, where);
        Limit.checkHeap(frames * (rig.bones().size() + rig.slots().size()) * BYTES_PER_VALUE, where);
        boolean endsBetween = duration * fps - (frames - 1) > 0.01;
        times = new double[(int) frames + (endsBetween ? 1 : 0)];
        bones = new LocalTransform[rig.bones().size()][times.length];
        shown = new String[rig.slots().size()][times.length];
        alphas = new float[rig.slots().size()][times.length];
        double[] posedAt = animation == null ? new double[1] : FrameTimes.of(animation, fps, (int) frames);
        for (int frame = 0; frame < times.length; frame++) {
            double seconds = frame < frames ? posedAt[frame] : duration;
            times[frame] = 1000 * (frame < frames ? frame / fps : duration);
            List<Pose> poses = bake.mergedSkins.stream()
                    .map(merged -> merged.sampler().at(animation, seconds))
                    .toList();
            takeBones(frame, poses, where);
            if (animation != null) {
                poses.forEach(bake.visibility::watch);
            }
            for (int slot = 0; slot < shown.length; slot++) {
                takeSlot(frame, slot, poses, animation != null);
            }
            orders.add(Ints.of(
                    IntStream.range(0, shown.length).map(poses.get(0)::slotAt).toArray()));
        }
        if (animation != null) {
            findSkipped(animation);
        }
    }

    private void takeBones(int frame, List<Pose> poses, Location where) {
        for (int bone = 0; bone < bones.length; bone++) {
            int[] users = bake.skinsUsing(bone);
            Affine world = worldOf(poses.get(users[0]), bone);
            Bone source = rig.bones().get(bone);
            if (!world.isFinite()) {
                String problem =
                        "bone \"" + source.name() + "\" has no finite pose at " + Math.round(times[frame]) + " ms";
                throw new AssetException(Rule.VALUE_NOT_FINITE, where, problem, "Check its scale and constraints.");
            }
            bones[bone][frame] =
                    LocalTransform.of(world, frame == 0 ? LocalTransform.IDENTITY : bones[bone][frame - 1]);
            for (int i = 1; i < users.length; i++) {
                takeSkinVariant(
                        new SkBoneTable.SkinBone(bone, users[i]), frame, world, worldOf(poses.get(users[i]), bone));
            }
        }
    }

    private void takeSkinVariant(SkBoneTable.SkinBone part, int frame, Affine usual, Affine own) {
        LocalTransform[] frames = skinVariants.get(part);
        if (frames == null && distance(usual, own, bake.reach(part.bone())) > bake.tolerance * SKIN_DIFFERENCE) {
            bake.budget.spendKey(times.length);
            frames = bones[part.bone()].clone();
            skinVariants.put(part, frames);
        }
        if (frames != null) {
            frames[frame] = LocalTransform.of(own.isFinite() ? own : usual, frames[Math.max(0, frame - 1)]);
        }
    }

    /** The bones that some skin poses unlike the first skin that uses them. */
    Set<SkBoneTable.SkinBone> skinVariants() {
        return skinVariants.keySet();
    }

    LocalTransform[] framesOf(SkBoneTable.SkinBone part) {
        return skinVariants.getOrDefault(part, bones[part.bone()]);
    }

    /** The most that any bone magnifies, and at least 1. */
    double largestScale() {
        return Stream.concat(Arrays.stream(bones), skinVariants.values().stream())
                .mapToDouble(BakedClip::largestScale)
                .reduce(1, Math::max);
    }

    static double largestScale(LocalTransform[] frames) {
        return Arrays.stream(frames)
                .mapToDouble(it -> Math.max(it.scaleX(), Math.abs(it.scaleY())))
                .reduce(1, Math::max);
    }

    private static Affine worldOf(Pose pose, int bone) {
        return new Affine(pose.a(bone), pose.c(bone), pose.b(bone), pose.d(bone), pose.x(bone), pose.y(bone));
    }

    private static double distance(Affine one, Affine other, double reach) {
        return Math.max(
                one.apply(reach, 0).minus(other.apply(reach, 0)).length(),
                one.apply(0, reach).minus(other.apply(0, reach)).length());
    }

    /** The first skin that shows something in the slot decides its keys. */
    private void takeSlot(int frame, int slot, List<Pose> poses, boolean drawn) {
        Slot source = rig.slots().get(slot);
        alphas[slot][frame] = frame == 0 ? 1 : alphas[slot][frame - 1];
        for (int skinIndex = 0; skinIndex < poses.size(); skinIndex++) {
            Pose pose = poses.get(skinIndex);
            AttachmentRef ref = pose.attachmentRef(slot);
            if (ref == null || !(rig.entry(ref).attachment() instanceof Attachment.Textured attachment)) {
                continue;
            }
            Skin.Entry entry = rig.entry(ref);
            pose.tint(slot, tint);
            if (drawn) {
                bake.tints.watch(pose, entry, tint);
            }
            float keyed = tint[SlotTint.ALPHA] / bake.tints.paintedAlpha(slot, entry.key(), attachment);
            float alpha = Math.max(0, Math.min(1, keyed));
            String name = shown[slot][frame];
            if (name == null) {
                name = SkSkinBuilder.nameOf(entry.key(), pose.frame(slot));
                shown[slot][frame] = name;
                alphas[slot][frame] = alpha;
            } else if (drawn && Math.abs(alpha - alphas[slot][frame]) > ALPHA_SLACK) {
                losses.add(SkLosses.ALPHA_BY_SKIN, source.name(), source);
            }
            Floats offsets = pose.deform(slot);
            if (IntStream.range(0, offsets.size()).anyMatch(i -> offsets.get(i) != 0)) {
                bake.budget.spendKey(offsets.size());
                deforms.computeIfAbsent(new SkinMesh(skinIndex, slot, name), unused -> new TreeMap<>())
                        .put(frame, offsets);
            }
        }
    }

    private void findSkipped(Animation animation) {
        for (Timeline timeline : animation.timelines()) {
            if (timeline instanceof Timeline.Attachments keyed) {
                Set<String> seen = new HashSet<>(Arrays.asList(shown[keyed.slot()]));
                for (int i = 0; i + 1 < keyed.keys().size(); i++) {
                    String key = keyed.keys().get(i).key();
                    double lasts = keyed.keys().get(i + 1).seconds()
                            - keyed.keys().get(i).seconds();
                    boolean brief = lasts > 0 && times.length > 1 && 1000 * lasts < times[1] + 1;
                    if (key != null && brief && bake.draws(keyed.slot(), key) && !seen.contains(key)) {
                        losses.add(SkLosses.BRIEF, key, timeline);
                    }
                }
            }
        }
    }
}
