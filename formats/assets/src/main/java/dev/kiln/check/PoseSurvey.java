package dev.kiln.check;

import dev.kiln.atlas.Atlas;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.work.Workers;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
    private final Atlas atlas;
    private final Findings findings;
    private final List<double[]> dense;
    private final List<double[]> changes;
    private final InvisibleAttachments invisible;

    /** What one skin showed. */
    private record Result(Findings findings, Map<String, Diagnostic> notFinite) {}

    /** The atlas may be empty; overdraw is then not measured. */
    PoseSurvey(Rig rig, Places places, Atlas atlas, Findings findings) {
        this.rig = rig;
        this.still = CompiledRig.of(RigVariants.withoutPhysics(rig));
        this.places = places;
        this.atlas = atlas;
        this.findings = findings;
        dense = still.rig().animations().stream().map(SurveyTimes::dense).toList();
        changes = still.rig().animations().stream().map(SurveyTimes::changes).toList();
        invisible = new InvisibleAttachments(rig);
    }

    void run(Workers workers) {
        List<List<Skin>> skinSets = skinSets();
        Result[] results = new Result[skinSets.size()];
        workers.run(results.length, rank -> results[rank] = survey(skinSets.get(rank), rank));
        Set<String> notFiniteIn = new HashSet<>();
        for (Result result : results) {
            findings.addAll(result.findings());
            reportOnce(result.notFinite(), notFiniteIn);
        }
        invisible.report(places, findings);
        if (rig.hasPhysics()) {
            reportOnce(notFiniteWithPhysics(skinSets.get(0)), notFiniteIn);
        }
    }

    private Result survey(List<Skin> skins, int rank) {
        PoseProbe probe = new PoseProbe(still, atlas);
        Result result = new Result(new Findings(findings.file, findings.expected), new LinkedHashMap<>());
        Findings own = result.findings();
        Sampler sampler = new Sampler(still, skins);
        Pose setup = sampler.at(null, 0);
        RigCosts.measureConstraints(rig, skins, setup, own);
        ClippingRules.check(setup, skins, places, own);
        SurveyedPose atRest = new SurveyedPose(skins, null, 0);
        probe.measure(setup, atRest, own);
        if (probe.isFinite(setup, atRest, Location.of(places.file()), true, result.notFinite())) {
            probe.measureOverdraw(setup, atRest, own);
        }
        boolean closely = rank < DENSE_SKINS;
        for (int index = 0; index < dense.size(); index++) {
            Location where = places.of(rig.animations().get(index));
            Animation animation = still.rig().animations().get(index);
            double[] times = (closely ? dense : changes).get(index);
            for (int sample = 0; sample < times.length; sample++) {
                Pose pose = sampler.at(animation, times[sample]);
                SurveyedPose surveyed = new SurveyedPose(skins, animation, times[sample]);
                probe.measure(pose, surveyed, own);
                if (probe.isFinite(pose, surveyed, where, closely, result.notFinite())
                        && closely
                        && sample % SAMPLES_PER_OVERDRAW == 0) {
                    probe.measureOverdraw(pose, surveyed, own);
                }
                if (rank == 0) {
                    invisible.watch(index, pose);
                }
            }
            if (rank == 0 && findings.expected.loops(animation)) {
                new LoopSeam(still, sampler, animation).check(where, own);
            }
        }
        return result;
    }

    /** Each skin by itself, the fullest first. The default skin is under them all, so alone it comes last. */
    private List<List<Skin>> skinSets() {
        List<List<Skin>> skinSets = rig.skins().stream()
                .sorted(Comparator.comparingInt(skin ->
                        skin.name().equals(Skin.DEFAULT) ? 1 : -skin.entries().size()))
                .map(List::of)
                .toList();
        return skinSets.isEmpty() ? List.of(List.of()) : skinSets;
    }

    private Map<String, Diagnostic> notFiniteWithPhysics(List<Skin> skins) {
        PoseProbe probe = new PoseProbe(still, atlas);
        Map<String, Diagnostic> notFinite = new LinkedHashMap<>();
        Sampler sampler = new Sampler(CompiledRig.of(rig), skins);
        for (int index = 0; index < dense.size(); index++) {
            Animation animation = rig.animations().get(index);
            for (double seconds : dense.get(index)) {
                SurveyedPose surveyed = new SurveyedPose(skins, animation, seconds);
                probe.isFinite(sampler.at(animation, seconds), surveyed, places.of(animation), false, notFinite);
            }
        }
        return notFinite;
    }

    /** Once for each animation, and not at all once the setup pose itself is at fault. */
    private void reportOnce(Map<String, Diagnostic> notFinite, Set<String> reported) {
        notFinite.forEach((animation, fault) -> {
            if (!reported.contains(PoseProbe.SETUP) && reported.add(animation)) {
                findings.diagnostics.add(fault);
            }
        });
    }
}
