package dev.kiln.spine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Source;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFaultsTest {
    private static final String MESH =
            "'type': 'mesh', 'uvs': [0,0, 1,0, 0,1], 'triangles': [0,1,2], 'vertices': [0,0, 9,0, 0,9], 'hull': 3";

    private static String skin(String attachments) {
        return "'skins': [{'name': 'default', 'attachments': {'skin': {" + attachments + "}}}]";
    }

    private static String animation(String groups) {
        return "'animations': {'go': {" + groups + "}}";
    }

    private static String deform(String key) {
        return animation("'attachments': {'default': {'skin': {'a': {'deform': [" + key + "]}}}}");
    }

    static Stream<Arguments> faults() {
        String mesh = skin("'a': {" + MESH + "}") + ",";
        return Stream.of(
                Arguments.of(
                        animation("'bones': {'arm': {'translate': [{'curve': [0,0,1,1]}, {'time': 1}]}}"),
                        "curve-invalid /animations/go/bones/arm/translate/0/curve",
                        "an array of 4 numbers, but Spine 4.2 needs 8 numbers for 2 channels"),
                Arguments.of(
                        animation("'bones': {'amr': {'rotate': [{}]}}"),
                        "reference-missing /animations/go/bones/amr",
                        "Did you mean \"arm\"?"),
                Arguments.of(
                        animation("'bones': {'arm': {'rotate': [{'time': 2}, {'time': 1}]}}"),
                        "key-time-invalid /animations/go/bones/arm/rotate/1/time",
                        "at 1 s, before the key ahead of it at 2 s"),
                Arguments.of(
                        animation("'bones': {'arm': {'rotate': [{'value': 1e60}]}}"),
                        "value-not-finite /animations/go/bones/arm/rotate/0/value",
                        "no finite"),
                Arguments.of(
                        animation("'bones': {'arm': {'flipX': [{}]}}"),
                        "feature-unsupported /animations/go/bones/arm/flipX",
                        "no \"flipX\" timeline"),
                Arguments.of(
                        animation("'slots': {'skin': {'rgba': [{'color': 'fff'}]}}"),
                        "malformed-file /animations/go/slots/skin/rgba/0/color",
                        "6 or 8 hexadecimal digits"),
                Arguments.of(
                        animation("'drawOrder': [{'offsets': [{'slot': 'skin', 'offset': 1}]}]"),
                        "draw-order-invalid /animations/go/drawOrder/0",
                        "outside the 1 slot"),
                Arguments.of(
                        animation("'events': [{'name': 'bang'}]"),
                        "reference-missing /animations/go/events/0/name",
                        "event \"bang\""),
                Arguments.of(
                        mesh + deform("{'offset': 5, 'vertices': [1, 2]}"),
                        "deform-out-of-range /animations/go/attachments/default/skin/a/deform/0/vertices",
                        "takes 6"),
                Arguments.of(
                        skin("'a': {" + MESH.replace("0,9]", "0]") + "}") + "," + deform("{}"),
                        "mesh-invalid /skins/0/attachments/skin/a/vertices",
                        "3 vertices, but its 5 numbers"),
                Arguments.of(
                        skin("'a': {'type': 'linkedmesh', 'parent': 'b'}, 'b': {'type': 'linkedmesh', 'parent': 'a'}")
                                + "," + deform("{}"),
                        "hierarchy-invalid /skins/0/attachments/skin/a",
                        "cycle"),
                Arguments.of(
                        skin("'a': {'type': 'linkedmesh', 'parent': 'b'}, 'b': {'type': 'point'}"),
                        "mesh-invalid /skins/0/attachments/skin/a",
                        "not a mesh"),
                Arguments.of(
                        skin("'a': {'type': 'linkedmesh', 'parent': 'b', 'skin': 'elf'}"),
                        "reference-missing /skins/0/attachments/skin/a",
                        "skin \"elf\""),
                Arguments.of(
                        "'ik': [{'name': 'k', 'bones': ['arm'], 'target': 'gone'}]," + animation("'ik': {'k': [{}]}"),
                        "reference-missing /ik/0/target",
                        "bone \"gone\""),
                Arguments.of("'skins': [{'name': 'x'}, {'name': 'x'}]", "name-duplicate /skins/1", "two skins"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultIsReportedOnceAtItsPlace(String rest, String ruleAndPointer, String words) {
        Diagnostic fault = Skeletons.read(Skeletons.json("4.2.1", rest)).only();
        assertThat(fault.rule().id() + " " + fault.where().pointer()).isEqualTo(ruleAndPointer);
        assertThat(fault.where().line()).isEqualTo(4);
        assertThat(fault.message()).contains(words);
        assertThat(fault.isError()).isTrue();
    }

    @Test
    void independentFaultsAreAllReportedAndTheirConsequencesAreNot() {
        Skeletons.Reading reading = Skeletons.read(Skeletons.text("{'skeleton': {'spine': '4.2.1'},\n"
                + "'bones': [{'name': 'root'}, {'name': 'arm', 'parent': 'hand'},\n"
                + "  {'name': 'hand', 'parent': 'arm', 'x': 'far'}],\n"
                + "'slots': [{'name': 'skin', 'bone': 'hand'}, {'name': 'hat', 'bone': 'head'}],\n"
                + skin("'a': {" + MESH.replace("0,1,2", "0,1,7") + "}") + ",\n"
                + animation("'bones': {'hand': {'rotate': [{'time': -1}]},\n"
                        + "'foot': {'scale': [{'curve': 1}, {}]}}, 'slots': {'hat': {'alpha': [{}]}}")
                + "}"));
        assertThat(reading.diagnostics().stream()
                        .map(it -> it.where().line() + " " + it.rule().id()))
                .containsExactlyInAnyOrder(
                        "2 hierarchy-invalid",
                        "3 malformed-file",
                        "4 reference-missing",
                        "5 mesh-invalid",
                        "6 key-time-invalid",
                        "7 reference-missing",
                        "7 curve-invalid");
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.4.01", "4.30.1", "5.0", "3.9.01", "2.2"})
    void anUnknownVersionIsNamedBesideTheKnownOnes(String version) {
        Diagnostic fault = Skeletons.read(Skeletons.json(version, "")).only();
        assertThat(fault.rule()).isEqualTo(Rule.VERSION_UNSUPPORTED);
        assertThat(fault.problem()).contains(version, "2.1 to 4.3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.8.75", "4.3.75-beta"})
    void anUnreliableBuildIsReadWithAWarning(String version) {
        Skeletons.Reading reading = Skeletons.read(Skeletons.json(version, ""));
        assertThat(reading.rig()).isPresent();
        assertThat(reading.rules()).containsExactly("version-unreliable");
    }

    @Test
    void aRelabelledFileGetsOneWarningForEachFieldAndOneForTheLabel() {
        Skeletons.Reading reading = Skeletons.read(Skeletons.json(
                "4.1.1", animation("'bones': {'arm': {'rotate': [{'angle': 1}, {'time': 1, 'angle': 2}]}}")));
        assertThat(reading.rules()).containsExactly("unknown-field", "version-mismatch");
        assertThat(reading.diagnostics().get(1).problem()).contains("declares Spine 4.1", "syntax of 2.1 to 3.8");
    }

    @Test
    void sparseKeysCannotAskForUnboundedMemory() {
        String vertices = "0,".repeat(99_999) + "0";
        String keys = "{'vertices': [1]},".repeat(400) + "{}";
        Source source = Skeletons.json(
                "4.2.1",
                skin("'a': {'type': 'boundingbox', 'vertexCount': 50000, 'vertices': [" + vertices + "]}") + ","
                        + deform(keys));
        assertThat(Skeletons.read(source).rules()).containsExactly("limit-exceeded");
    }
}
