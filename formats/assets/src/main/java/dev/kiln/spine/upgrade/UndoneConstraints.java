package dev.kiln.spine.upgrade;

import dev.kiln.rig.Constraint;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.spine.bake.ConstraintEdits;
import dev.kiln.spine.draft.DraftConstraints;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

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

    /** Spine 3 has only IK, transform and path constraints, and each follows a bone. */
    private Reach reach(Constraint constraint) {
        BitSet moved = new BitSet();
        ConstraintEdits.moved(constraint).forEach(moved::set);
        BitSet below = new BitSet();
        for (int bone = 0; bone < rig.bones().size(); bone++) {
            int parent = rig.bones().get(bone).parent();
            below.set(bone, parent >= 0 && !moved.get(bone) && (moved.get(parent) || below.get(parent)));
        }
        BitSet read = (BitSet) moved.clone();
        ConstraintEdits.followed(rig, constraint).forEach(read::set);
        boolean targetAlwaysActive = ConstraintEdits.followed(rig, constraint)
                .limit(1)
                .anyMatch(target -> !rig.bones().get(target).skinRequired());
        return new Reach(moved, below, read, targetAlwaysActive && !constraint.skinRequired());
    }
}
