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
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A file or folder below {@code fixtures/broken} whose name starts with a rule's id must break that rule. */
class BrokenFixturesTest {
    private static final Path BROKEN = Fixtures.path("broken");

    /** The rules that take more than one file to break, with a command that does. {@code @} is the fixtures' folder. */
    private static final Map<Rule, String> BY_COMMAND = new EnumMap<>(Map.of(
            Rule.FILE_UNREADABLE, "validate @absent.json",
            Rule.SPRITE_TOO_LARGE, "pack @doll.png --max-size 16 -o OUT/atlas",
            Rule.CHANNEL_UNBOUND, "validate OUT/over-budget --model OUT/doll/doll-model.flax",
            Rule.POSE_ERROR_EXCEEDED, "verify @doll.json @weights-not-normalized.json",
            Rule.POSE_MISMATCH, "verify @doll.json @attachment-missing.json",
            Rule.RENDER_MISMATCH, "verify @doll.json @mesh-outside-region/doll.json --pixels --renderer software",
            Rule.FRAME_BLANK, "render @doll.json --viewport=900,900,9,9 --renderer software -o OUT/blank.png",
            Rule.VISIBLE_LOSS, "convert @../convert/screen.json --atlas @doll.atlas --to flax -o OUT",
            Rule.OUTPUT_CONFLICT, "convert @doll.json @region-unused/doll.json -o OUT",
            Rule.OUTPUT_STALE, "build OUT --check"));

    static {
        BY_COMMAND.put(
                Rule.TEXTURE_ERROR_EXCEEDED, "pack @../../demo/images --texture ktx2 --texture-psnr 90 -o OUT/atlas");
    }

    @TempDir
    Path out;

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

    static Set<Rule> rulesOfCommands() {
        return BY_COMMAND.keySet();
    }

    @ParameterizedTest
    @MethodSource("rulesOfCommands")
    void aCommandBreaks(Rule rule) throws IOException {
        Path seeded = BROKEN.resolve("validate");
        if (rule == Rule.CHANNEL_UNBOUND) {
            Run.kiln(
                    "convert",
                    seeded.resolve("doll.json"),
                    seeded.resolve("over-budget.json"),
                    "--to",
                    "flax",
                    "-o",
                    out);
        }
        Files.copy(seeded.resolve("doll.png"), out.resolve("doll.png"));
        Files.writeString(out.resolve("kiln.json"), "{\"steps\": [{\"pack\": \"doll.png\", \"output\": \"out/a\"}]}");
        Run run = Run.kiln(Stream.of(BY_COMMAND.get(rule).split(" "))
                .map(word ->
                        word.startsWith("@") ? seeded.resolve(word.substring(1)) : word.replace("OUT", out.toString()))
                .toArray());
        assertThat(run.out() + run.err()).contains(" " + rule.id() + ": ");
    }

    @Test
    void everyRuleHasASeededFault() throws IOException {
        Set<Rule> seeded = EnumSet.copyOf(BY_COMMAND.keySet());
        seededFaults().forEach(fixture -> seeded.add(ruleOf(fixture).orElseThrow()));
        Stream.of(Budget.values()).forEach(budget -> seeded.add(budget.rule()));
        assertThat(seeded).contains(Rule.values());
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
