package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Constraint;

/** Runs one constraint for one instance. */
abstract class Solver {
    final CompiledRig compiled;
    final BoneStates skeleton;
    final KeyedState state;
    /** The constraint's index in the rig. */
    final int index;
    /** The bone that must be active for it to run; -1 for none. */
    final int requiredBone;
    /** Whether the bones below it are recomputed even while it is off. */
    final boolean recomputesWhenIdle;

    private final double[] numbers;
    private final int values;

    Solver(Pose pose, int index, int requiredBone) {
        compiled = pose.compiled;
        skeleton = pose.skeleton;
        state = pose.state;
        this.index = index;
        this.requiredBone = requiredBone;
        numbers = state.numbers;
        values = compiled.layout.constraint(index);
        recomputesWhenIdle = has(Behaviour.IDLE_CONSTRAINTS_RECOMPUTE);
    }

    static Solver of(Pose pose, int index) {
        Constraint constraint = pose.rig().constraints().get(index);
        if (constraint instanceof Constraint.Ik ik) {
            UnskewedBones unskewed = pose.skeleton.unskewed;
            return unskewed == null ? new IkSolver(pose, index, ik) : new UnskewedIkSolver(pose, index, ik, unskewed);
        } else if (constraint instanceof Constraint.Transform transform) {
            return new TransformSolver(pose, index, transform);
        } else if (constraint instanceof Constraint.Mapping mapping) {
            return new MappingSolver(pose, index, mapping);
        } else if (constraint instanceof Constraint.FollowPath path) {
            return new PathSolver(pose, index, path);
        } else if (constraint instanceof Constraint.Physics physics) {
            return new PhysicsSolver(pose, index, physics);
        }
        return new SliderSolver(pose, index, (Constraint.Slider) constraint);
    }

    final boolean has(Behaviour behaviour) {
        return compiled.rig().has(behaviour);
    }

    /** The index to give {@link BoneStates#settle} before each run; -1, which settles nothing, for most rigs. */
    final int lastSettled(BoneState[] bones, int atLeast) {
        int last = atLeast;
        for (BoneState bone : bones) {
            last = Math.max(last, bone.index);
        }
        return has(Behaviour.CONSTRAINTS_SKIP_EARLIER_BONES) ? last : -1;
    }

    abstract void run();

    /** One of the constraint's keyed values; see {@link StateLayout}. */
    final double value(int which) {
        return numbers[values + which];
    }
}
