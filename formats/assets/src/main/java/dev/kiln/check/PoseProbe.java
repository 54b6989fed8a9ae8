package dev.kiln.check;

import dev.kiln.atlas.Atlas;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Tessellator;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Rig;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Measures single poses for a {@link PoseSurvey}. Not for sharing between threads. */
final class PoseProbe {
    /** In place of an animation's quoted name. */
    static final String SETUP = "";

    private final Rig rig;
    private final FrameCosts costs;
    private final @Nullable Tessellator tessellator;
    private final float[] positions;

    PoseProbe(CompiledRig compiled, Atlas atlas) {
        rig = compiled.rig();
        costs = new FrameCosts(rig, atlas.regionsByName());
        tessellator = atlas.pages().isEmpty() ? null : new Tessellator(compiled, atlas);
        positions = new float[2 * compiled.mostVertices()];
    }

    void measure(Pose pose, SurveyedPose surveyed, Findings findings) {
        costs.measure(pose, surveyed, findings);
    }

    void measureOverdraw(Pose pose, SurveyedPose surveyed, Findings findings) {
        if (tessellator != null) {
            findings.measure(Budget.OVERDRAW, Overdraw.of(tessellator.draw(pose)), surveyed::describe);
        }
    }

    /** If it is not, {@code faults} has the first such fault of its animation. */
    boolean isFinite(
            Pose pose, SurveyedPose surveyed, Location where, boolean atVertices, Map<String, Diagnostic> faults) {
        String culprit = firstNotFinite(pose, atVertices);
        if (culprit != null) {
            Animation animation = surveyed.animation();
            faults.computeIfAbsent(
                    animation == null ? SETUP : Words.quoted(animation.name()),
                    unused -> new Diagnostic(
                            Rule.VALUE_NOT_FINITE,
                            where,
                            culprit + " has no finite position (" + surveyed.describe() + ")",
                            "Look for a huge value or a zero scale on it, its parents or their constraints."));
        }
        return culprit == null;
    }

    private @Nullable String firstNotFinite(Pose pose, boolean atVertices) {
        for (int bone = 0; bone < rig.bones().size(); bone++) {
            double size = Math.abs(pose.a(bone)) + Math.abs(pose.b(bone)) + Math.abs(pose.x(bone));
            size += Math.abs(pose.c(bone)) + Math.abs(pose.d(bone)) + Math.abs(pose.y(bone));
            // Runtimes work in 32 bits.
            if (!Float.isFinite((float) size)) {
                return "bone " + Words.quoted(rig.bones().get(bone).name());
            }
        }
        for (int slot = 0; atVertices && slot < rig.slots().size(); slot++) {
            int count = pose.attachment(slot) instanceof Attachment.Textured ? pose.worldVertices(slot, positions) : 0;
            for (int i = 0; i < 2 * count; i++) {
                if (!Float.isFinite(positions[i])) {
                    return "a vertex of slot "
                            + Words.quoted(rig.slots().get(slot).name());
                }
            }
        }
        return null;
    }
}
