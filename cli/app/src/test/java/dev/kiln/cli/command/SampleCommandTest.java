package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.cli.Run;
import dev.kiln.compare.PoseFile;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SampleCommandTest {
    private static final Path CINDER = Fixtures.path("demo/cinder.json");

    private static float[] firstVertices(Object... options) {
        List<Object> arguments = new ArrayList<>(List.of("sample", Fixtures.path("spine/gadget-4.1.json")));
        arguments.addAll(List.of(options));
        Json sample = Run.kiln(arguments.toArray())
                .succeeds()
                .json()
                .get("samples")
                .elements()
                .get(0);
        return sample.get("draws").elements().get(0).get("vertices").asFloats();
    }

    @Test
    void printsASampleForEachTimeWithEventsAndDurations() {
        Json poses = Run.kiln("sample", CINDER, "--animation", "walk", "--skin", "cobalt", "--time", 0, 0.5)
                .succeeds()
                .json();
        assertThat(poses.get("samples").elements())
                .extracting(
                        it -> it.get("skin").asString() + " " + it.get("time").asDouble())
                .containsExactly("cobalt 0.0", "cobalt 0.5");
        assertThat(poses.get("durations").get("walk").asDouble()).isEqualTo(1);
        assertThat(poses.get("events").get("walk").elements()).isNotEmpty();
    }

    @Test
    void printsWhatSpinesRuntimeRecordedForTheSameSamples() {
        Path recorded = Fixtures.path("spine/gadget-4.1.poses.json.gz");
        float[] expected = new PoseFile(new Inputs().read(recorded))
                .requests()
                .get(0)
                .sample()
                .get("draws")
                .elements()
                .get(0)
                .get("vertices")
                .asFloats();
        assertThat(firstVertices("--at", recorded)).containsExactly(expected, within(0.01f));
    }

    @Test
    void aPlaylistStartsEachAnimationOneMixBeforeTheLastEnds() {
        Json mixed = bones("--play", "walk,jump", "--mix", 0.2, "--time", 1.3);
        Json alone = bones("--animation", "jump", "--time", 0.5);
        Json layered = bones("--play", "walk,jump", "--mix", 0.2, "--layer", "aim", "--time", 1.3);
        String hip = alone.members().stream().skip(1).findFirst().orElseThrow().key();
        assertThat(mixed.get(hip).asFloats()).containsExactly(alone.get(hip).asFloats(), within(0.01f));
        assertThat(layered.members())
                .anyMatch(bone ->
                        !Arrays.equals(bone.asFloats(), mixed.get(bone.key()).asFloats()));
    }

    private static Json bones(Object... options) {
        List<Object> arguments = new ArrayList<>(List.of("sample", CINDER));
        arguments.addAll(List.of(options));
        return Run.kiln(arguments.toArray())
                .succeeds()
                .json()
                .get("samples")
                .elements()
                .get(0)
                .get("bones");
    }

    @Test
    void suggestsANearName() {
        Run run = Run.kiln("sample", CINDER, "--animation", "wlak").exitsWith(1);
        assertThat(run.err()).contains("there is no animation \"wlak\". Did you mean \"walk\"?");
        assertThat(run.out()).isEmpty();
    }
}
