package dev.kiln.pose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a game does to a character, against recordings of Spine's runtime doing the same. */
class SteeringTest {
    /** Set by bench/steering, which records the corpus and wants a table. */
    private static final String OTHER_RECORDINGS = System.getenv("STEERING_RECORDINGS");

    static List<Path> recordings() throws IOException {
        Path folder = OTHER_RECORDINGS == null ? Fixtures.path("pose/steering") : Path.of(OTHER_RECORDINGS);
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void agreesWithSpine(Path file) throws IOException {
        Json recording;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            recording = Json.of(new Source(file, in.readAllBytes()));
        }
        Path skeleton = Fixtures.repository().resolve(recording.get("file").asString());
        OpenOptions bare = OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.NONE);
        Player player = CompiledRig.of(Assets.load(skeleton, bare).rig()).createPlayer();

        double worst = 0;
        int poses = 0;
        for (Json frame : recording.get("frames").elements()) {
            frame.get("calls").elements().forEach(call -> call(player, call.elements()));
            player.update(frame.get("seconds").asDouble());
            if (frame.has("bones")) {
                worst = Math.max(worst, worstDistance(player, frame));
                poses++;
            }
        }

        if (OTHER_RECORDINGS != null) {
            String name = file.getFileName().toString().replace(".json.gz", "");
            System.out.printf(Locale.ROOT, "| %s | %d | %.3f |%n", name, poses, worst);
        }
        assertThat(poses).isPositive();
        assertThat(worst).isLessThan(0.05);
    }

    private static void call(Player player, List<Json> call) {
        Json first = call.get(1);
        Json last = call.get(call.size() - 1);
        switch (call.get(0).asString()) {
            case "play" -> player.play(first.asInt(), last.asString()).loop(true);
            case "add" ->
                player.play(first.asInt(), call.get(2).asString())
                        .loop(true)
                        .additive(true)
                        .alpha(last.asDouble());
            case "setPosition" -> player.setPosition(first.asDouble(), last.asDouble());
            case "setScale" -> player.setScale(first.asDouble(), last.asDouble());
            case "setAttachment" -> player.setAttachment(first.asString(), last.asStringOrNull());
            case "releaseAttachment" -> player.releaseAttachment(first.asString());
            case "moveIkTarget" ->
                player.moveIkTarget(first.asString(), call.get(2).asDouble(), last.asDouble());
            case "releaseIkTarget" -> player.releaseIkTarget(first.asString());
            case "offsetBone" -> player.offsetBone(first.asString(), call.get(2).asDouble(), last.asDouble());
            case "scaleBone" -> player.scaleBone(first.asString(), call.get(2).asDouble(), last.asDouble());
            case "rotateBone" -> player.rotateBone(first.asString(), last.asDouble());
            default -> throw new AssertionError("Unknown call " + call.get(0).asString());
        }
    }

    private static double worstDistance(Player player, Json frame) {
        double worst = 0;
        for (Json bone : frame.get("bones").members()) {
            worst = Math.max(worst, distance(player.bone(bone.key()), bone.asFloats()));
        }
        for (Json slot : frame.get("points").members()) {
            WorldTransform point = player.point(slot.key(), player.attachment(slot.key()));
            worst = Math.max(worst, distance(point, slot.asFloats()));
        }
        for (Json slot : frame.get("vertices").members()) {
            float[] expected = slot.asFloats();
            float[] found = player.vertices(slot.key());
            assertThat(found).as(slot.key()).hasSameSizeAs(expected);
            for (int i = 0; i < found.length; i += 2) {
                worst = Math.max(worst, Math.hypot(found[i] - expected[i], found[i + 1] - expected[i + 1]));
            }
        }
        return worst;
    }

    private static double distance(WorldTransform found, float[] expected) {
        return Math.hypot(found.x() - expected[0], found.y() - expected[1]);
    }
}
