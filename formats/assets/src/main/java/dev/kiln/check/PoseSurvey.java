package dev.kiln.check;

import dev.kiln.atlas.Atlas;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.pose.Tessellator;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plays every animation in every skin, to find peak costs and what goes wrong only in motion. The fullest skins are
 * sampled densely. The others are sampled wherever a key changes what is drawn, which is enough for all the counts.
 */
final class PoseSurvey {
    private static final int DENSE_SKINS = 3;

    /** Overdraw costs a rasterised frame, and changes slowly. */
    private static final int SAMPLES_PER_OVERDRAW = 6;

    private final Rig rig;
    private final CompiledRig still;
    private final Places places;
    private final Findings findings;
    private final FrameCosts costs;
    private final @Nullable Tessellator tessellator;
    private final float[] positions;
    private final Set<String> notFiniteIn = new HashSet<>();

    /** The atlas may be empty; overdraw is then not measured. */
    PoseSurvey(Rig rig, Places places, Atlas atlas, Findings findings) {
        this.rig = rig;
        this.still = CompiledRig.of(RigVariants.withoutPhysics(rig));
        this.places = places;
        this.findings = findings;
        this.costs = new FrameCosts(rig, atlas.regionsByName(), findings);
        this.tessellator = atlas.pages().isEmpty() ? null : new Tessellator(still, atlas);
        this.positions = new float[2 * still.mostVertices()];
    }

    void run() {
        List<List<Skin>> outfits = outfits();
        List<Animation> animations = still.rig().animations();
        List<double[]> dense = animations.stream().map(SurveyTimes::dense).toList();
        List<double[]> changes = animations.stream().map(SurveyTimes::changes).toList();
        InvisibleAttachments invisible = new InvisibleAttachments(rig);
        for (int rank = 0; rank < outfits.size(); rank++) {
            List<Skin> skins = outfits.get(rank);
            Sampler sampler = new Sampler(still, skins);
            Pose setup = sampler.at(null, 0);
            RigCosts.measureConstraints(rig, skins, setup, findings);
            ClippingRules.check(setup, skins, places, findings);
            look(setup, new SurveyedPose(skins, null, 0), Location.of(places.file()), true, true);
            for (int index = 0; index < animations.size(); index++) {
                Location where = places.of(rig.animations().get(index));
                Animation animation = animations.get(index);
                boolean closely = rank < DENSE_SKINS;
                double[] times = (closely ? dense : changes).get(index);
                for (int sample = 0; sample < times.length; sample++) {
                    Pose pose = sampler.at(animation, times[sample]);
                    SurveyedPose surveyed = new SurveyedPose(skins, animation, times[sample]);
                    look(pose, surveyed, where, closely, closely && sample % SAMPLES_PER_OVERDRAW == 0);
                    if (rank == 0) {
                        invisible.watch(index, pose);
                    }
                }
                if (rank == 0 && findings.expected.loops(animation)) {
                    new LoopSeam(still, sampler, animation).check(where, findings);
                }
            }
        }
        invisible.report(places, findings);
        if (rig.hasPhysics()) {
            checkPhysics(outfits.get(0), dense);
        }
    }

    /** Each skin by itself, the fullest first. The default skin is under them all, so alone it comes last. */
    private List<List<Skin>> outfits() {
        List<List<Skin>> outfits = rig.skins().stream()
                .sorted(Comparator.comparingInt(skin ->
                        skin.name().equals(Skin.DEFAULT) ? 1 : -skin.entries().size()))
                .map(List::of)
                .toList();
        return outfits.isEmpty() ? List.of(List.of()) : outfits;
    }

    private void look(Pose pose, SurveyedPose surveyed, Location where, boolean atVertices, boolean atOverdraw) {
        costs.measure(pose, surveyed);
        if (checkFinite(pose, surveyed, where, atVertices) && atOverdraw && tessellator != null) {
            findings.measure(Budget.OVERDRAW, Overdraw.of(tessellator.draw(pose)), surveyed::describe);
        }
    }

    private void checkPhysics(List<Skin> skins, List<double[]> times) {
        Sampler sampler = new Sampler(CompiledRig.of(rig), skins);
        for (int index = 0; index < times.size(); index++) {
            Animation animation = rig.animations().get(index);
            for (double seconds : times.get(index)) {
                SurveyedPose surveyed = new SurveyedPose(skins, animation, seconds);
                checkFinite(sampler.at(animation, seconds), surveyed, places.of(animation), false);
            }
        }
    }

    /** Reports once for each animation, and not at all once the setup pose itself is at fault. */
    private boolean checkFinite(Pose pose, SurveyedPose surveyed, Location where, boolean atVertices) {
        String culprit = firstNotFinite(pose, atVertices);
        Animation animation = surveyed.animation();
        if (culprit != null
                && !notFiniteIn.contains("")
                && notFiniteIn.add(animation == null ? "" : Words.quoted(animation.name()))) {
            findings.add(
                    Rule.VALUE_NOT_FINITE,
                    where,
                    culprit + " has no finite position (" + surveyed.describe() + ")",
                    "Look for a huge value or a zero scale on it, its parents or their constraints.");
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
