package dev.kiln.spine.bake;

import dev.kiln.Internal;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Removes constraints and turns them off, and tells which bones they depend on. */
@Internal
public final class ConstraintEdits {
    private static final int NONE = -2;
    private static final Floats NO_MIXES = Floats.of(0, 0, 0, 0, 0, 0);

    private ConstraintEdits() {}

    /** Without some constraints, their timelines, and their places in skins. */
    public static Rig without(Rig rig, Predicate<Constraint> unwanted) {
        return select(
                rig,
                IntStream.range(0, rig.constraints().size())
                        .filter(i -> !unwanted.test(rig.constraints().get(i)))
                        .boxed()
                        .toList());
    }

    /** With only these constraints, in this order. */
    public static Rig select(Rig rig, List<Integer> order) {
        List<Constraint> kept = order.stream().map(rig.constraints()::get).toList();
        int[] numbers = new int[rig.constraints().size()];
        Arrays.fill(numbers, NONE);
        IntStream.range(0, order.size()).forEach(i -> numbers[order.get(i)] = i);
        boolean physics = rig.withConstraints(kept).hasPhysics();
        IntUnaryOperator renumber = old -> old != Timeline.ALL_PHYSICS ? numbers[old] : physics ? old : NONE;
        List<Skin> skins = rig.skins().stream()
                .map(it -> new Skin(
                        it.name(),
                        it.entries(),
                        it.bones(),
                        Ints.of(it.constraints().stream()
                                .map(renumber)
                                .filter(i -> i != NONE)
                                .sorted()
                                .toArray())))
                .toList();
        List<Animation> animations = rig.animations().stream()
                .map(it -> it.withTimelines(it.timelines().stream()
                        .flatMap(old -> renumbered(old, renumber))
                        .toList()))
                .toList();
        return rig.withConstraints(kept).withSkins(skins).withAnimations(animations);
    }

    private static Stream<Timeline> renumbered(Timeline timeline, IntUnaryOperator renumber) {
        int old = constraintOf(timeline);
        int number = old == NONE ? NONE : renumber.applyAsInt(old);
        if (number == old) {
            return Stream.of(timeline);
        } else if (number == NONE) {
            return Stream.empty();
        } else if (timeline instanceof Timeline.Values values) {
            return Stream.of(new Timeline.Values(values.property(), number, values.keys()));
        } else if (timeline instanceof Timeline.IkValues ik) {
            return Stream.of(new Timeline.IkValues(number, ik.keys(), ik.flags()));
        }
        return Stream.of(new Timeline.PhysicsResets(number, ((Timeline.PhysicsResets) timeline).keys()));
    }

    /** The constraint that a timeline drives; negative if it drives no single one. */
    static int constraintOf(Timeline timeline) {
        if (timeline instanceof Timeline.Values values && values.property().target() == Property.Target.CONSTRAINT) {
            return values.target();
        } else if (timeline instanceof Timeline.IkValues ik) {
            return ik.constraint();
        }
        return timeline instanceof Timeline.PhysicsResets resets ? resets.constraint() : NONE;
    }

    /** With all its mixes at 0 in the setup pose. Physics does nothing to that pose, and stays as it is. */
    static Constraint off(Constraint constraint) {
        if (constraint instanceof Constraint.Ik c) {
            return new Constraint.Ik(
                    c.name(), c.skinRequired(), c.bones(), c.target(), 0, c.softness(), c.flags(), c.scaleY());
        } else if (constraint instanceof Constraint.Transform c) {
            return new Constraint.Transform(
                    c.name(), c.skinRequired(), c.bones(), c.source(), c.local(), c.relative(), c.offsets(), NO_MIXES);
        } else if (constraint instanceof Constraint.Mapping c) {
            return new Constraint.Mapping(
                    c.name(),
                    c.skinRequired(),
                    c.bones(),
                    c.source(),
                    c.localSource(),
                    c.localTarget(),
                    c.additive(),
                    c.clamp(),
                    c.offsets(),
                    NO_MIXES,
                    c.properties());
        } else if (constraint instanceof Constraint.FollowPath c) {
            return new Constraint.FollowPath(
                    c.name(),
                    c.skinRequired(),
                    c.bones(),
                    c.slot(),
                    c.positionMode(),
                    c.spacingMode(),
                    c.rotateMode(),
                    c.rotation(),
                    c.position(),
                    c.spacing(),
                    0,
                    0,
                    0);
        }
        return constraint;
    }

    /** Whether it does nothing in an animation that has no keys for it. */
    static boolean isOff(Constraint constraint) {
        return !(constraint instanceof Constraint.Physics) && off(constraint).equals(constraint);
    }

    /** The timeline that keeps a constraint off for a whole animation. */
    static Timeline offKey(Constraint constraint, int index) {
        if (constraint instanceof Constraint.Ik ik) {
            return new Timeline.IkValues(
                    index, List.of(new Key(0, Floats.of(0, 0), Curve.LINEAR)), List.of(ik.flags()));
        }
        Property mixes =
                switch (ConstraintKind.of(constraint)) {
                    case PATH -> Property.PATH_MIX;
                    case PHYSICS -> Property.PHYSICS_MIX;
                    case SLIDER -> Property.SLIDER_MIX;
                    default -> Property.TRANSFORM_MIX;
                };
        return new Timeline.Values(
                mixes, index, List.of(new Key(0, Floats.of(new float[mixes.channels()]), Curve.LINEAR)));
    }

    /** The bones that a constraint sets. */
    public static IntStream moved(Constraint constraint) {
        if (constraint instanceof Constraint.Ik ik) {
            return ik.bones().stream();
        } else if (constraint instanceof Constraint.Transform transform) {
            return transform.bones().stream();
        } else if (constraint instanceof Constraint.Mapping mapping) {
            return mapping.bones().stream();
        } else if (constraint instanceof Constraint.FollowPath path) {
            return path.bones().stream();
        }
        return constraint instanceof Constraint.Physics physics ? IntStream.of(physics.bone()) : IntStream.empty();
    }

    /** The bones that a constraint follows, with its target first. */
    public static IntStream followed(Rig rig, Constraint constraint) {
        if (constraint instanceof Constraint.Ik ik) {
            return IntStream.of(ik.target());
        } else if (constraint instanceof Constraint.Transform transform) {
            return IntStream.of(transform.source());
        } else if (constraint instanceof Constraint.Mapping mapping) {
            return IntStream.of(mapping.source());
        } else if (constraint instanceof Constraint.FollowPath path) {
            IntStream weightedTo = rig.skins().stream()
                    .flatMap(skin -> skin.entries().stream())
                    .flatMapToInt(entry ->
                            entry.slot() == path.slot() && entry.attachment() instanceof Attachment.Spline spline
                                    ? spline.vertices().bones().stream()
                                    : IntStream.empty());
            return IntStream.concat(IntStream.of(rig.slots().get(path.slot()).bone()), weightedTo);
        }
        return IntStream.empty();
    }
}
