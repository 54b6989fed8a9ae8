package dev.kiln.spine.skel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.io.Source;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.Skeletons;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.version.SpineVersion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SkelWriterTest {
    private static final String TRIANGLE = "'type': 'mesh', 'uvs': [0,0, 1,0, 0,1], 'vertices': [0,0, 9,0, 0,9]";

    private static Rig again(Rig rig) {
        return Skeletons.rig(Skeletons.write(rig));
    }

    private static List<String> complaints(Source source) {
        Diagnostics diagnostics = new Diagnostics();
        SkelWriter.write(Skeletons.rig(source), new EditorData(), new Places(source.file()), diagnostics);
        return diagnostics.list().stream()
                .map(it -> it.rule().id() + ": " + it.problem())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"3.8.75, 3.8.00", "4.3.75-beta, 4.3.00", "4.2, 4.2.00", "4.1.24, 4.1.24"})
    void statesAVersionThatTheRuntimesAccept(String source, String written) {
        assertThat(again(Skeletons.rig(Skeletons.json(source, ""))).origin().version())
                .isEqualTo(written);
    }

    @ParameterizedTest
    @CsvSource({"'', 3", "'0,1,2', 3", "'0,1,2, 2,1,0', 6", "'0,1,2, 0,1,2, 0,1,2, 0,1,2, 2,1,0', 15"})
    void aMeshWhoseHullContradictsItsTrianglesKeepsThem(String triangles, int corners) {
        Rig rig = Skeletons.rig(Skeletons.json(
                "4.2.1",
                "'skins': [{'name': 'default', 'attachments': {'skin': {'a': {" + TRIANGLE + ", 'triangles': ["
                        + triangles + "]}}}}]"));
        AttachmentRef first = new AttachmentRef(0, 0);
        int[] own =
                ((Attachment.Mesh) rig.entry(first).attachment()).triangles().toArray();
        assertThat(((Attachment.Mesh) again(rig).entry(first).attachment()).triangles())
                .isEqualTo(Ints.of(Arrays.copyOf(own, corners)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.8.99", "4.1.1", "4.3.1"})
    void aDefaultSkinThatIsNotFirstKeepsItsLinksAndKeys(String version) {
        boolean newest = version.startsWith("4.3");
        String keys = "[{'vertices': [3, 4]}]";
        Rig rig = Skeletons.rig(Skeletons.json(
                version,
                "'skins': [{'name': 'elf', 'attachments': {'skin': {'a': {'type': 'linkedmesh', '"
                        + (newest ? "source" : "parent") + "': 'a'}}}}, {'name': 'bare'},"
                        + "{'name': 'default', 'attachments': {'skin': {'a': {" + TRIANGLE
                        + ", 'triangles': [0,1,2]}}}}],"
                        + "'animations': {'go': {'" + (version.startsWith("3") ? "deform" : "attachments")
                        + "': {'default': {'skin': {'a': "
                        + (version.startsWith("3") ? keys : "{'deform': " + keys + "}")
                        + "}}}}}"));
        assertThat(again(rig).skins()).extracting(Skin::name).containsExactly("default", "elf", "bare");
        Skeletons.assertPlaysAlike(rig, again(rig), 0);
    }

    @Test
    void namesOfAnyScriptSurvive() {
        String name = "é走" + Character.toString(0x1f525);
        Rig rig = Skeletons.rig(Skeletons.json("4.2.1", "'animations': {'" + name + "': {}}"));
        Source written = Skeletons.write(rig);
        assertThat(Skeletons.rig(written).animation(name)).isPresent();

        // The same name with its last character as four bytes, and not as two surrogates of three.
        String text = HexFormat.of().formatHex(written.bytes());
        String plain = text.replace("0cc3a9e8b5b0eda0bdedb4a5", "0ac3a9e8b5b0f09f94a5");
        assertThat(plain).isNotEqualTo(text);
        assertThat(Skeletons.rig(new Source(written.file(), HexFormat.of().parseHex(plain)))
                        .animation(name))
                .isPresent();
    }

    @Test
    void aDurationPastTheLastKeyIsKept() {
        Rig rig = Skeletons.rig(Skeletons.gadget(SpineVersion.V4_2, ".json"));
        Rig longer = rig.withAnimations(List.of(
                new Animation("keyed", 3, 0, rig.animations().get(1).timelines()),
                new Animation("still", 2, 0, List.of())));
        assertThat(again(longer).animations()).extracting(Animation::duration).containsExactly(3f, 2f);
        Skeletons.assertPlaysAlike(longer, again(longer), 0);
    }

    @Test
    void whatTheFormatCannotHoldIsNamed() {
        assertThat(complaints(Skeletons.text("{'skeleton': {'spine': '4.2'}, 'bones': [{'name': 'a'}, {'name': 'b'}],"
                        + "'physics': [{'name': 'p', 'bone': 'b', 'fps': 300}]}")))
                .containsExactly(
                        "feature-unsupported: a binary skeleton of Spine 4.2 cannot hold a second root,"
                                + " as bone \"b\" is",
                        "feature-unsupported: a binary skeleton of Spine 4.2 cannot hold an fps above 255, as that"
                                + " of constraint \"p\"");
        assertThat(complaints(Skeletons.json(
                        "4.2.1",
                        "'skins': [{'name': 'default', 'bones': ['arm'],"
                                + " 'attachments': {'skin': {'a': {'type': 'point'}}}}]")))
                .containsExactly("feature-dropped: a binary skeleton has no place for the bones and constraints of the"
                        + " default skin");
    }

    @Test
    void anyOrderOfSlotsSurvives() {
        Rig rig = Skeletons.rig(Skeletons.gadget(SpineVersion.V4_1, ".json"));
        List<Integer> slots =
                new ArrayList<>(IntStream.range(0, rig.slots().size()).boxed().toList());
        List<Timeline.OrderKey> keys = new ArrayList<>();
        Random random = new Random(1);
        for (int i = 0; i < 50; i++) {
            Collections.shuffle(slots, random);
            keys.add(new Timeline.OrderKey(
                    i, Ints.of(slots.stream().mapToInt(Integer::intValue).toArray())));
        }
        Rig shuffled = rig.withAnimations(
                List.of(Animation.endingAtLastKey("go", List.of(new Timeline.DrawOrder(Ints.EMPTY, keys)))));
        assertThat(again(shuffled).animations()).isEqualTo(shuffled.animations());
    }

    /** A .kiln with reduced keys may have turns of any size, and a curve for each channel that may even bulge. */
    @ParameterizedTest
    @EnumSource(names = {"ROTATE", "TRANSLATE"})
    void keysThatSpine38CannotSayAreSplitIntoOnesThatItCan(Property property) {
        Random random = new Random(2);
        List<Key> keys = new ArrayList<>();
        for (int second = 0; second < 12; second++) {
            float[] values = new float[property.channels()];
            float[] handles = new float[4 * values.length];
            for (int c = 0; c < values.length; c++) {
                values[c] = 90 * (random.nextInt(9) - 4);
                float[] own = {
                    second + 0.1f + random.nextFloat(0.3f),
                    random.nextFloat(400),
                    second + 0.6f + random.nextFloat(0.3f),
                    -random.nextFloat(400)
                };
                System.arraycopy(own, 0, handles, 4 * c, 4);
            }
            keys.add(new Key(
                    second, Floats.of(values), second % 3 == 2 ? Curve.LINEAR : new Curve.Bezier(Floats.of(handles))));
        }
        Rig rig = Skeletons.rig(Skeletons.json("3.8.99", ""))
                .withAnimations(
                        List.of(Animation.endingAtLastKey("go", List.of(new Timeline.Values(property, 1, keys)))));
        Skeletons.assertPlaysAlike(rig, again(rig), 0.01);
    }
}
