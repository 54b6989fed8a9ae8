package dev.kiln.check;

import dev.kiln.diagnostic.Words;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The budgets that follow from a rig's data, without playing it. */
final class RigCosts {
    private RigCosts() {}

    static void measure(Rig rig, Findings findings) {
        findings.measure(Budget.BONES, rig.bones().size());
        findings.measure(Budget.TIMELINES, 0);
        findings.measure(Budget.BONE_INFLUENCES, 0);
        long deformValues = 0;
        for (Animation animation : rig.animations()) {
            findings.measure(
                    Budget.TIMELINES,
                    animation.timelines().size(),
                    () -> "animation " + Words.quoted(animation.name()));
            for (Timeline timeline : animation.timelines()) {
                if (timeline instanceof Timeline.Deform deform) {
                    deformValues += deform.keys().stream()
                            .mapToLong(key -> key.values().size())
                            .sum();
                }
            }
        }
        findings.measure(Budget.DEFORM_VALUES, (double) deformValues);
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                if (entry.attachment() instanceof Attachment.Shaped shaped) {
                    int most =
                            shaped.vertices().influenceCounts().stream().max().orElse(1);
                    findings.measure(Budget.BONE_INFLUENCES, most, () -> SkeletonRules.describe(skin, entry));
                }
            }
        }
    }

    /** Counts the constraints that run in some skins, which {@code pose} wears. */
    static void measureConstraints(Rig rig, List<Skin> skins, Pose pose, Findings findings) {
        BitSet listed = new BitSet();
        skins.forEach(skin -> skin.constraints().stream().forEach(listed::set));
        Map<Budget, Integer> counts = new EnumMap<>(Budget.class);
        for (int index = 0; index < rig.constraints().size(); index++) {
            Constraint constraint = rig.constraints().get(index);
            int target = targetBone(rig, constraint);
            if ((!constraint.skinRequired() || listed.get(index)) && (target < 0 || pose.isActive(target))) {
                counts.merge(Budget.CONSTRAINTS, 1, Integer::sum);
                kindOf(constraint).ifPresent(kind -> counts.merge(kind, 1, Integer::sum));
            }
        }
        for (Budget budget : EnumSet.range(Budget.CONSTRAINTS, Budget.PHYSICS_CONSTRAINTS)) {
            findings.measure(budget, counts.getOrDefault(budget, 0), () -> SurveyedPose.describe(skins));
        }
    }

    /** The bone without which a constraint does not run; -1 if it needs none. */
    private static int targetBone(Rig rig, Constraint constraint) {
        if (constraint instanceof Constraint.Ik ik) {
            return ik.target();
        }
        if (constraint instanceof Constraint.Transform transform) {
            return transform.source();
        }
        if (constraint instanceof Constraint.Mapping mapping) {
            return mapping.source();
        }
        if (constraint instanceof Constraint.FollowPath path) {
            return rig.slots().get(path.slot()).bone();
        }
        return constraint instanceof Constraint.Physics physics ? physics.bone() : -1;
    }

    private static Optional<Budget> kindOf(Constraint constraint) {
        return switch (ConstraintKind.of(constraint)) {
            case IK -> Optional.of(Budget.IK_CONSTRAINTS);
            case TRANSFORM -> Optional.of(Budget.TRANSFORM_CONSTRAINTS);
            case PATH -> Optional.of(Budget.PATH_CONSTRAINTS);
            case PHYSICS -> Optional.of(Budget.PHYSICS_CONSTRAINTS);
            case SLIDER -> Optional.empty();
        };
    }
}
