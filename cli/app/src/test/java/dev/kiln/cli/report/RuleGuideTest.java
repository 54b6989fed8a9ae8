package dev.kiln.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.check.Budget;
import dev.kiln.check.Policy;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.Source;
import dev.kiln.pipeline.report.RuleGuide;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RuleGuideTest {
    private static final Path PAGE = Fixtures.repository().resolve("docs/validation.md");

    @Test
    void theManualListsEveryRuleAsTheCodeDescribesIt() throws IOException {
        String page = Files.readString(PAGE);
        List<String> rows = page.substring(page.indexOf("\n## Rules"))
                .lines()
                .filter(line -> line.startsWith("| `"))
                .toList();
        assertThat(rows)
                .containsExactlyElementsOf(Stream.of(Rule.values())
                        .map(RuleGuide::of)
                        .map(it -> "| `" + it.rule().id() + "` | " + it.level() + " | " + it.catches() + " |")
                        .toList());
    }

    @Test
    void theManualNamesEveryBudget() throws IOException {
        assertThat(Files.readString(PAGE))
                .contains(Stream.of(Budget.values())
                        .map(it -> "`" + it.id() + "`")
                        .toList());
    }

    @Test
    void theManualsConfigurationIsValid() throws IOException {
        String page = Files.readString(PAGE);
        int start = page.indexOf("```json\n") + "```json\n".length();
        Diagnostics faults = new Diagnostics();
        Policy.read(Source.ofText(Path.of("kiln.json"), page.substring(start, page.indexOf("```", start))), faults);
        assertThat(faults.list()).isEmpty();
    }
}
