package dev.kiln.cli.build;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.kiln.cli.Run;
import dev.kiln.cli.command.Commands;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Model.OptionSpec;

class SchemaTest {
    private static final String TEXT = Run.kiln("init", "--schema").succeeds().out();
    private static final Json SCHEMA = Json.of(Source.ofText(Path.of("schema"), TEXT));

    static List<String> commands() {
        return StepKind.COMMANDS;
    }

    static List<String> faultsOf(String project) {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(TEXT)
                .validate(project, InputFormat.JSON)
                .stream()
                .map(Object::toString)
                .toList();
    }

    private static Map<String, OptionSpec> optionsOf(String command) {
        return StepArguments.stepOptions(Commands.parser(command).getCommandSpec());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aStepHasTheOptionsOfItsCommand(String command) {
        Set<String> keys = new HashSet<>(optionsOf(command).keySet());
        keys.addAll(List.of(command, Step.EXCLUDE));

        assertThat(SCHEMA.get("definitions")
                        .get(command + "-step")
                        .get("properties")
                        .members())
                .extracting(Json::key)
                .containsExactlyInAnyOrderElementsOf(keys);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyPathOptionIsKnownAsOne(String command) {
        optionsOf(command)
                .forEach((key, option) ->
                        assertThat(Step.isPath(key)).as(key).isEqualTo(option.auxiliaryTypes()[0] == Path.class));
    }

    @Test
    void acceptsTheDemoAndRefusesAMisspeltKey() throws IOException {
        String demo = Files.readString(Fixtures.path("demo/kiln.json"));

        assertThat(faultsOf(demo)).isEmpty();
        assertThat(faultsOf(demo.replace("\"animation\"", "\"animaton\""))).isNotEmpty();
        assertThat(SCHEMA.get("properties").members()).extracting(Json::key).isEqualTo(Project.KEYS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true  | 'no-trim': true                |
            true  | 'format': 'pixi,css'           |
            true  | 'format': ['libgdx', 'css']    |
            true  | 'scale': '1,0.5'               |
            true  | 'padding': 1024, 'border': 2.0 |
            true  | 'max-size': '64x32'            |
            true  | 'pivot': [0.5, 1]              |
            true  | 'pivot': '0.5,1'               |
            true  | 'skeleton': [], 'exclude': []  |
            false | 'pivot': 1                     |
            false | 'pivot': [1, 1, 1]             |
            false | 'format': 'PIXI'               |
            false | 'padding': '2'                 |
            false | 'padding': 1025                |
            false | 'padding': 0.5                 |
            false | 'padding': null                |
            false | 'scale': 0                     |
            false | 'max-size': 'big'              |
            false | 'max-size': 0                  |
            false | 'trim': 1                      |
            false | 'no-padding': true             |
            false | 'threads': 2                   |
            false | 'skeleton': 5                  |
            true  | | 'validation': {'budgets': {'triangles': 9, 'budget-bones': null, 'file-size': '1 MiB'}}
            true  | | 'validation': {'spine-version': 4.0, 'rules': {'page-missing': 'off'}, 'loops': null}
            true  | | 'validation': {'spine-version': '4.3.75-beta'}
            false | | 'validation': {'spine-version': 4.9}
            false | | 'validation': {'budgets': {'bones': '1 MB'}}
            false | | 'validation': {'budgets': {'bones': -1}}
            false | | 'validation': {'rules': {'page-mising': 'off'}}
            false | | 'validation': {'overrides': [{'paths': []}]}
            false | | '$schema': 7
            """)
    void theSchemaAndKilnAcceptTheSameFiles(boolean valid, String options, String settings, @TempDir Path temp) {
        String text = ("{'steps': [{'pack': 'sprites', 'output': 'out/a'" + (options == null ? "" : ", " + options)
                        + "}]" + (settings == null ? "" : ", " + settings) + "}")
                .replace('\'', '"');
        SampleProject project = new SampleProject(temp, "", "hero");
        project.write("kiln.json", text);

        project.build().exitsWith(valid ? 0 : 1);
        assertThat(faultsOf(text).isEmpty()).as("%s", faultsOf(text)).isEqualTo(valid);
    }
}
