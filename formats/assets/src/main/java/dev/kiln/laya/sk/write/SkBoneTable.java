package dev.kiln.laya.sk.write;

import dev.kiln.bake.Losses;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.rig.Bone;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The bones of a {@code .sk}, after its root. A file has one set of keys for all skins, so a bone that a skin poses in
 * a way of its own gets a copy, to which that skin's weighted meshes are bound.
 */
final class SkBoneTable {
    /** A bone as it is posed in one skin. */
    record SkinBone(int bone, int skinIndex) {}

    private final SkBakeContext bake;
    private final List<SkinBone> parts = new ArrayList<>();
    private final Map<SkinBone, Integer> indexes = new HashMap<>();

    /** {@code room} is how many bones the file has room for. */
    SkBoneTable(SkBakeContext bake, List<BakedClip> clips, int room, Losses losses) {
        this.bake = bake;
        List<Bone> bones = bake.rig.bones();
        List<List<SkinBone>> copies = findCopies(clips, losses);
        if (IntStream.range(0, bones.size()).filter(bake::movesImages).count() + copies.size() > room) {
            copies.forEach(alike -> reportLoss(alike.get(0), losses));
            copies = List.of();
        }
        // Games attach objects to bones that move no image, so those are dropped only when the file is full.
        boolean allFit = bones.size() + copies.size() <= room;
        for (int bone = 0; bone < bones.size(); bone++) {
            if (allFit || bake.movesImages(bone)) {
                add(List.of(usual(bone)));
            } else {
                losses.add(SkLosses.SPARE_BONES, bones.get(bone).name(), bones.get(bone));
            }
        }
        copies.forEach(this::add);
    }

    /** Skins that pose a bone alike share one copy. */
    private List<List<SkinBone>> findCopies(List<BakedClip> clips, Losses losses) {
        Map<Object, List<SkinBone>> byMotion = new LinkedHashMap<>();
        for (SkinBone part : clips.stream()
                .flatMap(clip -> clip.skinVariants().stream())
                .distinct()
                .toList()) {
            if (bake.mergedSkins.get(part.skinIndex).drawsUnweightedOn(part.bone, bake.rig)) {
                reportLoss(part, losses);
            } else {
                List<List<LocalTransform>> motion =
                        clips.stream().map(clip -> List.of(clip.framesOf(part))).toList();
                byMotion.computeIfAbsent(List.of(part.bone, motion), unused -> new ArrayList<>())
                        .add(part);
            }
        }
        return List.copyOf(byMotion.values());
    }

    private void reportLoss(SkinBone part, Losses losses) {
        Bone bone = bake.rig.bones().get(part.bone);
        losses.add(SkLosses.POSE_BY_SKIN, bone.name(), bone);
    }

    private void add(List<SkinBone> alike) {
        parts.add(alike.get(0));
        alike.forEach(part -> indexes.put(part, parts.size()));
    }

    private SkinBone usual(int bone) {
        return new SkinBone(bone, bake.skinsUsing(bone)[0]);
    }

    List<SkinBone> parts() {
        return parts;
    }

    /** The file's bone for a bone of the rig; the root for one that was left out. */
    int indexOf(int bone) {
        return indexes.getOrDefault(usual(bone), 0);
    }

    /** As {@link #indexOf(int)}, for the weighted meshes of one skin. */
    int indexOf(int bone, int skinIndex) {
        return indexes.getOrDefault(new SkinBone(bone, skinIndex), indexOf(bone));
    }
}
