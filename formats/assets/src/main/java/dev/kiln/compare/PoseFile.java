package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.compare.PoseRecord.Draw;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.json.JsonText;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Event;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The JSON form of poses, which {@code sample} writes and other runtimes can record. */
@Internal
public final class PoseFile {
    /**
     * In the names of the slots that show Laya's labels. Pose files leave those out: their size depends on the font.
     */
    public static final String TEXT_SLOT = "#text";

    private static final int POSITION_PLACES = 4;
    private static final int MATRIX_PLACES = 6;

    /**
     * One sample of a file.
     *
     * @param frame given for a frame-based source; it counts before the time, which is rounded
     */
    public record Request(
            @Nullable String skin,
            @Nullable String animation,
            double seconds,
            @Nullable Integer frame,
            Json sample) {
        /** The time at which to pose. */
        public double secondsIn(@Nullable Animation played) {
            return frame != null && played != null && played.isFrameBased()
                    ? Animation.timeOfFrame(frame, played.frameRate())
                    : seconds;
        }
    }

    private final Json json;

    /** Reads JSON, plain or behind gzip. Throws an {@link AssetException}. */
    public PoseFile(Source source) {
        json = Json.of((source.hasSignature(0, "\u001f\u008b") ? gunzip(source) : source));
        if (!json.isObject() || !json.get("samples").isArray()) {
            throw json.fault(Rule.MALFORMED_FILE, "this is no pose file: it has no list of \"samples\"", "");
        }
    }

    private static Source gunzip(Source source) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(source.bytes()))) {
            byte[] bytes = in.readNBytes((int) Limit.TEXT_BYTES.most() + 1);
            Limit.TEXT_BYTES.check(bytes.length, source.location());
            return new Source(source.file(), bytes);
        } catch (IOException e) {
            throw new AssetException(Rule.MALFORMED_FILE, source.location(), "the gzip data is damaged or cut", "");
        }
    }

    public List<Request> requests() {
        return json.get("samples").elements().stream()
                .map(sample -> new Request(
                        sample.get("skin").asStringOrNull(),
                        sample.get("animation").asStringOrNull(),
                        sample.get("time").asDouble(0),
                        sample.has("frame") ? (int) sample.get("frame").asDouble() : null,
                        sample))
                .toList();
    }

    /**
     * Compares a rig with what the file recorded.
     *
     * @param poser gives the rig's pose for a sample
     */
    public PoseErrors compare(Rig rig, Function<Request, Pose> poser) {
        PoseErrors errors = new PoseErrors();
        compareSchedules(rig, errors);
        boolean baked = rig.origin().bakedRate() > 0;
        PoseMatcher matcher =
                new PoseMatcher(baked ? PoseMatcher.Scope.VISIBLE_VERTICES : PoseMatcher.Scope.RECORDED, errors);
        PoseRecord actual = new PoseRecord();
        List<Request> requests = requests();
        if (requests.isEmpty()) {
            throw json.get("samples").fault(Rule.MALFORMED_FILE, "there are no samples to compare with", "");
        }
        for (Request request : requests) {
            PoseLocation spot = new PoseLocation(request.skin, request.animation, request.seconds, "");
            matcher.compare(read(request.sample), recorded(actual, poser.apply(request)), spot);
        }
        return errors;
    }

    /** A pose as an engine would record it. Laya's has one node where a rig has a slot for each of its blend modes. */
    private static PoseRecord recorded(PoseRecord record, Pose pose) {
        record.fill(pose);
        if (pose.rig().origin().format().startsWith("laya")) {
            record.draws.removeIf(draw -> draw.slot.contains(TEXT_SLOT));
            for (Draw draw : record.draws) {
                String suffix = "." + Words.id(draw.blend);
                String node =
                        draw.slot.substring(0, draw.slot.length() - (draw.slot.endsWith(suffix) ? suffix.length() : 0));
                if (!node.equals(draw.slot)
                        && pose.rig().slots().stream()
                                .anyMatch(slot -> slot.name().equals(node))) {
                    draw.slot = node;
                }
            }
        }
        return record;
    }

    private void compareSchedules(Rig rig, PoseErrors errors) {
        if (json.has("durations")) {
            PoseComparison.compareNames(
                    "animation",
                    json.get("durations").members().stream().map(Json::key).toList(),
                    rig.animations().stream().map(Animation::name).toList(),
                    errors);
        }
        // A baked rig lasts a frame at least, and need not keep events.
        float bakedRate = rig.origin().bakedRate();
        double slack = ScheduleMatcher.TIME_SLACK + (bakedRate > 0 ? 1 / bakedRate : 0);
        for (Animation animation : rig.animations()) {
            ScheduleMatcher matcher = new ScheduleMatcher(animation.name(), slack, errors);
            matcher.compareDurations(
                    json.get("durations").get(animation.name()).asDouble(animation.duration()), animation.duration());
            if (json.has("events") && bakedRate == 0) {
                List<Json> keys = json.get("events").get(animation.name()).elements();
                boolean labels = keys.stream().noneMatch(key -> key.has("float"));
                matcher.compareEvents(
                        keys.stream().map(PoseFile::readEvent).toList(),
                        animation.events(),
                        (expected, actual) -> labels || ScheduleMatcher.sameValues(expected, actual));
            }
        }
    }

    private static Timeline.EventKey readEvent(Json key) {
        String name = key.get("name").asString();
        String text = key.get("string").asString("");
        Event event = new Event(name, key.get("int").asInt(0), key.get("float").asFloat(0), text, null, 1, 0);
        return new Timeline.EventKey(key.get("time").asFloat(), event);
    }

    private static PoseRecord read(Json sample) {
        PoseRecord pose = new PoseRecord();
        pose.bones =
                new double[PoseRecord.BONE_SIZE * sample.get("bones").members().size()];
        int at = 0;
        for (Json bone : sample.get("bones").members()) {
            pose.boneNames.add(bone.key());
            for (float cell : numbers(bone, PoseRecord.BONE_SIZE)) {
                pose.bones[at++] = cell;
            }
        }
        for (Json written : sample.get("draws").elements()) {
            Draw draw = new Draw();
            draw.slot = written.get("slot").asString();
            draw.attachment = written.get("attachment").asString();
            String blend = written.get("blend").asString("normal");
            draw.blend = Arrays.stream(Blend.values())
                    .filter(mode -> Words.id(mode).equals(blend))
                    .findFirst()
                    .orElseThrow(() -> written.get("blend").expected("a blend mode"));
            draw.frame = written.get("frame").asInt(-1);
            System.arraycopy(numbers(written.get("color"), 4), 0, draw.tint, 0, 4);
            if (written.has("dark")) {
                System.arraycopy(numbers(written.get("dark"), 3), 0, draw.tint, 4, 3);
            }
            draw.vertices = written.get("vertices").asFloats();
            draw.vertexCount = draw.vertices.length / 2;
            pose.draws.add(draw);
        }
        return pose;
    }

    private static float[] numbers(Json array, int count) {
        float[] numbers = array.asFloats();
        if (numbers.length != count) {
            throw array.expected(count + " numbers");
        }
        return numbers;
    }

    /** The {@code bones} and {@code draws} of a sample, for {@link JsonText}. */
    public static Map<String, @Nullable Object> write(Pose pose) {
        PoseRecord record = recorded(new PoseRecord(), pose);
        Map<String, Object> bones = new LinkedHashMap<>();
        for (int bone = 0; bone < record.boneNames.size(); bone++) {
            double[] cells = new double[PoseRecord.BONE_SIZE];
            for (int cell = 0; cell < cells.length; cell++) {
                double value = record.bones[bone * cells.length + cell];
                cells[cell] = round(value, cell < 4 ? MATRIX_PLACES : POSITION_PLACES);
            }
            bones.put(record.boneNames.get(bone), cells);
        }
        List<Object> draws = new ArrayList<>();
        for (Draw draw : record.draws) {
            if (draw.textured) {
                Map<String, @Nullable Object> written = JsonText.object(
                        "slot", draw.slot, "attachment", draw.attachment, "blend", Words.id(draw.blend));
                written.put("color", round(draw.tint, 0, 4));
                written.put("dark", draw.twoColors ? round(draw.tint, 4, 7) : null);
                if (draw.frame >= 0) {
                    written.put("frame", draw.frame);
                }
                written.put("vertices", round(draw.vertices, 0, 2 * draw.vertexCount));
                draws.add(written);
            }
        }
        return JsonText.object("bones", bones, "draws", draws);
    }

    /** The {@code events} and {@code durations} of a file. */
    public static Map<String, @Nullable Object> writeSchedules(Rig rig) {
        Map<String, Object> events = new LinkedHashMap<>();
        Map<String, Object> durations = new LinkedHashMap<>();
        for (Animation animation : rig.animations()) {
            events.put(
                    animation.name(),
                    animation.events().stream().map(PoseFile::writeEvent).toList());
            durations.put(animation.name(), round(animation.duration(), MATRIX_PLACES));
        }
        return JsonText.object("events", events, "durations", durations);
    }

    private static Object writeEvent(Timeline.EventKey key) {
        Map<String, @Nullable Object> written = JsonText.object(
                "time", round(key.seconds(), MATRIX_PLACES), "name", key.event().name());
        written.put("int", key.event().intValue());
        written.put("float", round(key.event().floatValue(), MATRIX_PLACES));
        written.put("string", key.event().text());
        return written;
    }

    private static double[] round(float[] values, int from, int to) {
        return IntStream.range(from, to)
                .mapToDouble(i -> round(values[i], POSITION_PLACES))
                .toArray();
    }

    private static double round(double value, int places) {
        double scale = places == MATRIX_PLACES ? 1e6 : 1e4;
        return Math.rint(value * scale) / scale;
    }
}
