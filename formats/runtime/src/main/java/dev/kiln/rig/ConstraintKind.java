package dev.kiln.rig;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Words;

/** The kinds of constraint that editors show. Both forms of transform constraint are one kind. */
@Internal
public enum ConstraintKind {
    IK,
    TRANSFORM,
    PATH,
    PHYSICS,
    SLIDER;

    public static ConstraintKind of(Constraint constraint) {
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

    /** Its name in JSON and in messages. */
    public String key() {
        return Words.id(this);
    }
}
