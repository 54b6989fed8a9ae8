package dev.kiln.spine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.compare.PoseComparison;
import dev.kiln.diagnostic.Location;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.TimelineNames;
import dev.kiln.spine.upgrade.SpineUpgrade;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.work.Workers;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@EnabledIf(Corpus.AVAILABLE)
class SpineCorpusTest {
    /** JSON exports round most numbers to 2 decimals. */
    private static final double ROUNDING = 0.011;

    private static final Pattern NUMBER = Pattern.compile("-?\\d+\\.\\d+(E-?\\d+)?");

    static List<Path> binaries() {
        return Corpus.files("spine", ".skel");
    }

    static List<Path> jsonOf38() {
        return Corpus.files("spine/3.8", ".json");
    }

    private static Source twin(Path file, String ending) {
        return new Inputs().read(file.resolveSibling(FileNames.baseName(file) + ending));
    }

    private static Rig readCleanly(Source source) {
        Skeletons.Reading reading = Skeletons.read(source);
        assertThat(reading.diagnostics()).allMatch(it -> it.problem().contains("-beta") && !it.isError());
        return reading.rig().orElseThrow();
    }

    /** Two parts print alike but for the rounding of their numbers. */
    private static void assertAlike(Object expected, Object actual) {
        String wanted = expected.toString();
        String got = actual.toString();
        assertThat(NUMBER.matcher(got).replaceAll("#"))
                .isEqualTo(NUMBER.matcher(wanted).replaceAll("#"));
        assertThat(numbers(got)).as(wanted).containsExactly(numbers(wanted), Offset.offset(ROUNDING));
    }

    private static double[] numbers(String text) {
        return NUMBER.matcher(text)
                .results()
                .mapToDouble(it -> Double.parseDouble(it.group()))
                .toArray();
    }

    private static SortedMap<String, Object> attachments(Rig rig) {
        SortedMap<String, Object> all = new TreeMap<>();
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                // A link is told by where it leads, since the two exports list skins and entries in different orders.
                Object part = entry.attachment() instanceof Attachment.LinkedMesh link
                        ? List.of(
                                link.name(),
                                link.picture(),
                                link.inheritsTimelines(),
                                rig.geometryOf(link).name())
                        : entry.attachment();
                all.put(skin.name() + "/" + entry.slot() + "/" + entry.key(), part);
            }
        }
        return all;
    }

    private static List<String> outline(Rig rig) {
        return rig.animations().stream()
                .flatMap(animation -> animation.timelines().stream()
                        .map(it -> animation.name() + ": " + TimelineNames.describe(rig, it) + ", "
                                + it.keys().size()))
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("binaries")
    void bothExportsGiveOneRigAndWritingKeepsIt(Path file) {
        Rig binary = readCleanly(twin(file, ".skel"));
        Rig json = readCleanly(twin(file, ".json"));
        assertAlike(json.bones(), binary.bones());
        assertThat(binary.slots()).isEqualTo(json.slots());
        assertThat(binary.events()).isEqualTo(json.events());
        assertThat(binary.constraints().stream().map(Constraint::name))
                .isEqualTo(json.constraints().stream().map(Constraint::name).toList());
        assertAlike(attachments(json), attachments(binary));
        assertThat(outline(binary)).isEqualTo(outline(json));

        SpineVersion version = SpineVersion.of(binary).orElseThrow();
        if (!version.isBefore(SpineVersion.V4_0)) {
            Rig again = Skeletons.rig(Skeletons.write(binary));
            assertThat(again.bones()).isEqualTo(binary.bones());
            assertAlike(binary.constraints(), again.constraints());
            assertThat(again.skins().equals(binary.skins())).isTrue();
            assertThat(again.animations().equals(binary.animations())).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "4.2/cloud-pot, 3.8, true",
        "4.3/cloud-pot, 4.2, true",
        "4.2/raptor, 3.8, false",
        "4.3/spineboy, 3.8, false"
    })
    void aDowngradeKeepsTheReferencePosesAndBakesOnlyPhysics(String folder, String version, boolean baked) {
        Path file = Corpus.files("spine/" + folder, ".json").get(0);
        VersionChange change = VersionChange.of(
                readCleanly(twin(file, ".json")),
                SpineVersion.parse(version).orElseThrow(),
                0.5,
                true,
                Location.of(file),
                Workers.SERIAL);
        Skeletons.assertGivesPoses(Skeletons.rig(Skeletons.write(change.rig())), twin(file, ".poses.json.gz"), 0.5);
        assertThat(!change.log().bones(change.rig()).isEmpty()).isEqualTo(baked);
    }

    @ParameterizedTest
    @MethodSource("jsonOf38")
    void spine38KeepsItsReferencePosesWhenWrittenAndUpgraded(Path file) {
        Rig rig = readCleanly(twin(file, ".json"));
        Source poses = twin(file, ".poses.json.gz");
        for (SpineVersion version : List.of(SpineVersion.V3_8, SpineVersion.V4_2)) {
            Rig result = Skeletons.rig(Skeletons.write(SpineUpgrade.to(version, rig)));
            Skeletons.assertGivesPoses(result, poses, PoseComparison.DEFAULT_TOLERANCE);
        }
    }
}
