package dev.kiln.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Severity;
import dev.kiln.fixtures.Corpus;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

class ValidatorTest {
    private static final Path SEEDED = Fixtures.path("broken/validate");

    @TempDir
    Path folder;

    @BeforeEach
    void copyAHealthyAsset() throws IOException {
        for (String name : List.of("doll.json", "doll.atlas", "doll.png")) {
            Files.copy(SEEDED.resolve(name), folder.resolve(name));
        }
    }

    @Test
    void findsNothingInAHealthyAsset() {
        Report report = check(folder);
        assertThat(report.diagnostics()).isEmpty();
        assertThat(report.files()).extracting(FileNames::name).containsExactly("doll.atlas", "doll.json", "doll.png");
    }

    @Test
    void reportsFaultsOfTheSkeletonItsAtlasAndItsPageTogether() throws IOException {
        edit("doll.json", "\"bone\": \"arm\"", "\"bone\": \"leg\"");
        edit("doll.json", "\"triangles\": [0, 1, 2]", "\"triangles\": [0, 1, 7]");
        edit("doll.json", "\"time\": 1", "\"time\": -1");
        edit("doll.atlas", "body", "torso");
        edit("doll.atlas", "18, 2", "28, 2");
        Files.delete(folder.resolve("doll.png"));
        assertThat(rules(check(folder.resolve("doll.json"))))
                .containsExactly(
                        "page-missing",
                        "region-out-of-bounds",
                        "reference-missing",
                        "region-missing",
                        "mesh-invalid",
                        "key-time-invalid");
    }

    @Test
    void judgesWhatAFaultyAnimationLeavesIntact() throws IOException {
        edit("doll.json", "\"time\": 1", "\"time\": -1");
        edit("doll.json", "\"attachment\": \"cape\"", "\"attachment\": \"cloak\"");
        configure("{\"budgets\": {\"bones\": 1}, \"required\": {\"skins\": [\"red\"]}}");
        assertThat(rules(check(folder)))
                .containsExactly("budget-bones", "required-name-missing", "attachment-missing", "key-time-invalid");
    }

    @Test
    void stillChecksTheAtlasOfASkeletonThatIsRefused() throws IOException {
        edit("doll.json", "4.2.43", "5.0");
        edit("doll.atlas", "18, 2", "28, 2");
        assertThat(rules(check(folder.resolve("doll.json"))))
                .containsExactly("region-out-of-bounds", "version-unsupported");
    }

    @Test
    void staysQuietAboutWhatABrokenAtlasLineHides() throws IOException {
        edit("doll.atlas", "bounds: 2, 2, 12, 12", "bounds: two");
        assertThat(rules(check(folder))).containsExactly("malformed-file");
    }

    @Test
    void reportsABrokenPageOnce() throws IOException {
        Path page = folder.resolve("doll.png");
        Files.write(page, Arrays.copyOf(Files.readAllBytes(page), 60));
        assertThat(rules(check(folder))).containsExactly("malformed-file");
        assertThat(rules(check(folder.resolve("doll.json")))).containsExactly("malformed-file");
    }

    @Test
    void letsTheRectangleOfAMeshOverlapAnother() throws IOException {
        edit("doll.atlas", "18, 2", "10, 2");
        assertThat(rules(check(folder))).isEmpty();
        assertThat(rules(check(folder.resolve("doll.atlas")))).containsExactly("region-overlap");
    }

    @Test
    void countsARegionAsUsedIfAnySkeletonUsesIt() throws IOException {
        edit("doll.atlas", "cape\n", "hat\nbounds: 2, 2, 12, 12\ncape\n");
        assertThat(rules(check(folder))).containsExactly("region-unused");
        Files.copy(folder.resolve("doll.json"), folder.resolve("doll-hat.json"));
        edit("doll-hat.json", "\"width\": 12", "\"path\": \"hat\", \"width\": 12");
        assertThat(rules(check(folder))).isEmpty();
    }

    @Test
    void measuresWhatCanBeCountedByHand() {
        Map<String, Double> figures = new TreeMap<>();
        for (Measurement it : check(SEEDED.resolve("over-budget.json")).measurements()) {
            figures.putIfAbsent(it.budget().id(), it.value());
        }
        // A quad and an additive triangle, with 2 bones on one corner, under a square mask.
        assertThat(figures)
                .containsEntry("bones", 4.0)
                .containsEntry("ik-constraints", 1.0)
                .containsEntry("path-constraints", 0.0)
                .containsEntry("timelines", 2.0)
                .containsEntry("vertices", 7.0)
                .containsEntry("triangles", 3.0)
                .containsEntry("vertex-transforms", 8.0)
                .containsEntry("bone-influences", 2.0)
                .containsEntry("deform-values", 8.0)
                .containsEntry("clipping", 28.0)
                .containsEntry("draw-calls", 2.0)
                .containsEntry("page-size", 32.0)
                .containsEntry("texture-memory", 32 * 16 * 4.0);
    }

    @Test
    void measuresOverdrawAsAreaDrawnOverAreaCovered() {
        // The cape covers half of the body in the setup pose.
        assertThat(peak(Budget.OVERDRAW).value()).isCloseTo(1.5, Offset.offset(0.02));
    }

    @Test
    void findsAPeakThatLastsLessThanAFrame() throws IOException {
        edit("doll.json", ", \"attachment\": \"cape\"", "");
        String flash = "[{\"time\": 0.51, \"name\": \"cape\"}, {\"time\": 0.515}]";
        edit("doll.json", "\"wave\": {", "\"wave\": {\"slots\": {\"cape\": {\"attachment\": " + flash + "}}, ");
        assertThat(peak(Budget.VERTICES).value()).isEqualTo(7);
        assertThat(peak(Budget.VERTICES).at()).isEqualTo("animation \"wave\" at 0.51 s");
    }

    @Test
    void acceptsALoopThatEndsAFullTurnOn() throws IOException {
        configure("{\"loops\": \"w*\"}");
        assertThat(rules(check(folder))).containsExactly("loop-pops");
        edit("doll.json", "\"value\": 90", "\"value\": 360");
        assertThat(rules(check(folder))).isEmpty();
    }

    @Test
    void appliesOverridesInOrderToThePathsThatTheyCover() throws IOException {
        Path boss = Files.createDirectories(folder.resolve("bosses/ogre"));
        for (String name : List.of("doll.json", "doll.atlas", "doll.png")) {
            Files.copy(folder.resolve(name), boss.resolve(name));
        }
        configure("""
                {"budgets": {"bones": 1, "texture-memory": "2 KiB"}, "required": {"events": ["step"]},
                 "overrides": [
                   {"paths": ["bosses"], "budgets": {"bones": null}, "rules": {"required-name-missing": "off"}},
                   {"paths": ["*.json"], "rules": {"budget-bones": "warning"}}]}""");
        assertThat(check(folder).diagnostics())
                .extracting(it -> folder.relativize(it.where().file()) + " " + it.severity() + " " + it.rule())
                .containsExactly("doll.json WARNING BUDGET_BONES", "doll.json ERROR REQUIRED_NAME_MISSING");
    }

    @Test
    void reportsEveryFaultySettingAndKeepsTheOthers() throws IOException {
        Files.writeString(folder.resolve("kiln.json"), """
                {"budgets": {},
                 "validation": {"spine-verison": "4.2",
                   "budgets": {"bones": 1, "pages": -1},
                   "rules": {"region-mising": "off", "loop-pops": "quiet"},
                   "overrides": [{"alpha": "straight"}]}}""");
        assertThat(check(folder).diagnostics())
                .extracting(it -> it.where().line() + " " + it.message())
                .satisfiesExactly(
                        it -> assertThat(it).contains("2 bones is over the budget of 1"),
                        it -> assertThat(it).startsWith("1 ").contains("Move it into \"validation\""),
                        it -> assertThat(it).startsWith("2 ").contains("Did you mean \"spine-version\"?"),
                        it -> assertThat(it).startsWith("3 ").contains("must be 0 or more"),
                        it -> assertThat(it).startsWith("4 ").contains("error, warning, info, off"),
                        it -> assertThat(it).startsWith("4 ").contains("Did you mean \"region-missing\"?"),
                        it -> assertThat(it).startsWith("5 ").contains("no \"paths\""));
    }

    @Test
    @EnabledIf(Corpus.AVAILABLE)
    void raisesNoErrorAndFewWarningsOnRealAssets() {
        List<Path> folders =
                Stream.of("spine", "laya", "spx", "flax").map(Corpus::path).toList();
        Report report = Validator.check(folders, ValidationOptions.DEFAULT);
        // That controller lies in the corpus without the .meta file of its clip.
        assertThat(report.diagnostics())
                .filteredOn(Diagnostic::isError)
                .allSatisfy(it -> assertThat(it.toString()).contains("hammer_hit.mcc", "reference-missing"));
        assertThat(report.count(Severity.WARNING)).isLessThan(report.files().size() / 8);
    }

    private Measurement peak(Budget budget) {
        return check(folder).measurements().stream()
                .filter(it -> it.budget() == budget)
                .findFirst()
                .orElseThrow();
    }

    private static Report check(Path path) {
        return Validator.check(List.of(path), ValidationOptions.DEFAULT);
    }

    private static List<String> rules(Report report) {
        return report.diagnostics().stream().map(it -> it.rule().id()).toList();
    }

    private void configure(String validation) throws IOException {
        Files.writeString(folder.resolve("kiln.json"), "{\"validation\": " + validation + "}");
    }

    private void edit(String name, String from, String to) throws IOException {
        String text = Files.readString(folder.resolve(name));
        assertThat(text).contains(from);
        Files.writeString(folder.resolve(name), text.replace(from, to));
    }
}
