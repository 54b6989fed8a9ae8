package dev.kiln.spine;

import dev.kiln.diagnostic.Words;
import dev.kiln.rig.Constraint;
import java.util.EnumSet;
import java.util.List;

/** The kinds of constraint, in the order of their lists in a file. */
enum ConstraintKind {
    IK(0),
    TRANSFORM(2),
    PATH(1),
    PHYSICS(3),
    SLIDER(4);

    private final int code;

    ConstraintKind(int code) {
        this.code = code;
    }

    static ConstraintKind of(Constraint constraint) {
        if (constraint instanceof Constraint.Ik) {
            return IK;
        }
        if (constraint instanceof Constraint.FollowPath) {
            return PATH;
        }
        if (constraint instanceof Constraint.Physics) {
            return PHYSICS;
        }
        return constraint instanceof Constraint.Slider ? SLIDER : TRANSFORM;
    }

    static List<ConstraintKind> in(SpineVersion version) {
        ConstraintKind last = version.has(Trait.SLIDERS) ? SLIDER : version.has(Trait.PHYSICS) ? PHYSICS : PATH;
        return List.copyOf(EnumSet.range(IK, last));
    }

    /** Its number in the binary constraint list. */
    int code() {
        return code;
    }

    /** Its name in JSON and in messages. */
    String key() {
        return Words.id(this);
    }
}
