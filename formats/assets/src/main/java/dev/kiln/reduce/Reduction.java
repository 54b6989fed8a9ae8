package dev.kiln.reduce;

import dev.kiln.Internal;
import dev.kiln.compare.PoseComparison;
import dev.kiln.compare.PoseErrors;
import dev.kiln.diagnostic.Location;
import dev.kiln.pose.CompiledRig;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import dev.kiln.work.Workers;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A rig that is cheaper to store than its source, verified by playing the two side by side in every skin
 * and animation. Attachment, draw order and event keys are untouched.
 */
public final class Reduction {
    /** The shares of the tolerance that rounding the skins is tried with. The last leaves them exact. */
    private static final double[] SKIN_SHARES = {0.4, 0.1, 0};

    private final Rig rig;
    private final PoseErrors errors;

    /** Says a timeline more cheaply, within an allowance in its own units. */
    @Internal
    public interface Thinning {
        Timeline apply(Timeline exact, double allowance);
    }

    private Reduction(Rig rig, PoseErrors errors) {
        this.rig = rig;
        this.errors = errors;
    }

    public Rig rig() {
        return rig;
    }

    /** The furthest that any posed vertex was found from the source's, in units. */
    public double worstError() {
        return errors.worst(PoseErrors.Measure.VERTEX).error();
    }

    @Internal
    public PoseErrors errors() {
        return errors;
    }

    /**
     * Reduces a sound rig so that no posed vertex is more than {@code tolerance} units from the source's. The result
     * does not depend on the workers.
     */
    public static Reduction of(Rig rig, double tolerance, Workers workers) {
        long names = rig.animations().stream().map(Animation::name).distinct().count();
        // The comparison finds animations by name, so it cannot cover two of one name.
        if (tolerance > 0 && names == rig.animations().size()) {
            CompiledRig source = CompiledRig.of(rig);
            VertexSensitivity sensitivity = new VertexSensitivity(source);
            for (double share : SKIN_SHARES) {
                Rig rounded = share == 0 ? rig : SkinRounder.round(rig, sensitivity, share * tolerance);
                Optional<Reduction> reduction = attempt(
                        source,
                        CompiledRig.of(rounded),
                        sensitivity,
                        tolerance,
                        workers,
                        animation -> (timeline, allowance) ->
                                TimelineBudget.reduce(timeline, allowance, animation.frameRate()));
                if (reduction.isPresent()) {
                    return reduction.get();
                }
            }
        }
        return new Reduction(rig, new PoseErrors());
    }

    /** As {@link #of}, for a format that has a thinning of its own and gains nothing from rounded skins. */
    @Internal
    public static Rig ofKeys(Rig rig, double tolerance, Thinning thinning, Workers workers) {
        CompiledRig source = CompiledRig.of(rig);
        return attempt(source, source, new VertexSensitivity(source), tolerance, workers, animation -> thinning)
                .map(Reduction::rig)
                .orElse(rig);
    }

    private static Optional<Reduction> attempt(
            CompiledRig source,
            CompiledRig rounded,
            VertexSensitivity sensitivity,
            double tolerance,
            Workers workers,
            Function<Animation, Thinning> thinning) {
        Rig rig = source.rig();
        PoseErrors errors = new PoseErrors();
        PoseComparison comparison = new PoseComparison(source, rounded);
        comparison.takes().stream()
                .filter(take -> take.animation() == null)
                .forEach(take -> errors.addAll(comparison.compare(take)));
        AtomicBoolean failed = new AtomicBoolean(
                !errors.faults(tolerance, Location.of(Path.of(""))).isEmpty());
        Map<Integer, AnimationReducer.Verified> results = new ConcurrentSkipListMap<>();
        // The longest go first, so that no thread is left alone with one at the end.
        List<Integer> longestFirst = IntStream.range(0, rig.animations().size())
                .boxed()
                .sorted(Comparator.comparingDouble(
                        index -> -rig.animations().get(index).duration()))
                .toList();
        workers.run(longestFirst.size(), turn -> {
            int index = longestFirst.get(turn);
            // What a slider plays is part of every other animation, whose comparisons take it to be exact.
            boolean kept = rig.constraints().stream()
                    .anyMatch(it -> it instanceof Constraint.Slider slider && slider.animation() == index);
            if (!failed.get()) {
                new AnimationReducer(source, rounded, rig.animations().get(index), tolerance)
                        .reduce(
                                timeline ->
                                        kept ? 0 : TimelineBudget.firstAllowance(rig, timeline, sensitivity, tolerance),
                                thinning.apply(rig.animations().get(index)))
                        .ifPresentOrElse(verified -> results.put(index, verified), () -> failed.set(true));
            }
        });
        if (failed.get()) {
            return Optional.empty();
        }
        results.values().forEach(verified -> errors.addAll(verified.errors()));
        List<Animation> animations = results.values().stream()
                .map(AnimationReducer.Verified::animation)
                .toList();
        return Optional.of(new Reduction(rounded.rig().withAnimations(animations), errors));
    }
}
