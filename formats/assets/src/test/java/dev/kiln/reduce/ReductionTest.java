package dev.kiln.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Atlas;
import dev.kiln.compact.KilnFile;
import dev.kiln.compact.KilnWriter;
import dev.kiln.compare.PoseComparison;
import dev.kiln.compare.PoseErrors;
import dev.kiln.diagnostic.Location;
import dev.kiln.fixtures.Corpus;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.Source;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Key;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import dev.kiln.work.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReductionTest {
    private static final Location HERE = Location.of(Path.of("rig"));
    private static final OpenOptions NO_TEXTURES = OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.NONE);

    private static Rig reduce(Rig rig, double tolerance) {
        Reduction reduction = Reduction.of(rig, tolerance, Workers.SERIAL);
        Path file = HERE.file();
        Rig decoded = KilnFile.of(new Source(file, KilnWriter.write(file, reduction.rig(), Atlas.EMPTY, List.of())))
                .rig();
        PoseErrors measured = PoseComparison.of(rig, decoded);
        assertThat(measured.faults(tolerance, HERE)).isEmpty();
        assertThat(reduction.errors().worst(PoseErrors.Measure.VERTEX).error())
                .isEqualTo(measured.worst(PoseErrors.Measure.VERTEX).error());
        assertThat(measured.worst(PoseErrors.Measure.COLOR).error()).isLessThan(1 / 255.0);
        return decoded;
    }

    private static int size(Rig rig) {
        return KilnWriter.write(HERE.file(), rig, Atlas.EMPTY, List.of()).length;
    }

    private static int keyCount(Rig rig) {
        return rig.animations().get(0).timelines().stream()
                .mapToInt(it -> it.keys().size())
                .sum();
    }

    /** A chain whose every bone has a key on each of 61 frames, with a picture on its tip. */
    private static Rig chain(int count, float length, float x, float frameRate, DoubleUnaryOperator degrees) {
        List<Bone> bones = new ArrayList<>();
        List<Timeline> timelines = new ArrayList<>();
        for (int bone = 0; bone < count; bone++) {
            bones.add(new Bone("link" + bone, bone - 1, new Bone.Local(bone == 0 ? x : length, 0, 0, 1, 1, 0, 0)));
            List<Key> keys = new ArrayList<>();
            for (int frame = 0; frame <= 60; frame++) {
                float seconds = Animation.timeOfFrame(frame, 30);
                Curve curve = frameRate > 0 && frame < 60 ? Curve.STEPPED : Curve.LINEAR;
                keys.add(new Key(seconds, Floats.of((float) degrees.applyAsDouble(seconds + bone / 97.0)), curve));
            }
            timelines.add(new Timeline.Values(Property.ROTATE, bone, keys));
        }
        Attachment tip = new Attachment.Quad("tip", new Picture("tip"), length / 3, 0, 0, 1, 1, length, length);
        return new Rig(
                new Origin("test", ""),
                bones,
                List.of(new Slot("tip", count - 1, "tip")),
                List.of(new Skin(Skin.DEFAULT, List.of(new Skin.Entry(0, "tip", tip)))),
                List.of(),
                List.of(new Animation("sway", 2, frameRate, timelines)));
    }

    /** Far more finely than the proof samples. */
    private static double worstAtAnyMoment(Rig expected, Rig actual) {
        CompiledRig compiled = CompiledRig.of(expected);
        Sampler first = new Sampler(compiled, List.of());
        Sampler second = new Sampler(CompiledRig.of(actual), List.of());
        PoseDistance gap = new PoseDistance(compiled, 1);
        double step = expected.animations().get(0).duration() / 3999.0;
        return IntStream.rangeClosed(0, 4000)
                .mapToDouble(i -> gap.between(
                        first.at(expected.animations().get(0), i * step),
                        second.at(actual.animations().get(0), i * step)))
                .max()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"demo/cinder.json", "spine/gadget-3.8.json", "spine/gadget-4.2.skel", "spine/gadget-4.3.json"})
    void staysWithinTheToleranceAndKeepsEverySwitch(String fixture) {
        Rig rig = Assets.load(Fixtures.path(fixture), NO_TEXTURES).rig();

        Rig reduced = reduce(rig, 0.5);

        for (int i = 0; i < rig.animations().size(); i++) {
            assertThat(switches(reduced.animations().get(i)))
                    .isEqualTo(switches(rig.animations().get(i)));
        }
    }

    private static List<Timeline> switches(Animation animation) {
        return animation.timelines().stream()
                .filter(it -> !(it instanceof Timeline.Curved))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"20, 40, 0, 0.5", "3, 0.01, 0, 0.0001", "3, 40, 100000, 0.5"})
    void errorsThatAddUpDownAChainAreBoundedBetweenKeys(int bones, float length, float x, double tolerance) {
        Rig rig = chain(bones, length, x, 0, seconds -> 9 * StrictMath.sin(2 * seconds));

        Rig reduced = reduce(rig, tolerance);

        assertThat(worstAtAnyMoment(rig, reduced)).isLessThan(tolerance);
        assertThat(size(reduced)).isLessThan(size(rig));
    }

    @Test
    void aSpinOfSeveralTurnsBecomesTwoKeysThatStillTurnAllTheWay() {
        Rig rig = chain(1, 100, 0, 0, seconds -> 500 * seconds);

        Rig reduced = reduce(rig, 0.5);

        assertThat(keyCount(reduced)).isEqualTo(2);
        assertThat(worstAtAnyMoment(rig, reduced)).isLessThan(0.5);
    }

    @Test
    void theSpikeOfALimbThatStraightensBetweenSamplesIsFound() {
        List<Bone> bones = List.of(
                new Bone("thigh", -1, 100, Bone.Local.IDENTITY, Inherit.NORMAL, false),
                new Bone("shin", 0, 100, new Bone.Local(100, 0, 0, 1, 1, 0, 0), Inherit.NORMAL, false),
                new Bone("goal", -1, Bone.Local.IDENTITY));
        Constraint knee = new Constraint.Ik(
                "knee",
                false,
                Ints.of(0, 1),
                2,
                1,
                0,
                new Constraint.IkFlags(true, false, false),
                Constraint.ScaleYMode.NONE);
        List<Key> keys = List.of(
                new Key(0, Floats.of(150.1037f), Curve.LINEAR), new Key(0.1f, Floats.of(290.0951f), Curve.LINEAR));
        Animation kick = Animation.endingAtLastKey("kick", List.of(new Timeline.Values(Property.TRANSLATE_X, 2, keys)));
        Rig rig = new Rig(
                new Origin("test", ""),
                Set.of(),
                100,
                bones,
                List.of(),
                List.of(knee),
                List.of(),
                List.of(),
                List.of(kick));

        assertThat(worstAtAnyMoment(rig, reduce(rig, 0.5))).isLessThan(0.5);
    }

    @Test
    void heldFramesBecomeCurves() {
        Rig rig = chain(2, 50, 0, 30, seconds -> 40 * seconds * seconds);

        assertThat(keyCount(reduce(rig, 0.5))).isLessThan(10);
    }

    @Test
    void aToleranceOfZeroChangesNothing() {
        Rig rig = chain(2, 50, 0, 0, seconds -> seconds);

        assertThat(reduce(rig, 0)).isEqualTo(rig);
    }

    @Test
    @EnabledIf(Corpus.AVAILABLE)
    void realCharactersShrink() {
        for (String name : List.of("goblins/goblins-pro.skel", "stretchyman/stretchyman-pro.skel")) {
            Rig rig = Assets.load(Corpus.path("spine/4.2/" + name), NO_TEXTURES).rig();

            assertThat(size(reduce(rig, 0.5))).isLessThan(size(rig) * 3 / 4);
        }
    }
}
