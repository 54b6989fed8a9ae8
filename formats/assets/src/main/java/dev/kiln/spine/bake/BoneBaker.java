package dev.kiln.spine.bake;

import dev.kiln.Internal;
import dev.kiln.pose.CompiledRig;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.work.Workers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Plays a rig of one version against its source of another, and keys each bone that it poses differently to where the
 * source has it. It knows nothing of why they differ. The setup pose comes first, as keys count from it.
 */
@Internal
public final class BoneBaker {
    private static final int MOST_ATTEMPTS = 4;

    final CompiledRig source;
    final double tolerance;
    final BoneReach reach;
    final BakeLog log;

    /** The skins to wear in turn. Of those that move the bones alike, there is only one. */
    final List<List<String>> skins;

    private final Workers workers;

    /** A baked rig, with the work that made it. */
    private record Attempt(Rig rig, List<AnimationBaker> parts) {
        int bakedCount() {
            return parts.stream().mapToInt(AnimationBaker::bakedCount).sum();
        }

        double error() {
            return parts.stream().mapToDouble(AnimationBaker::error).max().orElse(0);
        }
    }

    private BoneBaker(Rig source, double tolerance, BakeLog log, Workers workers) {
        this.source = CompiledRig.of(source);
        this.tolerance = tolerance;
        this.log = log;
        this.workers = workers;
        reach = new BoneReach(source);
        Map<List<Object>, List<String>> byMotion = new LinkedHashMap<>();
        byMotion.put(List.of(Ints.EMPTY, Ints.EMPTY, List.of()), List.of());
        for (Skin skin : source.skins()) {
            List<Skin.Entry> paths = skin.entries().stream()
                    .filter(it -> it.attachment() instanceof Attachment.Spline
                            && !skin.name().equals(Skin.DEFAULT))
                    .toList();
            byMotion.putIfAbsent(List.of(skin.bones(), skin.constraints(), paths), List.of(skin.name()));
        }
        skins = List.copyOf(byMotion.values());
    }

    /**
     * Bakes whichever of some rigs needs the fewest bones baked, or of equals the first.
     *
     * @param choices each has the source's bones, skins and animations, in their order
     */
    public static Rig bake(Rig source, List<Rig> choices, double tolerance, BakeLog log, Workers workers) {
        BoneBaker baker = new BoneBaker(source, tolerance, log, workers);
        Attempt best = baker.best(choices.get(0));
        for (Rig choice : choices.subList(1, choices.size())) {
            Attempt other = best.bakedCount() == 0 ? best : baker.best(choice);
            best = other.bakedCount() < best.bakedCount() && other.error() <= Math.max(tolerance, best.error())
                    ? other
                    : best;
        }
        best.parts().forEach(AnimationBaker::report);
        return best.rig();
    }

    private Attempt best(Rig result) {
        BitSet freed = new BitSet();
        Attempt best = attempt(result, freed);
        Attempt latest = best;
        // No keys move a bone whose parent has collapsed, so such a bone is tried free of its parent's axes.
        for (int attempts = 1; attempts < MOST_ATTEMPTS; attempts++) {
            int before = freed.cardinality();
            latest.parts().forEach(part -> freed.or(part.stuck()));
            if (freed.cardinality() == before) {
                break;
            }
            latest = attempt(result, freed);
            best = latest.error() < best.error() / 2 ? latest : best;
        }
        return best;
    }

    private Attempt attempt(Rig result, BitSet freed) {
        List<Bone> bones = new ArrayList<>(result.bones());
        freed.stream().forEach(i -> {
            Bone it = bones.get(i);
            bones.set(
                    i,
                    new Bone(
                            it.name(),
                            it.parent(),
                            it.length(),
                            it.setup(),
                            Inherit.ONLY_TRANSLATION,
                            it.skinRequired()));
        });
        AnimationBaker setup = new AnimationBaker(this, CompiledRig.of(result.withBones(bones)), -1);
        setup.run(freed);
        CompiledRig posed = setup.compiled();
        List<AnimationBaker> parts = new ArrayList<>();
        for (int i = 0; i < result.animations().size(); i++) {
            parts.add(new AnimationBaker(this, posed, i));
        }
        workers.run(parts.size(), i -> parts.get(i).run(new BitSet()));
        Rig rig = posed.rig()
                .withAnimations(parts.stream().map(AnimationBaker::animation).toList());
        parts.add(setup);
        return new Attempt(rig, parts);
    }
}
