package dev.kiln.spine.upgrade;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.spine.draft.DraftConstraints;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * In Spine 3 a constraint puts the bones below its own back to their animated pose, which undoes the work of earlier
 * constraints on them. Spine 4 keeps that work, so a constraint that never showed is turned off.
 */
final class UndoneConstraints {
    /** The search is quadratic. Real rigs have a few dozen constraints. */
    private static final int MOST_CONSTRAINTS = 2000;

    private final Rig rig;

    /**
     * Sets of bones.
     *
     * @param moved those that a constraint sets
     * @param below all their other descendants
     * @param read those whose pose it depends on
     * @param alwaysRuns whatever the skin
     */
    private record Reach(BitSet moved, BitSet below, BitSet read, boolean alwaysRuns) {}

    private UndoneConstraints(Rig rig) {
        this.rig = rig;
    }

    /** Makes each undone constraint one that needs a skin, and that no skin lists. */
    static Rig turnOff(Rig rig) {
        if (rig.constraints().size() > MOST_CONSTRAINTS) {
            return rig;
        }
        List<Reach> reaches = rig.constraints().stream()
                .map(new UndoneConstraints(rig)::reach)
                .toList();
        List<Constraint> constraints = new ArrayList<>(rig.constraints());
        BitSet undone = new BitSet();
        for (int i = 0; i < reaches.size(); i++) {
            if (isUndone(reaches.get(i), reaches.subList(i + 1, reaches.size()))) {
                undone.set(i);
                constraints.set(i, DraftConstraints.skinRequired(constraints.get(i)));
            }
        }
        List<Skin> skins = rig.skins().stream()
                .map(it -> new Skin(
                        it.name(),
                        it.entries(),
                        it.bones(),
                        Ints.of(it.constraints().stream()
                                .filter(i -> !undone.get(i))
                                .toArray())))
                .toList();
        return rig.withConstraints(constraints).withSkins(skins);
    }

    /** Whether later constraints reset all its bones before any of them reads what it did. */
    private static boolean isUndone(Reach earlier, List<Reach> later) {
        BitSet changed = (BitSet) earlier.moved().clone();
        changed.or(earlier.below());
        for (Reach next : later) {
            if (next.read().intersects(changed)) {
                return false;
            }
            if (next.alwaysRuns() && next.below().intersects(changed)) {
                changed.andNot(next.below());
                if (changed.isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }

    private Reach reach(Constraint constraint) {
        if (constraint instanceof Constraint.Ik ik) {
            return reach(ik, ik.bones(), ik.target(), IntStream.empty());
        }
        if (constraint instanceof Constraint.Transform transform) {
            return reach(transform, transform.bones(), transform.source(), IntStream.empty());
        }
        if (constraint instanceof Constraint.FollowPath path) {
            IntStream weightedTo = rig.skins().stream()
                    .flatMap(skin -> skin.entries().stream())
                    .flatMapToInt(entry ->
                            entry.slot() == path.slot() && entry.attachment() instanceof Attachment.Spline spline
                                    ? spline.vertices().bones().stream()
                                    : IntStream.empty());
            return reach(path, path.bones(), rig.slots().get(path.slot()).bone(), weightedTo);
        }
        // Spine 3 has no other kinds. One that reads every bone is never undone and lets none before it be.
        BitSet all = new BitSet();
        all.set(0, rig.bones().size());
        return new Reach(all, new BitSet(), all, false);
    }

    private Reach reach(Constraint constraint, Ints bones, int target, IntStream alsoRead) {
        BitSet moved = new BitSet();
        bones.stream().forEach(moved::set);
        BitSet below = new BitSet();
        for (int bone = 0; bone < rig.bones().size(); bone++) {
            int parent = rig.bones().get(bone).parent();
            below.set(bone, parent >= 0 && !moved.get(bone) && (moved.get(parent) || below.get(parent)));
        }
        BitSet read = (BitSet) moved.clone();
        read.set(target);
        alsoRead.forEach(read::set);
        return new Reach(
                moved,
                below,
                read,
                !constraint.skinRequired() && !rig.bones().get(target).skinRequired());
    }
}
