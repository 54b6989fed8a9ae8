package dev.kiln.spine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.io.Source;
import dev.kiln.rig.Color;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.text.TextEncoding;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the same words mean in each version. */
class JsonMeaningTest {
    private static Timeline.Curved armTimeline(String version, String timeline) {
        return Skeletons.timeline(
                Skeletons.rig(Skeletons.json(version, "'animations': {'go': {'bones': {'arm': {" + timeline + "}}}}")));
    }

    private static Constraint constraint(String version, String json) {
        return Skeletons.rig(Skeletons.json(version, json)).constraints().get(0);
    }

    @Test
    void spine3TurnsTheShortWayAndClockwiseOnATie() {
        String keys = "'rotate': [{'angle': 350}, {'time': 1, 'angle': 10}, {'time': 2, 'angle': 190}]";
        assertThat(Skeletons.firstValues(armTimeline("3.8.99", keys))).containsExactly(-10f, 10f, -170f);
        assertThat(Skeletons.firstValues(armTimeline("4.0.1", keys.replace("angle", "value"))))
                .containsExactly(350f, 10f, 190f);
    }

    @Test
    void eachFormOfCurveBecomesAbsoluteHandlesForEachChannel() {
        Curve expected = new Curve.Bezier(Floats.of(1, 0, 3, 10, 1, 4, 3, 8));
        String keys = "'translate': [{'time': 1, 'y': 4, 'curve': %s}, {'time': 3, 'x': 10, 'y': 8}]";
        Map.of(
                        "3.6.1",
                        "[0, 0, 1, 1]",
                        "3.8.05-beta",
                        "[0, 0, 1, 1]",
                        "3.8.1",
                        "0",
                        "4.2.1",
                        "[1, 0, 3, 10," + " 1, 4, 3, 8]")
                .forEach((version, curve) -> assertThat(armTimeline(version, keys.formatted(curve))
                                .keys()
                                .get(0)
                                .toNext())
                        .isEqualTo(expected));
    }

    @Test
    void aCurveOnTheLastKeyMeansNothing() {
        assertThat(armTimeline("4.2.1", "'rotate': [{'curve': [1]}]")
                        .keys()
                        .get(0)
                        .toNext())
                .isEqualTo(Curve.LINEAR);
    }

    @Test
    void aScaleKeyLeftOutIsZeroBefore38() {
        assertThat(Skeletons.firstValues(armTimeline("3.7.1", "'scale': [{'time': 0}]")))
                .containsExactly(0f);
        assertThat(Skeletons.firstValues(armTimeline("3.8.1", "'scale': [{'time': 0}]")))
                .containsExactly(1f);
    }

    @Test
    void physicsHasNewDefaultsIn43() {
        String body = "[{'name': 'p', 'bone': 'arm'%s}]";
        assertThat(((Constraint.Physics) constraint("4.2.1", "'physics': " + body.formatted(""))).settings())
                .isEqualTo(Floats.of(1, 100, 1, 1, 0, 0, 1));
        assertThat(((Constraint.Physics) constraint("4.3.1", "'constraints': " + body.formatted(", 'type': 'physics'")))
                        .settings())
                .isEqualTo(Floats.of(0.5f, 100, 0.85f, 1, 0, 0, 1));
    }

    @Test
    void aMixOfYCopiesThatOfXAndAnUnmappedMixIsZero() {
        String common = "'name': 't', 'bones': ['arm'], 'mixX': 0.5, 'mixScaleX': 0.25";
        assertThat(((Constraint.Transform) constraint("4.2.1", "'transform': [{'target': 'root', " + common + "}]"))
                        .mixes())
                .isEqualTo(Floats.of(1, 0.5f, 0.5f, 0.25f, 0.25f, 1));
        String mapping = "'constraints': [{'type': 'transform', 'source': 'root', " + common
                + ", 'properties': {'x': {'to': {'y': {}, 'scaleX': {}, 'scaleY': {}}}}}]";
        assertThat(((Constraint.Mapping) constraint("4.3.1", mapping)).mixes())
                .isEqualTo(Floats.of(0, 0, 0, 0.25f, 0.25f, 0));
    }

    @Test
    void aConstraintWithARepeatedOrderNeverRuns() {
        String ik = "{'name': '%s', 'bones': ['arm'], 'target': 'root'}";
        Skeletons.Reading reading = Skeletons.read(Skeletons.json(
                "4.2.1",
                "'ik': [" + ik.formatted("first") + "," + ik.formatted("second") + "],"
                        + "'skins': [{'name': 'x', 'ik': ['second']}]"));
        Rig rig = reading.rig().orElseThrow();
        assertThat(reading.only().problem()).startsWith("constraint \"second\" never runs");
        assertThat(rig.constraints()).extracting(Constraint::skinRequired).containsExactly(false, true);
        assertThat(rig.skins().get(0).constraints()).isEqualTo(Ints.EMPTY);
    }

    @Test
    void coloursTakeEitherLengthAnyCaseAndAHash() {
        Rig rig = Skeletons.rig(Skeletons.text("{'skeleton': {'spine': '4.2'}, 'bones': [{'name': 'b'}],"
                + "'slots': [{'name': 's', 'bone': 'b', 'color': '#FF8000', 'dark': '01020300'}]}"));
        assertThat(rig.slots().get(0).color().toRgba()).isEqualTo(0xff8000ff);
        assertThat(rig.slots().get(0).dark()).isEqualTo(Color.ofRgba(0x010203ff));
    }

    @Test
    void theJavaScriptAndMinimalFlavoursReadAsPlainJsonDoes() {
        Source strict = Skeletons.gadget(SpineVersion.V4_3, ".json");
        String javaScript = TextEncoding.decode(strict).replaceAll("\"(\\w+)\":", "$1:");
        String minimal = javaScript.replaceAll("\"([^\"\\s:,]+)\"", "$1").replace(",\n", "\n");
        assertThat(minimal).contains("dark: 102030", "spine: 4.3.13");
        assertThat(Skeletons.rig(Source.ofText(strict.file(), javaScript))).isEqualTo(Skeletons.rig(strict));
        assertThat(Skeletons.rig(Source.ofText(strict.file(), minimal))).isEqualTo(Skeletons.rig(strict));
    }

    @Test
    void aFaultInARelaxedFlavourKeepsItsLine() {
        Source source = Skeletons.text("{skeleton:{spine:4.2}\nbones:[{name:1}\n{name:left arm,parent:2}]}");
        Diagnostic fault = Skeletons.read(source).only();
        assertThat(fault.where().line()).isEqualTo(3);
        assertThat(fault.problem()).contains("bone \"2\"");
    }
}
