package dev.kiln.spine.draft;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Constraint;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The order in which constraints run before Spine 3.5, whose files do not give one. */
final class EarlyOrder {
    /** In place of the order of a constraint that never runs. */
    static final int NEVER = -1;

    private final List<Bone> bones;
    private final List<Constraint> listed;
    private final int[] depths;

    private EarlyOrder(List<Bone> bones, List<Constraint> listed) {
        this.bones = bones;
        this.listed = listed;
        depths = new int[bones.size()];
        for (int bone = 0; bone < depths.length; bone++) {
            int parent = bones.get(bone).parent();
            depths[bone] = parent < 0 ? 0 : depths[parent] + 1;
        }
    }

    /** The order of each constraint, from 0, or {@link #NEVER}. */
    static int[] of(SpineVersion version, List<Bone> bones, List<Constraint> listed) {
        int[] orders = IntStream.range(0, listed.size()).toArray();
        if (bones.isEmpty()) {
            return orders;
        }
        EarlyOrder early = new EarlyOrder(bones, listed);
        boolean byLastBone = version.behaviours().contains(Behaviour.CONSTRAINTS_SKIP_EARLIER_BONES);
        Comparator<Integer> rule = byLastBone
                ? early.byLastBone(version.behaviours().contains(Behaviour.TRANSFORM_WAITS_FOR_SOURCE))
                : version.has(VersionTrait.PATHS) ? early.byKindAndDepth() : early.outerChainsFirst();
        List<Integer> running = Arrays.stream(orders).boxed().sorted(rule).toList();
        BitSet aimed = new BitSet();
        for (int order = 0; order < orders.length; order++) {
            int index = running.get(order);
            orders[index] = order;
            if (byLastBone && early.isIk(index)) {
                // A bone has room for one IK constraint.
                int last = early.lastBone(index, false);
                orders[index] = aimed.get(last) ? NEVER : order;
                aimed.set(last);
            }
        }
        return orders;
    }

    /**
     * 2.1: as listed. A chain listed before one above it is solved a frame late, and so settles as if it came after.
     */
    private Comparator<Integer> outerChainsFirst() {
        int[] own = new int[bones.size()];
        int[] below = new int[bones.size()];
        Arrays.fill(own, listed.size());
        Arrays.fill(below, listed.size());
        for (int index = listed.size() - 1; index >= 0; index--) {
            own[firstBone(index)] = index;
        }
        for (int bone = below.length - 1; bone >= 0; bone--) {
            int parent = bones.get(bone).parent();
            if (parent >= 0) {
                below[parent] = Math.min(below[parent], Math.min(own[bone], below[bone]));
            }
        }
        return Comparator.<Integer>comparingInt(index -> Math.min(index, below[firstBone(index)]))
                .thenComparingInt(index -> depths[firstBone(index)]);
    }

    /** 3.0 to 3.2: as soon as its last bone is posed; on one bone, transforms from the last listed, and then IK. */
    private Comparator<Integer> byLastBone(boolean withSource) {
        return Comparator.<Integer>comparingInt(index -> lastBone(index, withSource))
                .thenComparingInt(index -> isIk(index) ? index : -1 - index);
    }

    /** 3.3 and 3.4: IK from the root down, the last listed first among equals; then paths; then transforms. */
    private Comparator<Integer> byKindAndDepth() {
        return Comparator.<Integer>comparingInt(
                        index -> isIk(index) ? 0 : listed.get(index) instanceof Constraint.FollowPath ? 1 : 2)
                .thenComparingInt(index -> isIk(index) ? depths[firstBone(index)] : 0)
                .thenComparingInt(index -> isIk(index) ? -index : index);
    }

    private boolean isIk(int index) {
        return listed.get(index) instanceof Constraint.Ik;
    }

    /** Here and below, the root stands in for bones that a faulty constraint lacks. */
    private int firstBone(int index) {
        return listed.get(index) instanceof Constraint.Ik ik && !ik.bones().isEmpty()
                ? Math.max(0, ik.bones().get(0))
                : 0;
    }

    private int lastBone(int index, boolean withSource) {
        if (listed.get(index) instanceof Constraint.Transform transform) {
            return transform.bones().stream().reduce(withSource ? transform.source() : 0, Math::max);
        }
        return listed.get(index) instanceof Constraint.Ik ik
                ? ik.bones().stream().reduce(0, Math::max)
                : 0;
    }
}
