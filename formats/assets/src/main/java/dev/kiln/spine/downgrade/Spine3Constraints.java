package dev.kiln.spine.downgrade;

import dev.kiln.Internal;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.bake.ConstraintEdits;
import dev.kiln.spine.bake.PropertyTimelines;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rearrangements with which Spine 3 mostly runs constraints as Spine 4 does, so that they need no baking. Whether one
 * helps a given rig is for playing it to tell.
 */
@Internal
public final class Spine3Constraints {
    /** The reordering is quadratic. Real rigs have a few dozen constraints. */
    private static final int MOST_CONSTRAINTS = 500;

    private Spine3Constraints() {}

    /** A rig that was downgraded, and then its rearrangements. The last has them all. */
    public static List<Rig> choices(Rig rig) {
        if (!rig.has(Behaviour.CONSTRAINTS_RESET_DESCENDANTS)
                || rig.constraints().size() > MOST_CONSTRAINTS) {
            return List.of(rig);
        }
        Rig straight = withStraightJoints(rig);
        return Stream.of(rig, ancestorsFirst(rig), straight, ancestorsFirst(straight))
                .distinct()
                .toList();
    }

    /** Spine 3 undoes a constraint when a later one moves an ancestor of its bones, so it goes after that one. */
    private static Rig ancestorsFirst(Rig rig) {
        List<Integer> order = new ArrayList<>();
        for (int index = rig.constraints().size() - 1; index >= 0; index--) {
            BitSet ancestors = new BitSet();
            ConstraintEdits.moved(rig.constraints().get(index)).forEach(bone -> {
                for (int above = rig.bones().get(bone).parent();
                        above >= 0;
                        above = rig.bones().get(above).parent()) {
                    ancestors.set(above);
                }
            });
            ConstraintEdits.moved(rig.constraints().get(index)).forEach(ancestors::clear);
            int place = order.size();
            while (place > 0
                    && ConstraintEdits.moved(rig.constraints().get(order.get(place - 1)))
                            .noneMatch(ancestors::get)) {
                place--;
            }
            order.add(place, index);
        }
        return ConstraintEdits.select(rig, order);
    }

    /** Spine 4 puts the joint of a chain that may stretch on its first bone's axis, and Spine 3 leaves it. */
    private static Rig withStraightJoints(Rig rig) {
        List<Bone> bones = new ArrayList<>(rig.bones());
        for (Constraint constraint : rig.constraints()) {
            if (constraint instanceof Constraint.Ik ik
                    && ik.bones().size() == 2
                    && ik.flags().stretch()
                    && ik.mix() != 0) {
                Bone it = bones.get(ik.bones().get(1));
                Bone.Local at = it.setup();
                Bone.Local straight =
                        new Bone.Local(at.x(), 0, at.rotation(), at.scaleX(), at.scaleY(), at.shearX(), at.shearY());
                bones.set(
                        ik.bones().get(1),
                        new Bone(it.name(), it.parent(), it.length(), straight, it.inherit(), it.skinRequired()));
            }
        }
        Rig straight = rig.withBones(bones);
        return straight.withAnimations(rig.animations().stream()
                .map(it -> withStraightJoints(straight, it))
                .toList());
    }

    /** The same, for the chains that an animation keys to stretch throughout. */
    private static Animation withStraightJoints(Rig rig, Animation animation) {
        List<Timeline> timelines = new ArrayList<>(animation.timelines());
        for (Timeline timeline : animation.timelines()) {
            if (timeline instanceof Timeline.IkValues keyed
                    && keyed.flags().stream().allMatch(Constraint.IkFlags::stretch)
                    && rig.constraints().get(keyed.constraint()) instanceof Constraint.Ik ik
                    && ik.bones().size() == 2) {
                int joint = ik.bones().get(1);
                float y = rig.bones().get(joint).setup().y();
                if (y != 0
                        && PropertyTimelines.ofBone(Property.TRANSLATE, joint, timelines)
                                .timelines()
                                .isEmpty()) {
                    Key key = new Key(keyed.keys().get(0).seconds(), Floats.of(0, -y), Curve.LINEAR);
                    timelines.add(new Timeline.Values(Property.TRANSLATE, joint, List.of(key)));
                }
            }
        }
        return animation.withTimelines(timelines);
    }
}
