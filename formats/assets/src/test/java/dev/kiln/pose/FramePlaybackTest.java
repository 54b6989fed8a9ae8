package dev.kiln.pose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.json.Json;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Event;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

class FramePlaybackTest {
    private static final float RATE = 20;

    /** The frame after each tick, and what was heard as "tick name". */
    private record Trace(List<Integer> frames, List<String> heard) {}

    private static Trace play(int count, Map<String, Integer> labels, Consumer<Playback> setUp, int ticks) {
        List<Timeline> timelines = new ArrayList<>();
        labels.forEach((name, frame) -> timelines.add(TinyRigs.event(name, Animation.timeOfFrame(frame, RATE))));
        Animation clip = new Animation("clip", Animation.timeOfFrame(count, RATE), RATE, timelines);
        Player player = new Player(TinyRigs.with(clip));
        Trace trace = new Trace(new ArrayList<>(), new ArrayList<>());
        player.setListener(new Player.Listener() {
            @Override
            public void complete(Playback playback) {
                trace.heard.add(trace.frames.size() + " complete");
            }

            @Override
            public void event(Playback playback, Event event) {
                trace.heard.add(trace.frames.size() + " " + event.name());
            }
        });
        Playback playback = player.play(0, "clip");
        setUp.accept(playback);
        for (int tick = 0; tick <= ticks && !playback.isFinished(); tick++) {
            player.update(tick == 0 ? 0 : 1.0 / RATE);
            trace.frames.add(clip.frameAt(playback.time()));
        }
        return trace;
    }

    @Test
    void pingPongCompletesOneTickAfterEachEnd() {
        Trace trace = play(
                3, Map.of("hit", 1), playback -> playback.wrap(Wrap.PINGPONG).loop(true), 5);
        assertThat(trace.frames).containsExactly(0, 1, 2, 1, 0, 1);
        assertThat(trace.heard).containsExactly("1 hit", "3 complete", "3 hit", "5 complete", "5 hit");
    }

    @Test
    void reverseOnceStopsOnTheFirstFrame() {
        Trace trace = play(5, Map.of(), playback -> playback.wrap(Wrap.REVERSE).startAtFrame(2), 9);
        assertThat(trace.frames).containsExactly(2, 1, 0, 0);
        assertThat(trace.heard).containsExactly("3 complete");
    }

    @Test
    @EnabledIf(Corpus.AVAILABLE)
    void followsEveryRunOfLayaAir() {
        List<Json> runs = Json.of(new Inputs().read(Corpus.path("laya/playback.json")))
                .get("cases")
                .elements();
        assertThat(runs).hasSize(54);
        for (Json run : runs) {
            Map<String, Integer> labels = new LinkedHashMap<>();
            run.get("labels").members().forEach(label -> labels.put(label.key(), label.asInt()));
            Trace trace = play(run.get("count").asInt(), labels, playback -> setUp(playback, run), 20);

            assertThat(trace.frames)
                    .as("run %s", run.key())
                    .isEqualTo(run.get("indices").elements().stream()
                            .map(Json::asInt)
                            .toList());
            assertThat(trace.heard)
                    .as("run %s", run.key())
                    .isEqualTo(run.get("events").elements().stream()
                            .map(event -> event.get("tick").asInt() + " "
                                    + event.get("name").asString("complete"))
                            .toList());
        }
    }

    private static void setUp(Playback playback, Json run) {
        playback.wrap(Wrap.valueOf(run.get("wrap").asString().toUpperCase(Locale.ROOT)));
        playback.loop(run.get("loop").asBoolean(false));
        if (run.get("start").isString()) {
            playback.startAtLabel(run.get("start").asString());
        } else {
            playback.startAtFrame(run.get("start").asInt());
        }
    }
}
