package dev.kiln.check;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import java.util.List;

/** Variants of a rig that are quicker to check, or that pose repeatably. */
final class RigVariants {
    private static final Floats NO_MIX = Floats.of(new float[Constraint.Part.values().length]);

    private RigVariants() {}

    /** The rig with each physics constraint idle, so that a pose depends on its time alone. Indexes stay the same. */
    static Rig withoutPhysics(Rig rig) {
        if (!rig.hasPhysics()) {
            return rig;
        }
        List<Constraint> constraints = rig.constraints().stream()
                .map(constraint -> constraint instanceof Constraint.Physics physics
                        ? new Constraint.Transform(
                                physics.name(), false, Ints.EMPTY, physics.bone(), false, false, NO_MIX, NO_MIX)
                        : constraint)
                .toList();
        List<Animation> animations = rig.animations().stream()
                .map(animation -> animation.withTimelines(animation.timelines().stream()
                        .filter(timeline -> !drivesPhysics(timeline))
                        .toList()))
                .toList();
        return rig.withConstraints(constraints).withAnimations(animations);
    }

    private static boolean drivesPhysics(Timeline timeline) {
        return timeline instanceof Timeline.PhysicsResets
                || (timeline instanceof Timeline.Values values
                        && values.property().physicsSetting() != null);
    }
}
