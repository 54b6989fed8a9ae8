package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a runtime, a configuration or a CI service would drop without a word. */
class ValidateOversightsTest {
    private static final String BONES = "'bones': [{'name': 'r'}, {'name': 'b', 'parent': 'r'}], ";

    @TempDir
    Path folder;

    private Path write(String name, String json) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), json.replace('\'', '"'));
    }

    private Path skeleton(String name, String version, String body) throws IOException {
        String whole = body.startsWith("'bones'") ? body : BONES + body;
        return write(name, "{'skeleton': {'spine': '" + version + ".1'}, " + whole + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            3.8 | 3.7 | an object of skins | 'skins': {'default': {}}
            4.2 | 3.6 | an object of skins | 'skins': {'default': {}}
            3.7 | 3.8 | an array of skins  | 'skins': [{'name': 'default'}]
            4.2 | 4.1 | "transform"        | 'bones': [{'name': 'r', 'transform': 'noScale'}]
            4.1 | 4.2 | "inherit"          | 'bones': [{'name': 'r', 'inherit': 'noScale'}]
            3.7 | 3.8 | "softness"         | 'ik': [{'name': 'k', 'bones': ['b'], 'target': 'r', 'softness': 4}]
            4.3 | 4.2 | "ik"               | 'ik': [{'name': 'k', 'bones': ['b'], 'target': 'r'}]
            4.0 | 3.8 | "rotateMix"        | 'transform': [{'name': 'k', 'bones': ['b'], 'target': 'r', 'rotateMix': 0}]
            4.1 | 4.2 | "physics"          | 'physics': [{'name': 'k', 'bone': 'b'}]
            4.0 | 3.8 | "angle"            | 'animations': {'a': {'bones': {'b': {'rotate': [{'angle': 5}]}}}}
            3.8 | 4.0 | "value"            | 'animations': {'a': {'bones': {'b': {'rotate': [{'value': 5}]}}}}
            3.7 | 3.8 | without "time"     | 'animations': {'a': {'bones': {'b': {'rotate': [{'angle': 5}]}}}}
            4.0 | 3.8 | "draworder"        | 'animations': {'a': {'draworder': [{'time': 1}]}}
            """)
    void anotherVersionsSyntaxFailsButStillConverts(String wrong, String right, String what, String body)
            throws IOException {
        Path relabelled = skeleton("a.json", wrong, body);
        assertThat(Run.kiln("validate", relabelled).exitsWith(1).out())
                .contains("error version-mismatch: the file declares Spine " + wrong, what);
        assertThat(Run.kiln("validate", skeleton("b.json", right, body))
                        .succeeds()
                        .out())
                .doesNotContain("version-");
        Run.kiln("convert", relabelled, "-o", folder.resolve("out")).succeeds();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'bones': [{'name': 'r', 'transform': 'normal', 'note': 'mine'}]
            'bones': [{'name': 'r', 'transform': 'noScale', 'inherit': 'noScale'}]
            'constraints': []
            """)
    void aFieldWhoseLossChangesNothingOnlyWarns(String body) throws IOException {
        assertThat(Run.kiln("validate", skeleton("a.json", "4.2", body))
                        .succeeds()
                        .out())
                .contains("unknown-field")
                .doesNotContain("version-");
    }

    private Run validate(String settings, String path) throws IOException {
        skeleton("rigs/wip/h.json", "4.2", "'animations': {'walk': {}}");
        skeleton("props/caf\u00e9/box.json", "4.2", "'animations': {'open': {}}");
        write("kiln.json", "{'validation': {" + settings + "}}");
        return Run.kiln("validate", folder.resolve(path), "--strict");
    }

    @ParameterizedTest
    @CsvSource({"rigs\\\\wip, h.json", ".\\\\rigs\\\\**\\\\*.json, h.json", "props/cafe\\u0301, box.json"})
    void anOverridesPathHoldsAsAnySystemWritesIt(String path, String file) throws IOException {
        Run run = validate("'overrides': [{'paths': ['" + path + "'], 'required': {'animations': ['die']}}]", "");
        assertThat(run.exitsWith(1).out())
                .contains(file + ": error required-name-missing")
                .doesNotContain("config-invalid");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'overrides': [{'paths': ['rigs', 'rigs/whip'], 'loops': []}] | matches no file. Did you mean "rigs/wip"?
            'overrides': [{'paths': 'rigs/**/*.skel', 'loops': []}]      | "rigs/**/*.skel" matches no file
            'overrides': [{'paths': 'rigs/wip/h.json', 'budgets': {'pages': 1}}] | match only skeletons
            'loops': ['open', 'walkk']                                   | matches no animation. Did you mean "walk"?
            'overrides': [{'paths': 'props', 'loops': 'walk'}]           | "walk" matches no animation
            """)
    void aSettingThatAppliesToNothingIsReported(String settings, String complaint) throws IOException {
        assertThat(validate(settings, "").exitsWith(1).out())
                .contains("kiln.json:1: warning config-invalid", complaint);
    }

    @Test
    void aRunOverPartOfAProjectBlamesNoSettingForTheRest() throws IOException {
        validate("'loops': ['open'], 'overrides': [{'paths': ['props/**/*.json'], 'loops': ['open']}]", "rigs")
                .succeeds();
    }

    private static List<Json> sarifResults(Path path) {
        String text = Run.kiln("validate", path, "--format", "sarif").out();
        return Json.of(Source.ofText(path, text))
                .get("runs")
                .elements()
                .get(0)
                .get("results")
                .elements();
    }

    private static String fingerprintOf(Json result) {
        return result.get("partialFingerprints").get("primaryLocationLineHash").asString();
    }

    @Test
    void everySarifResultHasALineAndAFingerprintOfItsOwn() {
        List<Json> results = sarifResults(Fixtures.path("broken"));
        assertThat(results).hasSizeGreaterThan(20).allSatisfy(result -> {
            Json place = result.get("locations").elements().get(0).get("physicalLocation");
            assertThat(place.get("region").get("startLine").asInt()).isPositive();
        });
        assertThat(results).extracting(ValidateOversightsTest::fingerprintOf).doesNotHaveDuplicates();
    }

    @Test
    void aFingerprintOutlivesMovedLinesAndBracesAreDoubled() throws IOException {
        Path file = skeleton("a.json", "4.2", "'{0}': 1");
        Json before = sarifResults(file).get(0);
        Json after = sarifResults(skeleton("a.json", "4.2", "\n\n'{0}': 1")).get(0);
        assertThat(fingerprintOf(after)).isEqualTo(fingerprintOf(before));
        assertThat(before.get("message").get("text").asString()).contains("\"{{0}}\"");
    }
}
