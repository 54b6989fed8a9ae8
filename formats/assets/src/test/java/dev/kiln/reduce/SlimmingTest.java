package dev.kiln.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.io.FileNames;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.spine.Skeletons;
import dev.kiln.spine.version.SpineVersion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SlimmingTest {
    private static final String MESH =
            "{'type': 'mesh', 'uvs': [0, 0, 1, 0, 0, 1], 'triangles': [0, 1, 2], 'vertices': [0, 0, 9, 0, 0, 9]}";
    private static final String DOLL_JSON = """
            {'skeleton': {'spine': '4.2.1'},
             'bones': [{'name': 'root'}, {'name': 'tail', 'parent': 'root', 'skin': true},
              {'name': 'arm', 'parent': 'root'}],
             'slots': [{'name': 'tail', 'bone': 'tail', 'attachment': 'tail'}, {'name': 'hook', 'bone': 'arm'},
              {'name': 'coat', 'bone': 'arm', 'attachment': 'coat'},
              {'name': 'eye', 'bone': 'arm', 'attachment': 'open'}],
             'ik': [{'name': 'wag', 'skin': true, 'bones': ['tail'], 'target': 'arm'}],
             'skins': [{'name': 'default', 'attachments': {'eye': {'open': QUAD, 'shut': QUAD, 'spare': QUAD}}},
              {'name': 'red', 'bones': ['tail'], 'ik': ['wag'],
               'attachments': {'tail': {'tail': QUAD}, 'coat': {'coat': MESH}}},
              {'name': 'blue', 'attachments': {'coat': {'coat': {LINK}}}},
              {'name': 'green', 'attachments': {'coat': {'coat': {LINK}}}},
              {'name': 'stiff', 'attachments': {'coat': {'coat': {LINK, 'timelines': false}}}}],
             'events': {'blink': {}, 'unused': {}},
             'animations': {
              'blink': {'slots': {'eye': {'attachment': [{'name': 'shut'}, {'time': 1, 'name': 'open'}]}},
               'events': [{'name': 'blink'}]},
              'sway': {'bones': {'tail': {'rotate': [{}, {'time': 2, 'value': 9}]}},
               'drawOrder': [{'offsets': [{'slot': 'eye', 'offset': -3}]}],
               'attachments': {'red': {'coat': {'coat': {'deform': [{}, {'time': 1, 'vertices': [5]}]}}}}}}}
            """;
    private static final Rig DOLL = Skeletons.rig(Skeletons.text(DOLL_JSON
            .replace("QUAD", "{'width': 1, 'height': 1}")
            .replace("MESH", MESH)
            .replace("LINK", "'type': 'linkedmesh', 'parent': 'coat', 'skin': 'red'")));

    /** Fails unless the result is sound, and draws what its source does in every skin and animation that is left. */
    private static Rig slim(Rig whole, Set<String> animations, Set<String> skins) {
        Places places = new Places(Path.of("rig"));
        Rig slim = Slimming.without(whole, animations, skins, places);
        Diagnostics faults = new Diagnostics();
        RigIntegrity.check(slim, places, faults);
        assertThat(faults.list()).isEmpty();
        CompiledRig before = CompiledRig.of(whole);
        CompiledRig after = CompiledRig.of(slim);
        for (Skin skin : slim.skins()) {
            Sampler expected =
                    new Sampler(before, List.of(whole.skin(skin.name()).orElseThrow()));
            Sampler actual = new Sampler(after, List.of(skin));
            for (Animation animation : slim.animations()) {
                Animation own = whole.animation(animation.name()).orElseThrow();
                assertThat(lastKey(animation)).isEqualTo(lastKey(own));
                for (double share : new double[] {0, 0.3, 0.6}) {
                    double seconds = share * own.duration();
                    List<Object> wanted = drawn(expected.at(own, seconds), before);
                    List<Object> got = drawn(actual.at(animation, seconds), after);
                    assertThat(got).hasSameSizeAs(wanted);
                    for (int i = 0; i < got.size(); i++) {
                        assertThat(got.get(i))
                                .as("%s in %s, after %s", skin.name(), own.name(), got.get(i - i % 3))
                                .isEqualTo(wanted.get(i));
                    }
                }
            }
        }
        return slim;
    }

    private static float lastKey(Animation animation) {
        return Animation.endingAtLastKey("", animation.timelines()).duration();
    }

    private static List<Object> drawn(Pose pose, CompiledRig compiled) {
        List<Object> draws = new ArrayList<>();
        float[] numbers = new float[Math.max(7, 2 * compiled.mostVertices())];
        for (int place = 0; place < pose.rig().slots().size(); place++) {
            int slot = pose.slotAt(place);
            Attachment shown = pose.attachment(slot);
            if (shown != null) {
                draws.add(pose.rig().slots().get(slot).name() + " " + shown.name() + " " + pose.frame(slot));
                int count = pose.worldVertices(slot, numbers);
                draws.add(Floats.of(Arrays.copyOf(numbers, 2 * count)));
                pose.tint(slot, numbers);
                draws.add(Floats.of(Arrays.copyOf(numbers, 7)));
            }
        }
        return draws;
    }

    @Test
    void anAnimationTakesItsAttachmentsAndEventsButNotThoseThatNothingUses() {
        Rig slim = slim(DOLL, Set.of("blink"), Set.of());
        assertThat(slim.animations()).extracting(Animation::name).containsExactly("sway");
        assertThat(slim.skins().get(0).entries()).extracting(Skin.Entry::key).containsExactly("open", "spare");
        assertThat(slim.events()).extracting(Event::name).containsExactly("unused");
    }

    @Test
    void aSkinTakesItsBonesSlotsAndConstraintsAndLeavesItsMeshToItsLinks() {
        Rig slim = slim(DOLL, Set.of(), Set.of("red"));
        assertThat(slim.bones()).extracting(Bone::name).containsExactly("root", "arm");
        assertThat(slim.slots()).extracting(Slot::name).containsExactly("hook", "coat", "eye");
        assertThat(slim.constraints()).isEmpty();
        assertThat(slim.skins().subList(1, 4))
                .extracting(skin -> skin.entries().get(0).attachment() instanceof Attachment.Mesh)
                .containsExactly(true, false, true);
    }

    @Test
    void droppingNothingChangesNothing() {
        assertThat(slim(DOLL, Set.of(), Set.of())).isEqualTo(DOLL);
    }

    @Test
    void aSliderKeepsItsAnimation() {
        Rig slim = slim(Skeletons.rig(Skeletons.gadget(SpineVersion.V4_3, ".json")), Set.of("work", "pose"), Set.of());
        assertThat(slim.animations()).extracting(Animation::name).containsExactly("pose");
    }

    static List<Path> skeletonsWithSkins() {
        return Stream.of("4.2", "4.3", "3.8")
                .flatMap(version -> Corpus.files("spine/" + version, ".json").stream())
                .filter(file -> FileNames.name(file).matches("(mix-and|goblins|chibi|hero-pro|spineboy-pro).*"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("skeletonsWithSkins")
    @EnabledIf(Corpus.AVAILABLE)
    void halfOfARealSkeletonPlaysAsBefore(Path file) {
        Rig whole = Skeletons.rig(new Inputs().read(file));
        Random random = new Random(FileNames.name(file).hashCode());
        Set<String> skins = whole.skins().stream()
                .skip(1)
                .map(Skin::name)
                .filter(it -> random.nextBoolean())
                .collect(Collectors.toSet());
        Set<String> animations = whole.animations().stream()
                .skip(1)
                .map(Animation::name)
                .filter(it -> random.nextBoolean())
                .collect(Collectors.toSet());
        assertThat(slim(whole, animations, skins).skins()).hasSize(whole.skins().size() - skins.size());
    }
}
