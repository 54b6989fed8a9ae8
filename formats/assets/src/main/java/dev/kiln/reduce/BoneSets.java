package dev.kiln.reduce;

import dev.kiln.rig.Constraint;
import dev.kiln.rig.Rig;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/** Grows sets of a rig's bones, by index. */
final class BoneSets {
    private BoneSets() {}

    /** Returns the set. */
    static BitSet addAncestors(Rig rig, BitSet bones) {
        for (int bone = bones.length() - 1; bone >= 0; bone = bones.previousSetBit(bone - 1)) {
            if (rig.bones().get(bone).parent() >= 0) {
                bones.set(rig.bones().get(bone).parent());
            }
        }
        return bones;
    }

    /** Those that a constraint moves or follows. */
    static void addUsedBy(Constraint constraint, BitSet bones) {
        IntUnaryOperator noting = bone -> {
            bones.set(bone);
            return bone;
        };
        ConstraintIndexes.renumbered(constraint, noting, slot -> slot, animation -> animation);
    }
}
