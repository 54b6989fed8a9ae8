package dev.kiln.spine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.atlas.Atlas;
import dev.kiln.compact.KilnFile;
import dev.kiln.compact.KilnWriter;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.Source;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.version.SpineVersion;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spine 2.1 to 3.5, and files that state no version. {@link GadgetTest} cuts and damages their binary forms. */
class EarlyVersionsTest {
    private static final String LEG = "'bones': [{'name': 'root'}, {'name': 'goal', 'parent': 'root', 'y': 9},"
            + " {'name': 'hip', 'parent': 'root'}, {'name': 'knee', 'parent': 'hip', 'x': 9}],";

    private static Source withText(Source source, String from, String to) {
        String bytes = new String(source.bytes(), StandardCharsets.ISO_8859_1);
        assertThat(bytes).contains(from);
        return new Source(source.file(), bytes.replace(from, to).getBytes(StandardCharsets.ISO_8859_1));
    }

    private static Source stating(String text, SpineVersion version, String ending) {
        Source source = Skeletons.gadget(version, ending);
        String own = Skeletons.rig(source).origin().version();
        return ending.equals(".json")
                ? withText(source, own, text)
                : withText(source, (char) (own.length() + 1) + own, (char) (text.length() + 1) + text);
    }

    private static Source kiln(Rig rig) {
        return new Source(Path.of("a.kiln"), KilnWriter.write(Path.of("a"), rig, Atlas.EMPTY, List.of()));
    }

    private static Rig leg(String version, String rest) {
        return Skeletons.rig(Skeletons.text("{'skeleton': {'spine': '" + version + "'}, " + LEG + rest + "}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.1", "3.1", "3.2", "3.4", "3.5"})
    void givesThePosesOfTheRuntimeOfItsTimeFromAKiln(String version) {
        Rig rig = Skeletons.rig(new Inputs().read(Fixtures.path("spine/sampler-" + version + ".json")));
        Source poses = new Inputs().read(Fixtures.path("spine/sampler-" + version + ".poses.json.gz"));
        Skeletons.assertGivesPoses(KilnFile.of(kiln(rig)).rig(), poses, 0.01);
    }

    @ParameterizedTest
    @CsvSource({
        "V2_1, .json, Dev, V2_1",
        "V3_1, .json, Dev, V3_1",
        "V3_2, .json, 9.0.01, V3_2",
        "V3_4, .json, '', V3_4",
        "V3_4, .json, 3.6.0, V3_4",
        "V2_1, .json, 2.0.21, V2_1",
        "V3_7, .json, '', V3_7",
        "V3_8, .json, '', V3_8",
        "V4_0, .json, '', V4_0",
        "V4_1, .json, '', V4_1",
        "V4_2, .json, 99.dev, V4_2",
        "V4_3, .json, '', V4_3",
        "V2_1, .skel, Dev, V2_1",
        "V3_0, .skel, Dev, V3_0",
        "V3_1, .skel, Dev, V3_1",
        "V3_2, .skel, 9.0.01, V3_2",
        "V3_3, .skel, 99.dev, V3_4",
        "V3_4, .skel, 99.9.9-dev, V3_4",
        "V3_5, .skel, Dev, V3_5"
    })
    void aVersionThatIsNotStatedIsToldFromTheSyntax(SpineVersion own, String ending, String text, SpineVersion told) {
        Skeletons.Reading reading = Skeletons.read(stating(text, own, ending));
        assertThat(reading.only().rule()).isEqualTo(Rule.VERSION_UNRELIABLE);
        assertThat(reading.only().problem()).endsWith("read as " + told);
        Rig rig = reading.rig().orElseThrow();
        assertThat(SpineVersion.of(rig)).contains(told);
        Skeletons.assertPlaysAlike(Skeletons.rig(Skeletons.gadget(own, ending)), rig, 0.0001);
    }

    @Test
    void aBinaryInNoKnownLayoutIsRefused() {
        assertThat(Skeletons.read(stating("3.1.02", SpineVersion.V3_1, ".skel")).rules())
                .containsExactly("version-unsupported");
        Source whole = stating("Dev", SpineVersion.V3_0, ".skel");
        for (int length = 0; length < whole.bytes().length; length++) {
            Skeletons.Reading reading = Skeletons.read(new Source(whole.file(), Arrays.copyOf(whole.bytes(), length)));
            assertThat(reading.rig()).isEmpty();
            assertThat(reading.only().where().offset()).isBetween(0L, (long) length);
        }
    }

    @Test
    void onlyARigThatNeedsItGetsTheSecondPayloadVersion() {
        int payloadVersionAt = 12;
        assertThat(kiln(Skeletons.rig(Skeletons.gadget(SpineVersion.V3_4, ".json")))
                        .bytes()[payloadVersionAt])
                .isEqualTo((byte) 2);
        assertThat(kiln(leg("3.4.02", "'slots': []")).bytes()[payloadVersionAt]).isOne();
        assertThat(kiln(Skeletons.rig(Skeletons.gadget(SpineVersion.V3_6, ".json")))
                        .bytes()[payloadVersionAt])
                .isOne();
    }

    @ParameterizedTest
    @CsvSource({"2.1.27, hip low again", "3.1.07, again hip low", "3.4.02, hip again low"})
    void constraintsRunInTheOrderOfTheirVersion(String version, String order) {
        Rig rig = leg(
                version,
                "'ik': [{'name': 'low', 'bones': ['knee'], 'target': 'goal'},"
                        + " {'name': 'again', 'bones': ['knee'], 'target': 'goal'},"
                        + " {'name': 'hip', 'bones': ['hip'], 'target': 'goal'}]");
        assertThat(rig.constraints()).extracting(Constraint::name).containsExactly(order.split(" "));
        // 3.0 to 3.2 never run a second IK on one bone.
        assertThat(rig.constraints().get(0).skinRequired()).isEqualTo(version.startsWith("3.1"));
    }

    @Test
    void aBoneBeforeAConstraintsSourceDoesNotFollowIn31() {
        String skeleton =
                "{'skeleton': {'spine': '%s'}, 'bones': [{'name': 'root'}, {'name': 'moved', 'parent': 'root'},"
                        + " {'name': 'early', 'parent': 'moved'}, {'name': 'goal', 'parent': 'root', 'x': 9},"
                        + " {'name': 'late', 'parent': 'moved'}],"
                        + " 'transform': [{'name': 't', 'bone': 'moved', 'target': 'goal'}]}";
        Pose before = setupPose(Skeletons.rig(Skeletons.text(skeleton.formatted("3.1.07"))));
        assertThat(List.of(before.x(1), before.x(2), before.x(4))).containsExactly(9.0, 0.0, 9.0);
        assertThat(setupPose(Skeletons.rig(Skeletons.text(skeleton.formatted("3.2.01"))))
                        .x(2))
                .isEqualTo(9);
    }

    private static Pose setupPose(Rig rig) {
        return new Sampler(CompiledRig.of(rig), List.of()).at(null, 0);
    }

    @Test
    void aKeyOfHalfATurnKeepsItsSignUnderIk() {
        Rig rig = leg(
                "3.1.07",
                "'ik': [{'name': 'aim', 'bones': ['hip'], 'target': 'goal', 'mix': 0.5}], 'animations': {'go': {"
                        + " 'bones':"
                        + " {'hip': {'rotate': [{'time': 0, 'angle': 180}]}}}}");
        Pose pose =
                new Sampler(CompiledRig.of(rig), List.of()).at(rig.animations().get(0), 0);
        assertThat(Math.toDegrees(Math.atan2(pose.c(2), pose.a(2)))).isCloseTo(135, within(0.001));
    }

    @Test
    void spine1AddsItsScaleKeys() {
        Rig rig = Skeletons.rig(
                Skeletons.text("{'skeleton': {'spine': '1.9.17'}, 'bones': [{'name': 'root', 'scaleX': 4}],"
                        + " 'animations': {'go': {'bones': {'root': {'scale': [{'time': 0, 'x': 3, 'y': 3}]}}}}}"));
        assertThat(Skeletons.timeline(rig).keys().get(0).values()).isEqualTo(Floats.of(1.5f, 3));
    }

    @Test
    void takesWhatDragonBonesWrites() {
        Skeletons.Reading reading = Skeletons.read(Skeletons.json(
                "3.3.07",
                "'skins': {'default': {'skin': {'a': {'type': 'boundingbox', 'vertices': [0, 0, 1, 0, 0, 1]}}}},"
                        + "'animations': {'go': {'slots': {'skin': {'color': [{'time': 0, 'curve': null}],"
                        + " 'attachment': [{'time': 1, 'name': ''}]}}, 'draworder': [{'time': 0}],"
                        + " 'deform': {'': {'skin': {'a': [{'time': 0, 'curve': 'linear'}, {'time': 1}]}}}}}"));
        assertThat(reading.diagnostics()).isEmpty();
        Rig rig = reading.rig().orElseThrow();
        assertThat(Skeletons.timeline(rig).keys().get(0).values()).isEqualTo(Floats.of(1, 1, 1, 1));
        assertThat(rig.animations().get(0).timelines())
                .hasSize(4)
                .contains(new Timeline.Attachments(0, List.of(new Timeline.AttachmentKey(1, null))));
    }
}
