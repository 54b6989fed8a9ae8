package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.kiln.cli.Run;
import dev.kiln.diagnostic.Rule;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.json.Json;
import dev.kiln.json.JsonText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class ValidateCommandTest {
    private static final Path SEEDED = Fixtures.path("broken/validate");
    private static final String AWKWARD = "<a href=\"x\">&'%0A::error ::\n::warning ]]>\u0001 \u9f8d";

    @TempDir
    Path folder;

    @Test
    void failsOnErrorsAndOnlyIfStrictOnWarnings() {
        Run.kiln("validate", SEEDED.resolve("doll.json"), "--strict").succeeds();
        Run.kiln("validate", SEEDED.resolve("keys-redundant.json"), "--strict").succeeds();
        Run.kiln("validate", SEEDED.resolve("loop-pops.json")).succeeds();
        Run.kiln("validate", SEEDED.resolve("loop-pops.json"), "--strict").exitsWith(1);
        Run.kiln("validate", SEEDED.resolve("atlas-missing")).exitsWith(1);
        Run.kiln("validate", SEEDED.resolve("atlas-missing"), "--no-textures").succeeds();
        Run.kiln("validate", folder).exitsWith(1);
        Run.kiln("validate", folder.resolve("absent")).exitsWith(1);
        Run.kiln("validate").exitsWith(2);
    }

    @Test
    void printsEachFindingWithItsPlaceAndRemedy() {
        Path file = SEEDED.resolve("region-missing.json");
        assertThat(Run.kiln("validate", file, "--quiet").exitsWith(1).out())
                .isEqualTo(file + ":12: error region-missing: slot \"body\" of skin \"default\" uses \"Body\","
                        + " which doll.atlas lacks. Did you mean \"body\"?\n");
    }

    @Test
    void takesANamedConfigurationOverTheNearest() throws IOException {
        Path config = Files.writeString(folder.resolve("ci.json"), "{\"validation\": {\"spine-version\": \"4.1\"}}");
        Run.kiln("validate", SEEDED.resolve("version-mismatch.json"), "--config", config)
                .succeeds();
    }

    @Test
    void writesTheReportOfARunThatFails() throws IOException {
        Path report = folder.resolve("reports/kiln.json");
        Run run = Run.kiln("validate", SEEDED.resolve("mesh-invalid.json"), "--format", "json", "-o", report);
        assertThat(run.exitsWith(1).out()).contains("error mesh-invalid");
        assertThat(Files.readString(report)).contains("\"rule\": \"mesh-invalid\"");
    }

    @Test
    void reportsTheSameOnAnyNumberOfThreads() {
        assertThat(Run.kiln("validate", SEEDED, "--format", "json", "--threads", 5)
                        .out())
                .isEqualTo(Run.kiln("validate", SEEDED, "--format", "json", "--threads", 1)
                        .out());
    }

    @Test
    void shardsTogetherReportWhatOneRunDoes() throws IOException {
        // A fault in a configuration is reported by every shard that it governs.
        Path config = Files.writeString(folder.resolve("none.json"), "{}");
        Path broken = Fixtures.path("broken");
        Json whole = Run.kiln("validate", broken, "--format", "json", "--config", config)
                .json();
        List<Json> shards = IntStream.rangeClosed(1, 3)
                .mapToObj(
                        i -> Run.kiln("validate", broken, "--format", "json", "--config", config, "--shard", i + "/3"))
                .map(Run::json)
                .toList();
        for (String list : List.of("diagnostics", "budgets", "files")) {
            assertThat(shards.stream().flatMap(shard -> entries(shard, list)))
                    .containsExactlyInAnyOrderElementsOf(entries(whole, list).toList());
        }
        assertThat(shards)
                .allSatisfy(shard -> assertThat(entries(shard, "files")).isNotEmpty());
    }

    private static Stream<String> entries(Json report, String list) {
        return report.get(list).elements().stream()
                .map(it -> it.isString()
                        ? it.asString()
                        : it.get("file").asString()
                                + it.get("rule").asString()
                                + it.get("message").asString("")
                                + it.get("value").asDouble(0));
    }

    @Test
    void keepsNamesAsTextInJson() throws IOException {
        Json finding = awkward("json").json().get("diagnostics").elements().get(0);
        assertThat(finding.get("message").asString()).contains(AWKWARD);
        assertThat(finding.get("file").asString()).endsWith("a, b %.json");
        assertThat(finding.get("line").asInt()).isEqualTo(12);
    }

    @Test
    void keepsAFindingOnOneLineOfText() throws IOException {
        assertThat(awkward("text").out().lines()).noneMatch(line -> line.startsWith("::warning"));
    }

    @Test
    void escapesNamesInGithubAnnotations() throws IOException {
        assertThat(awkward("github").out().lines().filter(line -> line.startsWith("::error")))
                .singleElement()
                .asString()
                .contains(
                        "a%2C b %25.json,line=12,title=region-missing::",
                        "a, b %25.json:12: slot", "%250A::error ::%0A::warning");
    }

    @Test
    void writesJunitXmlThatParses() throws Exception {
        Document xml = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(awkward("junit").out().getBytes(StandardCharsets.UTF_8)));
        assertThat(xml.getDocumentElement().getAttribute("tests")).isEqualTo("3");
        assertThat(xml.getDocumentElement().getAttribute("failures")).isEqualTo("1");
        assertThat(xml.getElementsByTagName("failure").item(0).getTextContent())
                .contains(AWKWARD.replace('\u0001', '\ufffd'));
    }

    @Test
    void writesSarifThatTheOfficialSchemaAccepts() throws IOException {
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json"));
        Run everything = Run.kiln("validate", Fixtures.path("broken"), "--format", "sarif");
        Run healthy = Run.kiln("validate", SEEDED.resolve("doll.json"), "--format", "sarif");
        Run awkward = awkward("sarif");
        for (Run run : List.of(everything, healthy, awkward)) {
            assertThat(schema.validate(run.out(), InputFormat.JSON)).isEmpty();
        }
        assertThat(schema.validate(everything.out().replace("\"note\"", "\"info\""), InputFormat.JSON))
                .isNotEmpty();
        assertThat(awkward.out()).contains("a,%20b%20%25.json");
    }

    @Test
    void explainsARuleAndSuggestsOneThatIsMisspelt() {
        assertThat(Run.kiln("validate", "--explain", "budget-vertices")
                        .succeeds()
                        .out())
                .contains("budget-vertices (budget)", "\"triangles\": N");
        assertThat(Run.kiln("validate", "--explain", "region-mising")
                        .exitsWith(2)
                        .err())
                .contains("Did you mean \"region-missing\"?");
        assertThat(Run.kiln("validate", "--rules").succeeds().out()).hasLineCount(Rule.values().length);
    }

    private Run awkward(String format) throws IOException {
        Files.copy(SEEDED.resolve("doll.atlas"), folder.resolve("doll.atlas"));
        Files.copy(SEEDED.resolve("doll.png"), folder.resolve("doll.png"));
        String skeleton = Files.readString(SEEDED.resolve("region-missing.json"));
        Files.writeString(folder.resolve("a, b %.json"), skeleton.replace("\"Body\"", JsonText.compact(AWKWARD)));
        return Run.kiln("validate", folder, "--format", format).exitsWith(1);
    }
}
