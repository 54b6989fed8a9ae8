package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Constraint;

/** Runs one constraint for one instance. */
abstract class Solver {
    final BoneStates joints;
    final KeyedState state;
    /** Whether it has the bones below it computed again even while it is off. */
    final boolean recomputesWhenIdle;

    private final int values;

    Solver(Site site) {
        joints = site.joints;
        state = site.state;
        values = site.compiled.layout.constraint(site.index);
        recomputesWhenIdle = site.has(Behaviour.IDLE_CONSTRAINTS_RECOMPUTE);
    }

    /** A constraint's place in an instance. */
    record Site(CompiledRig compiled, KeyedState state, BoneStates joints, int index) {
        boolean has(Behaviour behaviour) {
            return compiled.rig().has(behaviour);
        }

        Solver newSolver() {
            Constraint constraint = compiled.rig().constraints().get(index);
            if (constraint instanceof Constraint.Ik ik) {
                return new IkSolver(this, ik);
            } else if (constraint instanceof Constraint.Transform transform) {
                return new TransformSolver(this, transform);
            } else if (constraint instanceof Constraint.Mapping mapping) {
                return new MappingSolver(this, mapping);
            } else if (constraint instanceof Constraint.FollowPath path) {
                return new PathSolver(this, path);
            } else if (constraint instanceof Constraint.Physics physics) {
                return new PhysicsSolver(this, physics);
            }
            return new SliderSolver(this, (Constraint.Slider) constraint);
        }
    }

    /** The bone that must be active for it to run; -1 for none. */
    abstract int target();

    abstract void run();

    /** One of the constraint's keyed values; see {@link StateLayout}. */
    final double value(int which) {
        return state.numbers[values + which];
    }
}
