package dev.kiln.reduce;

import dev.kiln.compare.PoseComparison;
import dev.kiln.compare.PoseComparison.Take;
import dev.kiln.compare.PoseErrors;
import dev.kiln.compare.PoseErrors.Measure;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timed;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reduces one animation. It starts coarse, plays the result against the source, and at each moment that is too far off
 * makes finer those timelines that cause most of the error there.
 */
final class AnimationReducer {
    /** The share of the tolerance that a sampled pose may use. The rest is for the moments between samples. */
    private static final double MARGIN = 0.9;

    /** The poses that may be spent on measuring single timelines. After that all are made finer together. */
    private static final double SEARCH_POSES = 400_000;

    /** Compiling this many keys takes about as long as one pose. */
    private static final double KEYS_A_POSE = 50;

    private static final double PHYSICS_POSES_A_SECOND = 60;

    private final CompiledRig source;
    private final CompiledRig rounded;
    private final Animation exact;
    private final double tolerance;
    private final PoseDistance distance;
    private final List<TimelineBudget> budgets = new ArrayList<>();
    private double posesSpent;
    private int refinements;

    /** An animation with the errors that it was measured to have. */
    record Verified(Animation animation, PoseErrors errors) {}

    /** {@code rounded} is the source with its skins reduced. */
    AnimationReducer(CompiledRig source, CompiledRig rounded, Animation exact, double tolerance) {
        this.source = source;
        this.rounded = rounded;
        this.exact = exact;
        this.tolerance = tolerance;
        this.distance = new PoseDistance(source, tolerance);
    }

    /** Empty if the rounded skins pass the tolerance even with every key exact. */
    Optional<Verified> reduce(ToDoubleFunction<Timeline> firstAllowance, Reduction.Thinning thinning) {
        // Timelines with equal keys start alike, so that they are still stored once.
        Map<List<? extends Timed>, Double> least = new HashMap<>();
        exact.timelines().forEach(it -> least.merge(it.keys(), firstAllowance.applyAsDouble(it), Math::min));
        exact.timelines()
                .forEach(it -> budgets.add(new TimelineBudget(it, thinning, least.getOrDefault(it.keys(), 0.0))));
        if (source.equals(rounded) && budgets.stream().allMatch(TimelineBudget::isExact)) {
            return Optional.of(new Verified(exact, new PoseErrors()));
        }
        List<List<Take>> groups = skinsByMotion();
        while (refineAtPeaks(groups)) {
            Animation animation = current();
            PoseComparison comparison = new PoseComparison(source, CompiledRig.of(rigWith(animation)));
            PoseErrors all = new PoseErrors();
            Take failed = verify(comparison, all);
            if (failed == null) {
                return Optional.of(new Verified(animation, all));
            }
            if (!refineAt(failed, comparison.times(failed)) || current().equals(animation) && !refineAll()) {
                break;
            }
        }
        return Optional.empty();
    }

    /** The skins, fullest first, in groups that move the bones alike: they have the same constraints and paths. */
    private List<List<Take>> skinsByMotion() {
        Map<List<Object>, List<Take>> groups = new LinkedHashMap<>();
        List<Skin> skins = new ArrayList<>(source.rig().skins());
        skins.sort(Comparator.comparingInt(skin -> -skin.entries().size()));
        for (Skin skin : skins) {
            List<Skin.Entry> paths = skin.entries().stream()
                    .filter(entry -> entry.attachment() instanceof Attachment.Spline)
                    .toList();
            groups.computeIfAbsent(List.of(skin.constraints(), paths), unused -> new ArrayList<>())
                    .add(new Take(List.of(skin.name()), exact.name()));
        }
        return groups.isEmpty() ? List.of(List.of(new Take(List.of(), exact.name()))) : List.copyOf(groups.values());
    }

    /** Finds the error peaks in each group's first skin and refines at them in all its skins, until none is left. */
    private boolean refineAtPeaks(List<List<Take>> groups) {
        // A group that was searched since the last refinement would only give the same peaks again.
        for (int turn = 0, settled = 0; settled < groups.size(); turn++) {
            List<Take> group = groups.get(turn % groups.size());
            Sampler wanted = group.get(0).sampler(source);
            Sampler got = group.get(0).sampler(rounded);
            Animation animation = current();
            double[] peaks = ErrorPeaks.find(
                    exact,
                    MARGIN / 2,
                    seconds -> distance.signals(wanted.at(exact, seconds), got.at(animation, seconds)));
            int before = refinements;
            if (peaks.length > 0 && !group.stream().allMatch(take -> refineAt(take, peaks))) {
                return false;
            }
            settled = refinements > before ? 0 : settled + 1;
        }
        return true;
    }

    /** Compares every skin into {@code all}; stops at the first that is past the margin, and returns it. */
    private @Nullable Take verify(PoseComparison comparison, PoseErrors all) {
        List<Take> takes = comparison.takes().stream()
                .filter(it -> exact.name().equals(it.animation()))
                .toList();
        for (List<Take> group : SkinGroups.of(source.rig(), takes)) {
            if (group.size() > 1 && addsNothing(group, comparison, all)) {
                continue;
            }
            for (Take take : group) {
                PoseErrors errors = comparison.compare(take);
                if (!isWithinMargin(errors)) {
                    return take;
                }
                all.addAll(errors);
            }
        }
        return null;
    }

    /** Whether some skins, worn together, are good and hold no new worst vertex, for which one must be named. */
    private boolean addsNothing(List<Take> group, PoseComparison comparison, PoseErrors all) {
        List<String> skins =
                group.stream().flatMap(take -> take.skins().stream()).toList();
        PoseErrors errors = comparison.compare(new Take(skins, exact.name()));
        return isWithinMargin(errors)
                && errors.worst(Measure.VERTEX).error()
                        <= all.worst(Measure.VERTEX).error();
    }

    private boolean isWithinMargin(PoseErrors errors) {
        return errors.mismatches().isEmpty()
                && Arrays.stream(Measure.values())
                        .allMatch(it -> errors.worst(it).error() <= (1 + MARGIN) / 2 * it.limit(tolerance));
    }

    /** Refines at each of these times until a take is within the margin there. False if nothing is left to refine. */
    private boolean refineAt(Take take, double[] times) {
        Sampler wanted = take.sampler(source);
        Sampler got = take.sampler(rounded);
        Animation animation = current();
        for (double seconds : times) {
            Pose expected = wanted.at(exact, seconds);
            double[] errors = null;
            while (distance.between(expected, got.at(animation, seconds)) > MARGIN) {
                errors = errors == null && canAffordSearch(seconds) ? errorsByTimeline(take, seconds) : errors;
                if (!(errors != null && refineWorst(errors)) && !refineAll()) {
                    return false;
                }
                refinements++;
                animation = current();
            }
        }
        return true;
    }

    private boolean canAffordSearch(double seconds) {
        int keys = exact.timelines().stream()
                .mapToInt(timeline -> timeline.keys().size())
                .sum();
        double replayed = source.rig().hasPhysics() ? seconds * PHYSICS_POSES_A_SECOND : 0;
        posesSpent += budgets.size() * (1 + replayed + keys / KEYS_A_POSE);
        return posesSpent <= SEARCH_POSES;
    }

    /** For each timeline, the error at one moment if it alone is reduced. */
    private double[] errorsByTimeline(Take take, double seconds) {
        Pose expected = take.sampler(source).at(exact, seconds);
        Sampler sampler = take.sampler(source);
        double[] errors = new double[budgets.size()];
        List<Timeline> timelines = new ArrayList<>(exact.timelines());
        for (int i = 0; i < errors.length; i++) {
            if (!budgets.get(i).isExact()) {
                timelines.set(i, budgets.get(i).reduced());
                errors[i] = distance.between(expected, sampler.at(exact.withTimelines(timelines), seconds));
                timelines.set(i, budgets.get(i).exact());
            }
        }
        return errors;
    }

    private boolean refineWorst(double[] errors) {
        int worst = -1;
        for (int i = 0; i < errors.length; i++) {
            if (errors[i] > (worst < 0 ? 0 : errors[worst]) && !budgets.get(i).isExact()) {
                worst = i;
            }
        }
        if (worst >= 0) {
            budgets.get(worst).refine();
            errors[worst] /= 2;
        }
        return worst >= 0;
    }

    private boolean refineAll() {
        List<TimelineBudget> inexact =
                budgets.stream().filter(budget -> !budget.isExact()).toList();
        inexact.forEach(TimelineBudget::refine);
        return !inexact.isEmpty();
    }

    private Animation current() {
        return exact.withTimelines(budgets.stream().map(TimelineBudget::reduced).toList());
    }

    private Rig rigWith(Animation animation) {
        List<Animation> animations = new ArrayList<>(rounded.rig().animations());
        animations.replaceAll(other -> other.name().equals(exact.name()) ? animation : other);
        return rounded.rig().withAnimations(animations);
    }
}
