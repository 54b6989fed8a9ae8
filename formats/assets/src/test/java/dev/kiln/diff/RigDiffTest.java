package dev.kiln.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.compact.KilnFile;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Words;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.Source;
import dev.kiln.rig.Rig;
import dev.kiln.spine.SpineReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class RigDiffTest {
    private static final List<Rig> RIGS = Stream.of("cinder", "gadget-3.8", "gadget-4.3")
            .map(name ->
                    KilnFile.open(Fixtures.path("compact/v1/" + name + ".kiln")).rig())
            .toList();

    private static final String SKELETON = """
            {"skeleton": {"spine": "4.2.43"},
             "bones": [{"name": "root"}, {"name": "arm", "parent": "root", "length": 100},
               {"name": "tail", "parent": "root", "x": -9}],
             "slots": [{"name": "a", "bone": "root"}, {"name": "b", "bone": "arm"}, {"name": "c", "bone": "root"}],
             "events": {"step": {}},
             "animations": {"wave": {
               "bones": {"arm": {"translate": [{}, {"time": 1, "x": 10, "y": 4}], "rotate": [{}, {"time": 1}]},
                 "tail": {"rotate": [{"value": 3}]}},
               "events": [{"time": 0.5, "name": "step"}],
               "drawOrder": [{"time": 0.5, "offsets": [{"slot": "a", "offset": 1}]}]}}}
            """;

    private static List<Change> diff(Rig before, Rig after) {
        Places places = new Places(Path.of("rig"));
        RigDiff diff = new RigDiff(before, places, after, places, Map.of());
        diff.changes().forEach(change -> assertThat(diff.view(change).seconds()).isNotNegative());
        return diff.changes();
    }

    private static Rig read(String json) {
        Path file = Path.of("rig.json");
        return SpineReader.readJson(Source.ofText(file, json), new Diagnostics(), new Places(file));
    }

    /** From pairs of a text and what replaces it. */
    private static List<Change> afterReplacing(String... pairs) {
        String json = SKELETON;
        for (int at = 0; at < pairs.length; at += 2) {
            assertThat(json).contains(pairs[at]);
            json = json.replace(pairs[at], pairs[at + 1]);
        }
        return diff(read(SKELETON), read(json));
    }

    private static List<String> titles(List<Change> changes) {
        return changes.stream()
                .map(it -> Words.id(it.part()) + " " + it.name() + " " + Words.id(it.kind()))
                .toList();
    }

    @Property(tries = 300, seed = "20", shrinking = ShrinkingMode.OFF)
    void findsOneRandomEditAndNothingElse(@ForAll long seed) {
        RandomEdits.Edit edit = new RandomEdits(RIGS.get(Math.floorMod(seed, RIGS.size())), seed).next();
        assertThat(diff(edit.before(), edit.after())).singleElement().satisfies(change -> {
            assertThat(List.of(change.part(), change.name(), change.kind()))
                    .isEqualTo(List.of(edit.part(), edit.name(), edit.kind()));
            assertThat(change.fields().entrySet()).containsAll(edit.fields().entrySet());
        });
    }

    @Test
    void keysThatMeanTheSameAreNoChange() {
        assertThat(afterReplacing(
                        "[{}, {\"time\": 1, \"x\"", "[{}, {\"time\": 0.5, \"x\": 5, \"y\": 2}, {\"time\": 1, \"x\""))
                .isEmpty();
        assertThat(afterReplacing(
                        "\"translate\": [{}, {\"time\": 1, \"x\": 10, \"y\": 4}]",
                        "\"translatey\": [{}, {\"time\": 1, \"value\": 4}], "
                                + "\"translatex\": [{}, {\"time\": 1, \"value\": 10.004}]"))
                .isEmpty();
    }

    @Test
    void anotherCurveBetweenTheSameKeysIsAChange() {
        assertThat(titles(afterReplacing("[{}, {\"time\": 1, \"x\"", "[{\"curve\": \"stepped\"}, {\"time\": 1, \"x\"")))
                .containsExactly("animation wave changed");
    }

    @Test
    void movementIsThatOfTheKeysAlone() {
        List<Change> changes =
                afterReplacing("[{}, {\"time\": 1}]", "[{}, {\"time\": 1, \"value\": 60}]", "\"x\": -9", "\"x\": -900");
        assertThat(titles(changes)).containsExactly("bone tail changed", "animation wave changed");
        // The tip of a bone of 100 that turns by 60 degrees moves by 100.
        assertThat(((Number) changes.get(1).fields().get("movement")).doubleValue())
                .isCloseTo(100, within(0.01));
    }

    @Test
    void aPartTakesItsKeysWithIt() {
        List<Change> changes = afterReplacing(
                ",\n   {\"name\": \"tail\", \"parent\": \"root\", \"x\": -9}",
                "",
                ",\n     \"tail\": {\"rotate\": [{\"value\": 3}]}",
                "");
        assertThat(titles(changes)).containsExactly("bone tail removed");
        assertThat(changes.get(0).breaking()).isTrue();
        assertThat(changes.get(0).details()).containsExactly("was keyed in \"wave\"");
    }

    @Test
    void aSlotThatIsAddedOrMovedDoesNotChangeTheKeyedOrder() {
        String first = "{\"name\": \"a\", \"bone\": \"root\"}";
        String last = "{\"name\": \"c\", \"bone\": \"root\"}";
        assertThat(titles(afterReplacing(first, "{\"name\": \"z\", \"bone\": \"tail\"}, " + first)))
                .containsExactly("slot z added");
        assertThat(titles(afterReplacing(", " + last, "", first, last + ", " + first)))
                .containsExactly("slot c changed");
    }

    @Test
    void manyRenamesAtOnceAreEachToldOnce() {
        assertThat(titles(afterReplacing(
                        "\"root\"",
                        "\"x-root\"",
                        "\"arm\"",
                        "\"x-arm\"",
                        "\"b\"",
                        "\"x-b\"",
                        "\"wave\"",
                        "\"hello\"",
                        "\"step\"",
                        "\"stomp\"")))
                .containsExactlyInAnyOrder(
                        "bone x-root renamed",
                        "bone x-arm renamed",
                        "slot x-b renamed",
                        "animation hello renamed",
                        "event stomp renamed");
    }

    @Test
    void anUnrelatedNewPartIsNoRename() {
        assertThat(titles(afterReplacing("\"step\"", "\"shout\"", "0.5, \"name\"", "0.1, \"name\"")))
                .containsExactly("event step removed", "event shout added");
    }
}
