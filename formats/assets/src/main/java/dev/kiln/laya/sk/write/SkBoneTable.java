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
 * a way of its own gets a double, to which that skin's weighted meshes are bound.
 */
final class SkBoneTable {
    /** A bone as it is posed in one skin. */
    record Part(int bone, int outfit) {}

    private final SkBakeContext cast;
    private final List<Part> parts = new ArrayList<>();
    private final Map<Part, Integer> indexes = new HashMap<>();

    /** {@code room} is how many bones the file has room for. */
    SkBoneTable(SkBakeContext cast, List<BakedClip> clips, int room, Losses losses) {
        this.cast = cast;
        List<Bone> bones = cast.rig.bones();
        List<List<Part>> doubles = findDoubles(clips, losses);
        if (IntStream.range(0, bones.size()).filter(cast::movesImages).count() + doubles.size() > room) {
            doubles.forEach(alike -> lose(alike.get(0), losses));
            doubles = List.of();
        }
        // Games hang things on bones that move no image, so those go only if room is short.
        boolean allFit = bones.size() + doubles.size() <= room;
        for (int bone = 0; bone < bones.size(); bone++) {
            if (allFit || cast.movesImages(bone)) {
                add(List.of(usual(bone)));
            } else {
                losses.add(SkLosses.SPARE_BONES, bones.get(bone).name(), bones.get(bone));
            }
        }
        doubles.forEach(this::add);
    }

    /** Skins that pose a bone alike share one double. */
    private List<List<Part>> findDoubles(List<BakedClip> clips, Losses losses) {
        Map<Object, List<Part>> byMotion = new LinkedHashMap<>();
        for (Part part : clips.stream()
                .flatMap(clip -> clip.departures().stream())
                .distinct()
                .toList()) {
            if (cast.outfits.get(part.outfit).drawsUnweightedOn(part.bone, cast.rig)) {
                lose(part, losses);
            } else {
                List<List<LocalTransform>> motion =
                        clips.stream().map(clip -> List.of(clip.framesOf(part))).toList();
                byMotion.computeIfAbsent(List.of(part.bone, motion), unused -> new ArrayList<>())
                        .add(part);
            }
        }
        return List.copyOf(byMotion.values());
    }

    private void lose(Part part, Losses losses) {
        Bone bone = cast.rig.bones().get(part.bone);
        losses.add(SkLosses.POSE_BY_SKIN, bone.name(), bone);
    }

    private void add(List<Part> alike) {
        parts.add(alike.get(0));
        alike.forEach(part -> indexes.put(part, parts.size()));
    }

    private Part usual(int bone) {
        return new Part(bone, cast.outfitsUsing(bone)[0]);
    }

    List<Part> parts() {
        return parts;
    }

    /** The file's bone for a bone of the rig; the root for one that was left out. */
    int indexOf(int bone) {
        return indexes.getOrDefault(usual(bone), 0);
    }

    /** As {@link #indexOf(int)}, for the weighted meshes of one skin. */
    int indexOf(int bone, int outfit) {
        return indexes.getOrDefault(new Part(bone, outfit), indexOf(bone));
    }
}
