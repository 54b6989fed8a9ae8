package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.check.Budget;
import dev.kiln.cli.Run;
import dev.kiln.diagnostic.Rule;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A file or folder below {@code fixtures/broken} whose name starts with a rule's id must break that rule. */
class BrokenFixturesTest {
    private static final Path BROKEN = Fixtures.path("broken");

    static List<Path> seededFaults() throws IOException {
        try (Stream<Path> all = Files.walk(BROKEN)) {
            return all.map(BROKEN::relativize)
                    .filter(path -> ruleOf(path).isPresent())
                    .sorted()
                    .toList();
        }
    }

    private static Optional<Rule> ruleOf(Path path) {
        return Rule.withId(FileNames.name(path).split("\\.", -1)[0]);
    }

    @ParameterizedTest
    @MethodSource("seededFaults")
    void breaksItsRule(Path fixture) {
        String rule = ruleOf(fixture).orElseThrow().id();
        List<String> found = rulesBrokenBy(BROKEN.resolve(fixture));
        assertThat(found).contains(rule);
        if (fixture.startsWith("validate")) {
            assertThat(found).as("one fault, and no consequences").hasSize(1);
        }
    }

    @Test
    void everyBudgetIsBroken() {
        Path seeded = BROKEN.resolve("validate");
        assertThat(rulesBrokenBy(seeded.resolve("over-budget.json"), seeded.resolve("atlases/over-budget.atlas")))
                .hasSameElementsAs(
                        Stream.of(Budget.values()).map(it -> it.rule().id()).toList());
    }

    private static List<String> rulesBrokenBy(Path... paths) {
        Object[] arguments = Stream.concat(Stream.of("validate", "--format=json"), Stream.of(paths))
                .toArray();
        return Run.kiln(arguments).json().get("diagnostics").elements().stream()
                .map(diagnostic -> diagnostic.get("rule").asString())
                .toList();
    }
}
