package dev.kiln.spine.bake;

import dev.kiln.compare.PoseComparison;
import dev.kiln.geometry.Affine;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Bakes one animation, or the setup pose. A bone that is wrong although its parent and its targets are right gets keys,
 * and its constraints are turned off. That may put other bones right or wrong, so it repeats until none is left.
 */
final class AnimationBaker {
    /** The share of the tolerance past which a bone is wrong. The rest is for dropping keys afterwards. */
    private static final double WRONG = 0.4;

    /** The share past which a baked bone is beyond the help of keys. */
    private static final double STUCK = 0.7;

    /** The share by which samples may miss. Their errors add up down a chain. */
    private static final double PRECISION = 0.02;

    /** Keys multiply the setup scale, so a baked one is never quite 0. */
    private static final float LEAST_SCALE = 1e-5f;

    /** Roughly what one key, or one bone's world at one time, takes in memory. */
    private static final int BYTES_A_SAMPLE = 128;

    private final BoneBaker baker;
    private final Rig rig;
    private final @Nullable Animation wanted;
    private final @Nullable Animation given;
    private final double[] reach;
    private final SampleGrid grid;
    private final BitSet baked = new BitSet();
    private final BitSet off = new BitSet();
    private final List<Bone> bones;
    private final List<Timeline> timelines = new ArrayList<>();
    private final Map<Integer, Function<Float, Affine[]>> worldsBySkin = new HashMap<>();

    /** For each bone, how far off it is at worst, and in which skin. */
    private final double[] errors;

    private final int[] worstSkins;
    private CompiledRig compiled;

    /** {@code index} is that of the animation, or -1. */
    AnimationBaker(BoneBaker baker, CompiledRig result, int index) {
        this.baker = baker;
        compiled = result;
        rig = result.rig();
        wanted = index < 0 ? null : baker.source.rig().animations().get(index);
        given = index < 0 ? null : rig.animations().get(index);
        reach = baker.reach.in(wanted);
        grid = SampleGrid.of(wanted, baker.source.rig().hasPhysics());
        bones = new ArrayList<>(rig.bones());
        timelines.addAll(given == null ? List.of() : given.timelines());
        errors = new double[bones.size()];
        worstSkins = new int[bones.size()];
    }

    /** {@code first} are bones to bake whether or not they are wrong. */
    void run(BitSet first) {
        double[] times = new PoseComparison(baker.source, compiled).times(take(0));
        measure(times);
        for (BitSet next = first.isEmpty() ? culprits() : first; !next.isEmpty(); next = culprits()) {
            long keys = (long) grid.times.length * (baked.cardinality() + next.cardinality());
            baker.log.checkSize(keys, BYTES_A_SAMPLE * (keys + (long) grid.times.length * errors.length));
            next.stream().forEach(this::bake);
            if (given == null) {
                List<Constraint> constraints = new ArrayList<>(rig.constraints());
                off.stream().forEach(i -> constraints.set(i, ConstraintEdits.off(constraints.get(i))));
                compiled = CompiledRig.of(rig.withBones(bones).withConstraints(constraints));
            }
            measure(times);
        }
        worldsBySkin.clear();
    }

    CompiledRig compiled() {
        return compiled;
    }

    Animation animation() {
        Animation own = Objects.requireNonNull(given);
        float end = Math.max(
                own.duration(), Animation.endingAtLastKey("", timelines).duration());
        return new Animation(own.name(), end, own.frameRate(), timelines);
    }

    int bakedCount() {
        return baked.cardinality();
    }

    double error() {
        return Arrays.stream(errors).max().orElse(0);
    }

    /** The baked bones that are still far off, below a parent that is not. */
    BitSet stuck() {
        BitSet stuck = new BitSet();
        baked.stream()
                .forEach(bone -> stuck.set(
                        bone,
                        errors[bone] > STUCK * baker.tolerance
                                && !isWrong(bones.get(bone).parent())));
        return stuck;
    }

    void report() {
        baker.log.addBones(baked, error());
        off.stream().forEach(index -> baker.log.addConstraint(rig.constraints().get(index)));
    }

    private PoseComparison.Take take(int skin) {
        return new PoseComparison.Take(baker.skins.get(skin), wanted == null ? null : wanted.name());
    }

    private void measure(double[] times) {
        Arrays.fill(errors, -1);
        Animation current = given == null ? null : animation();
        for (int skin = 0; skin < baker.skins.size(); skin++) {
            Sampler first = take(skin).sampler(baker.source);
            Sampler second = take(skin).sampler(compiled);
            for (double seconds : times) {
                Pose expected = first.at(wanted, seconds);
                Pose actual = second.at(current, seconds);
                for (int bone = 0; bone < errors.length; bone++) {
                    double error = expected.isActive(bone) ? error(expected, actual, bone) : -1;
                    if (error > errors[bone]) {
                        errors[bone] = error;
                        worstSkins[bone] = skin;
                    }
                }
            }
        }
    }

    private double error(Pose expected, Pose actual, int bone) {
        double axes = Math.max(
                Affine.length(expected.a(bone) - actual.a(bone), expected.c(bone) - actual.c(bone)),
                Affine.length(expected.b(bone) - actual.b(bone), expected.d(bone) - actual.d(bone)));
        double error = axes * reach[bone]
                + Affine.length(expected.x(bone) - actual.x(bone), expected.y(bone) - actual.y(bone));
        return Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
    }

    private boolean isWrong(int bone) {
        return bone >= 0 && errors[bone] > WRONG * baker.tolerance;
    }

    /** The wrong bones that no other wrong bone explains. Where they all follow each other, the first constrained. */
    private BitSet culprits() {
        BitSet suspects = new BitSet();
        BitSet belowSuspect = new BitSet();
        for (int bone = 0; bone < errors.length; bone++) {
            int parent = bones.get(bone).parent();
            boolean explained = parent >= 0
                    && (suspects.get(parent) || belowSuspect.get(parent) || errors[parent] > STUCK * baker.tolerance);
            belowSuspect.set(bone, explained);
            suspects.set(bone, !explained && isWrong(bone) && !baked.get(bone));
        }
        BitSet culprits = (BitSet) suspects.clone();
        int first = -1;
        for (int i = 0; i < rig.constraints().size(); i++) {
            Constraint constraint = rig.constraints().get(i);
            int[] moved =
                    ConstraintEdits.moved(constraint).filter(suspects::get).toArray();
            if (moved.length > 0
                    && !off.get(i)
                    && ConstraintEdits.followed(rig, constraint).anyMatch(this::isWrong)) {
                Arrays.stream(moved).forEach(culprits::clear);
                first = first < 0 ? moved[0] : first;
            }
        }
        if (culprits.isEmpty() && first >= 0) {
            culprits.set(first);
        }
        return culprits;
    }

    private void bake(int index) {
        baked.set(index);
        for (int i = 0; i < rig.constraints().size(); i++) {
            if (!off.get(i) && ConstraintEdits.moved(rig.constraints().get(i)).anyMatch(bone -> bone == index)) {
                turnOff(i);
            }
        }
        Bone bone = bones.get(index);
        Function<Float, Affine[]> worlds = worldsBySkin.computeIfAbsent(worstSkins[index], this::worlds);
        BoneLocals locals = new BoneLocals(worlds, index, bone, reach[index], PRECISION * baker.tolerance);
        if (given == null) {
            Floats it = AdaptiveSampler.toFloats(locals.at(0, BoneLocals.of(bone.setup())));
            Bone.Local setup = new Bone.Local(
                    it.get(BoneLocals.X),
                    it.get(BoneLocals.Y),
                    it.get(BoneLocals.ROTATION),
                    usable(it.get(BoneLocals.SCALE_X)),
                    usable(it.get(BoneLocals.SCALE_Y)),
                    it.get(BoneLocals.SHEAR_X),
                    it.get(BoneLocals.SHEAR_Y));
            bones.set(
                    index,
                    new Bone(bone.name(), bone.parent(), bone.length(), setup, bone.inherit(), bone.skinRequired()));
            return;
        }
        List<Timeline> own =
                timelines.stream().filter(it -> BakedTimelines.moves(it, index)).toList();
        timelines.removeIf(it -> BakedTimelines.moves(it, index));
        timelines.addAll(BakedTimelines.of(index, bone, own, grid, locals, baker.log));
    }

    private static float usable(float scale) {
        return Math.copySign(Math.max(Math.abs(scale), LEAST_SCALE), scale);
    }

    private void turnOff(int index) {
        Constraint constraint = rig.constraints().get(index);
        boolean keyed = timelines.removeIf(it -> ConstraintEdits.constraintOf(it) == index);
        boolean onInSetup = given == null
                ? !ConstraintEdits.off(constraint).equals(constraint)
                : !ConstraintEdits.isOff(constraint);
        if (onInSetup && given != null) {
            timelines.add(ConstraintEdits.offKey(constraint, index));
        }
        off.set(index, keyed || onInSetup);
    }

    /** The source's bones in one skin. Poses are kept, as each baked bone asks for much the same times. */
    private Function<Float, Affine[]> worlds(int skin) {
        Sampler sampler = take(skin).sampler(baker.source);
        Map<Float, Affine[]> known = new HashMap<>();
        return time -> known.computeIfAbsent(time, seconds -> {
            Pose pose = sampler.at(wanted, seconds);
            return IntStream.range(0, errors.length)
                    .mapToObj(i -> new Affine(pose.a(i), pose.c(i), pose.b(i), pose.d(i), pose.x(i), pose.y(i)))
                    .toArray(Affine[]::new);
        });
    }
}
