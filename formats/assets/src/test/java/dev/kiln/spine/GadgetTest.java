package dev.kiln.spine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.io.Source;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.Vertices;
import dev.kiln.spine.version.AttachmentType;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.text.TextEncoding;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The fixtures that have every feature of each version, in both encodings. */
class GadgetTest {
    @ParameterizedTest
    @EnumSource
    void readsWithoutARemarkAndTakesTheVersionsBehaviours(SpineVersion version) {
        for (String ending : List.of(".json", ".skel")) {
            Skeletons.Reading reading = Skeletons.read(Skeletons.gadget(version, ending));
            assertThat(reading.diagnostics()).isEmpty();
            assertThat(SpineVersion.of(reading.rig().orElseThrow())).contains(version);
            assertThat(reading.rig().orElseThrow().behaviours()).isEqualTo(version.behaviours());
        }
    }

    @ParameterizedTest
    @EnumSource
    void bothEncodingsGiveOneRig(SpineVersion version) {
        Rig json = Skeletons.rig(Skeletons.gadget(version, ".json"));
        Rig binary = Skeletons.rig(Skeletons.gadget(version, ".skel"));
        if (version == SpineVersion.V3_8) {
            // Writing 3.8 turns handles back into fractions, which rounds them.
            assertThat(binary.withAnimations(List.of())).isEqualTo(json.withAnimations(List.of()));
            Skeletons.assertPlaysAlike(json, binary, 0.001);
        } else {
            assertThat(binary).isEqualTo(json);
        }
    }

    @ParameterizedTest
    @EnumSource(from = "V3_7")
    void givesThePosesOfTheOfficialRuntime(SpineVersion version) {
        Skeletons.assertGivesPoses(
                Skeletons.rig(Skeletons.gadget(version, ".json")), Skeletons.gadget(version, ".poses.json.gz"), 0.01);
    }

    /** These frozen files gave the reference poses in the official runtimes. */
    @ParameterizedTest
    @EnumSource(from = "V3_8")
    void writesTheFrozenBytes(SpineVersion version) {
        assertThat(Skeletons.write(Skeletons.rig(Skeletons.gadget(version, ".json")))
                        .bytes())
                .isEqualTo(Skeletons.gadget(version, ".skel").bytes());
    }

    @Test
    void theNewestHasEveryKindOfAttachmentAndTimeline() {
        Rig rig = Skeletons.rig(Skeletons.gadget(SpineVersion.V4_3, ".skel"));
        List<Timeline> timelines = rig.animation("work").orElseThrow().timelines();
        assertThat(rig.skins().get(0).entries().stream()
                        .map(it -> it.attachment().getClass())
                        .distinct())
                .hasSize(AttachmentType.values().length);
        assertThat(timelines.stream().map(Timeline::getClass).distinct()).hasSize(9);
        assertThat(timelines.stream()
                        .filter(Timeline.Values.class::isInstance)
                        .map(it -> ((Timeline.Values) it).property()))
                .containsAll(List.of(Property.values()));
        assertThat(rig.skins().get(0).entries())
                .extracting(Skin.Entry::attachment)
                .contains(
                        new Attachment.Point("muzzle", 30, 1, 45),
                        new Attachment.BoundingBox("hit", Vertices.plain(Floats.of(0, 0, 9, 0, 0, 9))));
    }

    @ParameterizedTest
    @EnumSource
    void aFileCutAnywhereIsRefusedWithAPlace(SpineVersion version) {
        Source whole = Skeletons.gadget(version, ".skel");
        for (int length = 0; length < whole.bytes().length; length++) {
            Skeletons.Reading reading = Skeletons.read(new Source(whole.file(), Arrays.copyOf(whole.bytes(), length)));
            assertThat(reading.rig()).isEmpty();
            assertThat(reading.only().where().offset()).isBetween(0L, (long) length);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedByteGivesADiagnosticOrARigThatCanBePosed(SpineVersion version) {
        Source whole = Skeletons.gadget(version, ".skel");
        Random random = new Random(version.ordinal());
        for (int round = 0; round < 600; round++) {
            byte[] bytes = whole.bytes().clone();
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            Skeletons.Reading reading = Skeletons.read(new Source(whole.file(), bytes));
            assertThat(reading.rig().isEmpty())
                    .isEqualTo(reading.diagnostics().stream().anyMatch(Diagnostic::isError));
            reading.rig()
                    .ifPresent(rig -> new Sampler(CompiledRig.of(rig), rig.skins())
                            .at(rig.animations().get(0), 0.1));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"V2_1", "V3_2", "V3_6", "V3_8", "V4_2", "V4_3"})
    void aJsonValueOfAnyOtherTypeGivesALocatedDiagnosticAtWorst(SpineVersion version) {
        String text = TextEncoding.decode(Skeletons.gadget(version, ".json"));
        List<MatchResult> values = Pattern.compile("(?<=: |\\[)(\"[^\"]*\"|[-.\\d]+|\\[[^\\[\\]]*]|\\{[^{}]*})(?!:)")
                .matcher(text)
                .results()
                .toList();
        List<String> others = List.of("null", "-1", "2000000000", "1e99", "true", "\"x\"", "[]", "[7]", "{}", "[{}]");
        Random random = new Random(version.ordinal());
        for (MatchResult value : values) {
            String changed = text.substring(0, value.start())
                    + others.get(random.nextInt(others.size()))
                    + text.substring(value.end());
            assertThat(Skeletons.read(Source.ofText(Path.of("test.json"), changed))
                            .diagnostics())
                    .allMatch(it -> it.where().line() > 0);
        }
    }

    @Test
    void bytesAfterTheEndAreRefused() {
        Source whole = Skeletons.gadget(SpineVersion.V4_2, ".skel");
        Source longer = new Source(whole.file(), Arrays.copyOf(whole.bytes(), whole.bytes().length + 3));
        assertThat(Skeletons.read(longer).only().problem()).isEqualTo("the skeleton ends 3 bytes before the file");
    }

    @Test
    void aBinaryOfAnUnknownVersionOrBetaLayoutSaysSo() {
        assertThat(Skeletons.read(relabelled("4.9.43")).only().problem()).contains("\"4.9.43\"", "2.1 to 4.3");
        Skeletons.Reading beta = Skeletons.read(relabelled("4.3.1-beta"));
        assertThat(beta.rules()).containsExactly("version-unreliable", "version-unsupported");
    }

    private static Source relabelled(String version) {
        Source source = Skeletons.gadget(SpineVersion.V4_2, ".skel");
        String bytes = new String(source.bytes(), StandardCharsets.ISO_8859_1)
                .replace((char) 7 + "4.2.43", (char) (version.length() + 1) + version);
        return new Source(source.file(), bytes.getBytes(StandardCharsets.ISO_8859_1));
    }
}
