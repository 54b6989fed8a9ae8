package dev.kiln.flax.bake;

import static dev.kiln.flax.bake.Puppet.key;
import static dev.kiln.flax.bake.Puppet.keys;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.ContainerWriter;
import dev.kiln.flax.container.FlaxContainer;
import dev.kiln.flax.container.Guid;
import dev.kiln.flax.content.AnimationClip;
import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.flax.content.GraphValue;
import dev.kiln.flax.content.Surface;
import dev.kiln.flax.content.SurfaceWriter;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.rig.Event;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventTracksTest {
    private static final int LOOPS = 20;
    private static final Event STEP = new Event("step", 7, 0.5f, "left", null, 1, 0);

    private final Puppet puppet = new Puppet();

    @TempDir
    Path folder;

    private AnimationClip bake(EventReceiver receiver, double fps, float seconds, List<Float> times)
            throws IOException {
        puppet.slot("body", 0, Puppet.quad("a"));
        puppet.play(
                keys(Property.ROTATE, 0, key(seconds, 0)),
                new Timeline.Events(times.stream()
                        .map(it -> new Timeline.EventKey(it, STEP))
                        .toList()));
        Puppet.Baked baked = puppet.bake(
                folder, new FlaxSettings("puppet", "", 0.5, fps, List.of(), 0, receiver, FlaxColorSpace.GAMMA));
        baked.matchesWithin(0.01);
        return baked.file("anim-move").content(AnimationClip.class);
    }

    /** Our model of when Flax 1.13 fires an event, in an update of forward play from one frame to another. */
    private static boolean fires(float event, float from, float to, float duration, boolean loop) {
        double last = Math.ceil(duration);
        boolean fromFirst = from < 1;
        boolean toFirst = to < 1;
        boolean fromLast = Math.ceil(from) == last;
        boolean toLast = Math.ceil(to) == last;
        boolean inner = !fromFirst && !toFirst && !fromLast && !toLast;
        boolean wraps = loop && (fromLast && toFirst || fromFirst && toLast);
        boolean entersLast = toLast && Math.ceil(from) == last - 1;
        return inner && Math.min(from, to) <= event && event <= Math.max(from, to)
                || event == 0 && (wraps || fromFirst && toFirst)
                || event == 1 && Math.floor(from) + Math.floor(to) == 1
                || event == duration - 1 && (entersLast || fromLast && Math.ceil(to) == last - 1)
                || Math.abs(event - duration) < 1e-6 && (wraps || !loop && entersLast);
    }

    /** In {@link #LOOPS} loops, or in one play that then holds. Updates vary by a tenth. */
    private static int firings(float event, double duration, double framesEachUpdate, boolean loop) {
        Random random = new Random(8);
        int count = 0;
        float from = 0;
        for (double played = 0; played < LOOPS * duration; ) {
            played += framesEachUpdate * (0.9 + 0.2 * random.nextDouble());
            float to = (float) (loop ? played % duration : Math.min(played, duration));
            count += fires(event, from, to, (float) duration, loop) ? 1 : 0;
            from = to;
        }
        return count;
    }

    @Test
    void theModelDoesWhatTheEngineWasSeenToDo() {
        assertThat(firings(0.999f, 30, 0.5, true)).isZero();
        assertThat(firings(0, 30, 0.5, true)).isBetween(2 * LOOPS - 2, 5 * LOOPS);
        assertThat(firings(1, 30, 0.5, true)).isEqualTo(LOOPS);
    }

    @ParameterizedTest
    @CsvSource({"30, 1", "30, 0.6667", "30, 0.67", "30, 0.1", "30, 0.11", "120, 1", "6, 0.5"})
    void everyEventFiresOnceNearItsTime(double fps, float seconds) throws IOException {
        List<Float> times =
                IntStream.rangeClosed(0, 120).mapToObj(i -> seconds * i / 120).toList();
        AnimationClip clip = bake(EventReceiver.named("Game.Step"), fps, seconds, times);

        List<AnimationClip.Signal> signals = clip.eventTracks().get(0).events();
        assertThat(signals).hasSameSizeAs(times);
        for (int i = 0; i < signals.size(); i++) {
            float frame = signals.get(i).time();
            double wanted = times.get(i) * clip.fps();
            assertThat((double) frame)
                    .isCloseTo(wanted, within(wanted >= 2 && wanted <= clip.duration() - 2 ? 0.003 : 2.003));
            for (int hertz : new int[] {36, 60, 144}) {
                assertThat(firings(frame, clip.duration(), clip.fps() / hertz, true))
                        .as("%s at %s Hz", frame, hertz)
                        .isEqualTo(LOOPS);
                assertThat(firings(frame, clip.duration(), clip.fps() / hertz, false))
                        .isOne();
            }
        }
    }

    @Test
    void theEventOfAStillFiresOnce() throws IOException {
        AnimationClip clip = bake(EventReceiver.named("Game.Step"), 0, 0, List.of(0f));
        assertThat(firings(clip.eventTracks().get(0).events().get(0).time(), clip.duration(), 0.5, false))
                .isOne();
    }

    private static Json json(AnimationClip.Signal signal) {
        return Json.of(Source.ofText(Path.of("event"), signal.json().text()));
    }

    @Test
    void theFieldsAreWhereEachLanguageReadsThem() throws IOException {
        AnimationClip clip = bake(EventReceiver.named("Game.Step"), 0, 1, List.of(0.5f));
        AnimationClip.Signal signal = clip.eventTracks().get(0).events().get(0);

        assertThat(List.of(clip.headerVersion(), signal.typeName())).containsExactly(101, "Game.Step");
        for (Json fields :
                List.of(json(signal), json(signal).get("V"), json(signal).get("D"))) {
            assertThat(fields.get("Name").asString()).isEqualTo("step");
            assertThat(fields.get("IntValue").asInt()).isEqualTo(7);
        }
    }

    private static Source asset(String type, Guid id, Surface surface) {
        return new Source(
                Path.of("Step.flax"),
                ContainerWriter.write(FlaxContainer.of(
                        id, type, 1, ByteSlice.EMPTY, ByteSlice.EMPTY, Map.of(0, SurfaceWriter.write(surface)))));
    }

    @Test
    void aVisualScriptGetsTypedValuesUnderTheIdsOfItsParameters() throws IOException {
        Guid id = Guid.derivedFrom("script");
        List<Surface.Parameter> parameters = List.of("IntValue", "FloatValue", "StringValue").stream()
                .map(name ->
                        new Surface.Parameter(GraphValue.INT, Guid.derivedFrom(name), name, true, GraphValue.of(0)))
                .toList();
        Surface surface = new Surface(parameters, List.of());
        EventReceiver script =
                EventReceiver.ofVisualScript(asset("FlaxEngine.VisualScript", id, surface), new Diagnostics());
        AnimationClip.Signal signal =
                bake(script, 0, 1, List.of(0.5f)).eventTracks().get(0).events().get(0);

        assertThat(signal.typeName()).isEqualTo(id.toString());
        assertThat(signal.json().text())
                .contains(
                        parameters.get(0).id() + "\":{\"Type\":3,\"Value\":7}",
                        parameters.get(1).id() + "\":{\"Type\":7,\"Value\":0.5}",
                        parameters.get(2).id() + "\":{\"Type\":10,\"Value\":\"left\"}");
        assertThatThrownBy(() ->
                        EventReceiver.ofVisualScript(asset("FlaxEngine.Material", id, surface), new Diagnostics()))
                .hasMessageContaining("events need a Visual Script");
    }
}
