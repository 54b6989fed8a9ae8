package dev.kiln.laya.sk.write;

import dev.kiln.atlas.Textures;
import dev.kiln.bake.Visibility;
import dev.kiln.diagnostic.Location;
import dev.kiln.laya.keys.WorkBudget;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Rig;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What stays the same while the animations of one rig are baked for a {@code .sk}. */
final class SkBakeContext {
    final Rig rig;
    final List<MergedSkin> mergedSkins;
    /** In units: how far a vertex may be from where the rig has it. */
    final double tolerance;

    final Visibility visibility;
    final SkTints tints;
    final WorkBudget budget;
    private final double[] reaches;
    private final int[][] users;

    SkBakeContext(Rig rig, Textures textures, double tolerance, Location where) {
        this.rig = rig;
        this.tolerance = tolerance;
        CompiledRig compiled = CompiledRig.of(rig);
        mergedSkins = MergedSkin.of(compiled);
        visibility = new Visibility(compiled, textures);
        tints = new SkTints(rig, mergedSkins, visibility);
        budget = new WorkBudget(where);
        List<double[]> reachesBySkin =
                mergedSkins.stream().map(merged -> merged.reaches(rig)).toList();
        List<Pose> setups =
                mergedSkins.stream().map(merged -> merged.sampler().at(null, 0)).toList();
        reaches = new double[rig.bones().size()];
        users = new int[reaches.length][];
        Arrays.setAll(
                reaches,
                bone -> reachesBySkin.stream().mapToDouble(it -> it[bone]).max().orElseThrow());
        Arrays.setAll(users, bone -> {
            int[] active = IntStream.range(0, mergedSkins.size())
                    .filter(skinIndex -> setups.get(skinIndex).isActive(bone))
                    .toArray();
            int[] drawing = Arrays.stream(active)
                    .filter(skinIndex -> reachesBySkin.get(skinIndex)[bone] >= 0)
                    .toArray();
            return drawing.length > 0 ? drawing : new int[] {active.length > 0 ? active[0] : 0};
        });
    }

    /** The skins in which a bone moves an image, or else one in which it is posed. Never empty. */
    int[] skinsUsing(int bone) {
        return users[bone];
    }

    boolean movesImages(int bone) {
        return reaches[bone] >= 0;
    }

    /** How far from a bone its error matters: to its farthest vertex, or else to its tip. */
    double reach(int bone) {
        return Math.max(
                1, movesImages(bone) ? reaches[bone] : rig.bones().get(bone).length());
    }

    boolean draws(int slot, String key) {
        return mergedSkins.stream()
                .anyMatch(
                        merged -> merged.entries().getOrDefault(slot, Map.of()).containsKey(key));
    }
}
