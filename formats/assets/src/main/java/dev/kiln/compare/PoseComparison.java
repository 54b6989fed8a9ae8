package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.FrameTimes;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.work.Workers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Plays two rigs side by side, densely, in every skin and animation. Rigs of one source format are compared in full.
 * Where one was baked from the other, only the visible vertices and their order are, on the baked frames.
 */
@Internal
public final class PoseComparison {
    /** In units: about what two correct runtimes differ by. */
    public static final double DEFAULT_TOLERANCE = 0.05;
    /** In units: what baking may cost unless more is allowed. */
    public static final double BAKED_TOLERANCE = 0.5;

    /**
     * One animation with one set of skins. Takes can be compared on several threads.
     *
     * @param skins worn together; none for the default skin alone
     * @param animation null for the setup pose
     */
    public record Take(List<String> skins, @Nullable String animation) {
        public PoseLocation at(double seconds) {
            return new PoseLocation(skins.isEmpty() ? null : String.join(", ", skins), animation, seconds, "");
        }

        public Sampler sampler(CompiledRig compiled) {
            return new Sampler(
                    compiled,
                    skins.stream()
                            .flatMap(name -> compiled.rig().skin(name).stream())
                            .toList());
        }

        /** Null for the setup pose, which is all that a rig with no animation has. */
        public @Nullable Animation animationIn(Rig rig) {
            return animation == null || rig.animations().isEmpty()
                    ? null
                    : rig.animation(animation).orElseThrow();
        }
    }

    private final CompiledRig expected;
    private final CompiledRig actual;
    private final float bakedRate;
    private final boolean baked;

    public PoseComparison(CompiledRig expected, CompiledRig actual) {
        this(expected, actual, false);
    }

    /**
     * Allows for a rig that was baked twice.
     *
     * @param bakedFormat whether either is in a format whose writer bakes. Writing such a rig again gives it other
     *     bones in the same format
     */
    public PoseComparison(CompiledRig expected, CompiledRig actual, boolean bakedFormat) {
        this.expected = expected;
        this.actual = actual;
        Origin first = expected.rig().origin();
        Origin second = actual.rig().origin();
        bakedRate = second.bakedRate() > 0 ? second.bakedRate() : first.bakedRate();
        baked = !first.format().equals(second.format())
                || (bakedFormat || bakedRate > 0) && !boneNames(expected).equals(boneNames(actual));
    }

    /** The whole comparison, on this thread. */
    public static PoseErrors of(Rig expected, Rig actual) {
        return of(expected, actual, Workers.SERIAL);
    }

    /** As {@link #of(Rig, Rig)}, on several threads. */
    public static PoseErrors of(Rig expected, Rig actual, Workers workers) {
        return of(expected, actual, false, workers);
    }

    /** As {@link #of(Rig, Rig)}, for what a baker has written. */
    public static PoseErrors ofBake(Rig source, Rig result) {
        return of(source, result, true, Workers.SERIAL);
    }

    private static PoseErrors of(Rig expected, Rig actual, boolean bakedFormat, Workers workers) {
        PoseComparison comparison = new PoseComparison(CompiledRig.of(expected), CompiledRig.of(actual), bakedFormat);
        PoseErrors errors = comparison.compareContents();
        List<Take> takes = comparison.takes();
        Map<Integer, PoseErrors> byTake = new ConcurrentSkipListMap<>();
        workers.run(takes.size(), index -> byTake.put(index, comparison.compare(takes.get(index))));
        byTake.values().forEach(errors::addAll);
        return errors;
    }

    CompiledRig expected() {
        return expected;
    }

    CompiledRig actual() {
        return actual;
    }

    /** Whether one rig was baked from the other, so that only visible vertices are compared. */
    public boolean isBaked() {
        return baked;
    }

    /** Compares the lists of skins and animations, and each animation's duration and events. */
    public PoseErrors compareContents() {
        PoseErrors errors = new PoseErrors();
        if (stills().isEmpty()) {
            compareNames("animation", animationNames(expected), animationNames(actual), errors);
        }
        if (!baked) {
            compareNames("skin", skinNames(expected), skinNames(actual), errors);
        }
        for (Animation wanted : expected.rig().animations()) {
            actual.rig().animation(wanted.name()).ifPresent(got -> compareSchedules(wanted, got, errors));
        }
        return errors;
    }

    /** The one-frame animation, if any, that stands for a source with none: some engines draw only what plays. */
    private List<String> stills() {
        List<Animation> all = new ArrayList<>(expected.rig().animations());
        all.addAll(actual.rig().animations());
        boolean still = baked
                && all.size() == 1
                && all.get(0).duration() * all.get(0).frameRate() < 1.5
                && all.get(0).isFrameBased();
        return still ? List.of(all.get(0).name()) : List.of();
    }

    private void compareSchedules(Animation wanted, Animation got, PoseErrors errors) {
        float rate = frameRate(wanted, got);
        double slack = ScheduleMatcher.TIME_SLACK + (baked && rate > 0 ? 1 / rate : 0);
        ScheduleMatcher matcher = new ScheduleMatcher(wanted.name(), slack, errors);
        matcher.compareDurations(wanted.duration(), got.duration());
        if (!baked) {
            matcher.compareEvents(wanted.events(), got.events(), ScheduleMatcher::sameValuesAndSound);
        } else if (bakedRate == 0) {
            matcher.compareEvents(wanted.events(), got.events(), ScheduleMatcher::sameValues);
        }
    }

    /** The setup pose and every animation that both have, in every skin that both have. */
    public List<Take> takes() {
        List<String> skins = common(skinNames(expected), skinNames(actual));
        List<List<String>> skinSets = new ArrayList<>();
        if (baked && bakedRate > 0) {
            // Such a rig holds one set of skins, and names the skins that it was made of.
            skinSets.add(skins);
        } else {
            skinSets.add(List.of());
            skins.forEach(skin -> skinSets.add(List.of(skin)));
            if (expected.rig()
                    .skin(Skin.DEFAULT)
                    .filter(PoseComparison::turnsPartsOn)
                    .isPresent()) {
                skinSets.add(List.of(Skin.DEFAULT));
            }
        }
        List<String> animations =
                !stills().isEmpty() ? stills() : common(animationNames(expected), animationNames(actual));
        List<Take> takes = new ArrayList<>();
        for (List<String> worn : skinSets) {
            if (!baked || animations.isEmpty()) {
                takes.add(new Take(worn, null));
            }
            animations.forEach(animation -> takes.add(new Take(worn, animation)));
        }
        return takes;
    }

    private static boolean turnsPartsOn(Skin skin) {
        return !skin.bones().isEmpty() || !skin.constraints().isEmpty();
    }

    /** The moments at which a take is compared, in order. */
    public double[] times(Take take) {
        Animation wanted = take.animationIn(expected.rig());
        Animation got = take.animationIn(actual.rig());
        if (wanted == null || got == null) {
            return new double[] {0};
        }
        float rate = frameRate(wanted, got);
        if (rate == 0) {
            return physicsMayBeBaked() ? SampleTimes.physicsFrames(wanted) : SampleTimes.dense(wanted, got);
        }
        double[] frames = SampleTimes.frames(rate, Math.min(wanted.duration(), got.duration()));
        boolean oneIsContinuous = wanted.isFrameBased() != got.isFrameBased();
        return baked && bakedRate == 0 && oneIsContinuous
                ? FrameTimes.of(wanted.isFrameBased() ? got : wanted, rate, frames.length)
                : frames;
    }

    public PoseErrors compare(Take take) {
        PoseErrors errors = new PoseErrors();
        PoseMatcher matcher =
                new PoseMatcher(baked ? PoseMatcher.Scope.VISIBLE_VERTICES : PoseMatcher.Scope.EVERYTHING, errors);
        Sampler first = take.sampler(expected);
        Sampler second = take.sampler(actual);
        Animation wanted = take.animationIn(expected.rig());
        Animation got = take.animationIn(actual.rig());
        PoseRecord firstPose = new PoseRecord();
        PoseRecord secondPose = new PoseRecord();
        for (double seconds : times(take)) {
            firstPose.fill(first.at(wanted, seconds));
            secondPose.fill(second.at(got, seconds));
            matcher.compare(firstPose, secondPose, take.at(seconds));
        }
        return errors;
    }

    /** What {@link #compare} gives for each take if the two rigs are equal, found without playing them. */
    public PoseErrors[] ofEqualRigs(List<Take> takes) {
        Map<@Nullable String, double[]> timesByAnimation = new HashMap<>();
        PoseErrors[] all = new PoseErrors[takes.size()];
        for (int index = 0; index < all.length; index++) {
            Take take = takes.get(index);
            all[index] = new PoseErrors();
            String skins = take.at(0).skin();
            for (double seconds : timesByAnimation.computeIfAbsent(take.animation, unused -> times(take))) {
                all[index].addPose(new PoseErrors.Reading(0, new PoseLocation(skins, take.animation, seconds, "")));
            }
        }
        return all;
    }

    /** Whether a version that steps physics is played against another, which may have keys in its place. */
    private boolean physicsMayBeBaked() {
        return !baked
                && (expected.rig().hasPhysics() || actual.rig().hasPhysics())
                && !expected.rig().behaviours().equals(actual.rig().behaviours());
    }

    /** 0 if time is continuous on both sides. */
    private float frameRate(Animation wanted, Animation got) {
        if (baked && bakedRate > 0) {
            return bakedRate;
        }
        return got.isFrameBased() ? got.frameRate() : wanted.frameRate();
    }

    private static List<String> animationNames(CompiledRig compiled) {
        return compiled.rig().animations().stream().map(Animation::name).toList();
    }

    private static List<String> boneNames(CompiledRig compiled) {
        return compiled.rig().bones().stream().map(Bone::name).toList();
    }

    private static List<String> skinNames(CompiledRig compiled) {
        return compiled.rig().skins().stream()
                .map(Skin::name)
                .filter(name -> !name.equals(Skin.DEFAULT))
                .toList();
    }

    private static List<String> common(List<String> first, List<String> second) {
        return first.stream().filter(new HashSet<>(second)::contains).toList();
    }

    static void compareNames(String kind, Collection<String> wanted, Collection<String> got, PoseErrors errors) {
        Set<String> extra = new LinkedHashSet<>(got);
        for (String name : wanted) {
            if (!extra.remove(name)) {
                errors.mismatch("the " + kind + " \"" + name + "\" is missing");
            }
        }
        extra.forEach(name -> errors.mismatch("the " + kind + " \"" + name + "\" is extra"));
    }
}
