package dev.kiln.spine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Source;
import dev.kiln.reduce.Reduction;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.bake.BakeLog;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.json.SpineJsonWriter;
import dev.kiln.spine.skel.SkelWriter;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.work.Workers;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class VersionChangeTest {
    private static final double TOLERANCE = 0.5;
    private static final Location WHERE = Location.of(Path.of("test.json"));
    private static final String QUAD = "{'width': 80, 'height': 40}";
    private static final String SKIN = "'skins': [{'name': 'default', 'attachments': {'skin': {'a': " + QUAD + "}}}]";
    private static final String MESH = "'type': 'mesh', 'uvs': [0, 0, 1, 0, 1, 1], 'triangles': [0, 1, 2], 'hull': 3,"
            + " 'vertices': [0, 0, 30, 0, 30, 30]";

    private BakeLog log = new BakeLog(WHERE);

    private static Rig rig(String version, String rest) {
        return Skeletons.rig(Skeletons.json(version, rest));
    }

    private static Rig animated(String version, String groups) {
        return rig(version, SKIN + ", 'animations': {'go': {" + groups + "}}");
    }

    /** As read back from a .skel, after both forms were found to play as the source does. */
    private Rig changed(Rig source, SpineVersion version) {
        VersionChange change = VersionChange.of(source, version, TOLERANCE, true, WHERE, Workers.SERIAL);
        log = change.log();
        Rig rig = Reduction.ofKeys(
                change.rig(),
                TOLERANCE - log.error(),
                (timeline, allowance) -> change.fit(timeline, allowance, false),
                Workers.SERIAL);
        Rig binary = Skeletons.rig(Skeletons.write(rig));
        String text = SpineJsonWriter.write(rig, new EditorData(), false);
        Skeletons.Reading json = Skeletons.read(Source.ofText(Path.of("written.json"), text));
        assertThat(json.diagnostics()).isEmpty();
        Skeletons.assertPlaysAlike(source, binary, TOLERANCE);
        Skeletons.assertPlaysAlike(source, json.rig().orElseThrow(), TOLERANCE);
        assertThat(SpineVersion.of(binary)).contains(version);
        return binary;
    }

    static Stream<Object[]> pairs() {
        return Stream.of(SpineVersion.values())
                .flatMap(from -> Stream.of(SpineVersion.values())
                        .filter(to -> to != from && !to.isBefore(SkelWriter.OLDEST))
                        .filter(to -> to == SpineVersion.V4_2 || !from.isBefore(SkelWriter.OLDEST))
                        .map(to -> new Object[] {from, to}));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void everyFeatureSurvivesEveryChange(SpineVersion from, SpineVersion to) {
        Rig source = Skeletons.rig(Skeletons.gadget(from, ".json"));
        assertThat(changed(source, to).bones()).hasSameSizeAs(source.bones());
    }

    @Test
    void curvesThatDifferByChannelGetFewKeysAndOthersNone() {
        Rig result = changed(animated("4.2", """
                'bones': {'arm': {
                  'translate': [{'curve': [0.5, 0, 0.9, 20, 0.1, 15, 0.5, 20]}, {'time': 1, 'x': 20, 'y': 20}],
                  'rotate': [{'curve': [0.25, 0, 0.75, 40]}, {'time': 1, 'value': 40}]}}"""), SpineVersion.V3_8);
        List<Timeline> timelines = result.animations().get(0).timelines();
        // Its straight pieces would take twenty.
        assertThat(timelines.get(0).keys()).hasSizeBetween(3, 9);
        assertThat(timelines.get(1).keys()).hasSize(2);
        assertThat(log.bones(result)).isEmpty();
    }

    @Test
    void theLongWayRoundStaysLong() {
        Rig result = changed(
                animated("4.0", "'bones': {'arm': {'rotate': [{}, {'time': 1, 'value': 720}]}}"), SpineVersion.V3_8);
        assertThat(Skeletons.firstValues(Skeletons.timeline(result)))
                .startsWith(0f)
                .endsWith(720f)
                .hasSize(6);
    }

    @Test
    void singleAxesAndColoursAreMerged() {
        Rig result = changed(animated("4.1", """
                'bones': {'arm': {
                  'translatex': [{'time': 0.2, 'value': 5, 'curve': [0.4, 30, 0.6, 0]}, {'time': 1, 'value': 20}],
                  'translatey': [{'curve': 'stepped'}, {'time': 0.5, 'value': 9}, {'time': 0.7}],
                  'scaley': [{'curve': [0.25, 1, 0.75, 2]}, {'time': 1, 'value': 2}]}},
                'slots': {'skin': {'rgb': [{'color': 'ff0000'}, {'time': 1, 'color': '0000ff'}],
                  'alpha': [{'time': 0.3, 'value': 0.2, 'curve': [0.4, 1, 0.5, 1]},
                    {'time': 0.8, 'value': 0.6}]}}"""), SpineVersion.V3_8);
        assertThat(result.animations().get(0).timelines()).hasSize(3);
        assertThat(log.bones(result)).isEmpty();
    }

    @Test
    void aColourCurveThatOvershootsIsCutOffAsBefore() {
        Rig result = changed(animated("4.2", """
                'slots': {'skin': {'alpha': [
                  {'value': 0.5, 'curve': [0.1, 9, 0.2, -9]}, {'time': 1, 'value': 0.5}]}}"""), SpineVersion.V3_8);
        assertThat(Skeletons.timeline(result).keys())
                .map(key -> key.values().get(3))
                .contains(0f, 1f);
    }

    @Test
    void sequencesThatDifferBySkinShareAttachmentKeys() {
        Rig result = changed(rig("4.2", """
                'skins': [
                  {'name': 'default', 'attachments': {'skin': {'a': {%s, 'sequence': {'count': 3, 'setup': 1}}}}},
                  {'name': 'red', 'attachments': {'skin': {'a': {'path': 'r', 'width': 9, 'height': 9,
                    'sequence': {'count': 2}}}}}],
                'animations': {'go': {'attachments': {
                  'default': {'skin': {'a': {'sequence': [{'mode': 'pingpong', 'delay': 0.1}],
                    'deform': [{}, {'time': 1, 'vertices': [9, 9]}]}}},
                  'red': {'skin': {'a': {'sequence': [{'time': 0.15, 'mode': 'loop',
                    'delay': 0.25}]}}}}}}""".formatted(MESH)), SpineVersion.V4_0);
        assertThat(result.slots().get(0).attachment()).isEqualTo("a");
        assertThat(result.skins().get(0).entries()).map(Skin.Entry::key).contains("a", "a1", "a3");
        assertThat(result.skins().get(0).entries())
                .filteredOn(it -> it.attachment() instanceof Attachment.Mesh)
                .hasSize(1);
    }

    @Test
    void onlyTheBonesAndAnimationsConcernedAreBaked() {
        Rig source = Skeletons.rig(Skeletons.text("""
                {'skeleton': {'spine': '4.2'},
                 'bones': [{'name': 'root'}, {'name': 'goal', 'parent': 'root'}, {'name': 'arm', 'parent': 'root'},
                   {'name': 'hand', 'parent': 'arm', 'x': 30}],
                 'transform': [{'name': 'follow', 'bones': ['arm'], 'target': 'goal', 'mixX': 0.5}],
                 'animations': {
                   'even': {'bones': {'goal': {'translate': [{}, {'time': 1, 'x': 50, 'y': 50}]}}},
                   'uneven': {'bones': {'goal': {'translate': [{}, {'time': 1, 'x': 50, 'y': 50}]}},
                     'transform': {'follow': [{'mixX': 1, 'mixY': 0.2}]}}}}"""));
        Rig result = changed(source, SpineVersion.V3_8);
        assertThat(log.bones(result)).containsExactly("arm");
        assertThat(result.constraints()).isEqualTo(source.constraints());
        assertThat(result.animations().get(0)).isEqualTo(source.animations().get(0));
    }

    @Test
    void physicsBecomesKeysAndTheDurationStays() {
        Rig result = changed(rig("4.2", SKIN + """
                , 'physics': [{'name': 'sway', 'bone': 'arm', 'rotate': 1, 'x': 1, 'damping': 0.9, 'inertia': 0.5}],
                'animations': {'go': {'bones': {'root': {'translate': [{}, {'time': 0.3333, 'y': 40},
                  {'time': 0.6667}]},
                  'arm': {'rotate': [{'curve': 'stepped'}, {'time': 0.21, 'value': 60}]}}}}"""), SpineVersion.V4_1);
        assertThat(result.constraints()).isEmpty();
        assertThat(log.bones(result)).containsExactly("arm");
        assertThat(log.constraints()).containsExactly("sway");
        assertThat(result.animations().get(0).duration()).isBetween(0.6667f, 0.6669f);
    }

    @Test
    void aConstraintThatSpine3WouldUndoIsReorderedAndStaysLive() {
        Rig result = changed(Skeletons.rig(Skeletons.text("""
                {'skeleton': {'spine': '4.0'},
                 'bones': [{'name': 'root'}, {'name': 'aim', 'parent': 'root', 'x': 9, 'y': 40},
                   {'name': 'body', 'parent': 'root'},
                   {'name': 'arm', 'parent': 'body'}, {'name': 'hold', 'parent': 'body', 'x': 20, 'y': 20}],
                 'ik': [{'name': 'reach', 'bones': ['arm'], 'target': 'hold'},
                   {'name': 'turn', 'order': 1, 'bones': ['body'], 'target': 'aim'}]}""")), SpineVersion.V3_8);
        assertThat(result.constraints()).map(Constraint::name).containsExactly("turn", "reach");
        assertThat(log.bones(result)).isEmpty();
    }

    @Test
    void aBoneKeepsItsShapeUnderACollapsedParent() {
        Rig result = changed(animated("4.2", """
                'bones': {'root': {'scale': [{}, {'time': 0.5, 'x': 0, 'y': 0}, {'time': 1, 'x': 0, 'y': 0}]},
                  'arm': {'inherit': [{'time': 0.25, 'inherit': 'onlyTranslation'}]}}"""), SpineVersion.V4_1);
        assertThat(result.bones().get(1).inherit()).isEqualTo(Inherit.ONLY_TRANSLATION);
    }

    @Test
    void slidersLinksAndFoldersBecomePlainKeys() {
        Rig result = changed(Skeletons.rig(Skeletons.text("""
                {'skeleton': {'spine': '4.3'},
                 'bones': [{'name': 'root'}, {'name': 'knob', 'parent': 'root', 'x': 25}],
                 'slots': [{'name': 'face', 'bone': 'root', 'attachment': 'a'},
                   {'name': 'shade', 'bone': 'root', 'attachment': 'a'},
                   {'name': 'eye', 'bone': 'root', 'attachment': 'open'}],
                 'constraints': [{'type': 'slider', 'name': 'mood', 'animation': 'moods', 'bone': 'knob',
                   'property': 'x', 'scale': 0.01}],
                 'skins': [{'name': 'default', 'attachments': {'face': {'a': {%s}},
                   'shade': {'a': {'type': 'linkedmesh', 'slot': 'face', 'source': 'a'}},
                     'eye': {'open': %s, 'shut': %s}}}],
                 'animations': {
                   'moods': {'slots': {'eye': {'attachment': [{'name': 'open'}, {'time': 0.6, 'name': 'shut'}]},
                       'face': {'rgba': [{'color': 'ffffffff'}, {'time': 1, 'color': 'ff000080'}]}},
                     'attachments': {'default': {'face': {'a': {'deform': [{}, {'time': 1, 'vertices': [20, -10]}]}}}},
                     'drawOrder': [{}, {'time': 0.8, 'offsets': [{'slot': 'face', 'offset': 2}]}]},
                   'sulk': {'bones': {'knob': {'translate': [{'curve': [0.5, 0, 0.7, 70, 0.3, 0, 0.7, 0]},
                     {'time': 1, 'x': 70}]}},
                     'drawOrderFolder': [{'slots': ['shade', 'eye'],
                       'keys': [{'time': 0.2, 'offsets': [{'slot': 'shade',
                       'offset': 1}]}]}]}}}""".formatted(MESH, QUAD, QUAD))), SpineVersion.V4_2);
        assertThat(log.slots(result)).containsExactly("face", "shade", "eye");
        assertThat(log.bones(result)).isEmpty();
    }

    @Test
    void anInverseMaskIsALossAndAConvexOneOnlyIfItIsNot() {
        assertThat(maskFaults("'inverse': true", 0)).containsExactly(Rule.VISIBLE_LOSS);
        assertThat(maskFaults("'convex': true", 8)).containsExactly(Rule.VISIBLE_LOSS);
        assertThat(maskFaults("'convex': true", 0)).containsExactly(Rule.FEATURE_DROPPED);
    }

    private static List<Rule> maskFaults(String mode, int dent) {
        Rig source = rig(
                "4.3",
                "'skins': [{'name': 'default', 'attachments': {'skin': {'a': {'type': 'clipping', " + mode
                        + ", 'vertexCount': 4, 'vertices': [" + dent + ", " + dent + ", 10, 0, 10, 10, 0, 10]}}}}]");
        Diagnostics found = new Diagnostics();
        VersionChange.of(source, SpineVersion.V4_2, TOLERANCE, true, WHERE, Workers.SERIAL)
                .report(source, new Places(Path.of("a")), found);
        return found.list().stream().map(Diagnostic::rule).toList();
    }
}
