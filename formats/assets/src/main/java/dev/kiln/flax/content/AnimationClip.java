package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.Guid;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.json.JsonText;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The content of an Animation asset.
 *
 * @param headerVersion 100 to 103, or {@link #UNVERSIONED}
 * @param duration in frames
 * @param rootMotion a flag up to header 102; from 103, bits for XZ, Y and rotation
 */
@Internal
public record AnimationClip(
        int headerVersion,
        double duration,
        double fps,
        int rootMotion,
        String rootNode,
        List<Channel> channels,
        List<EventTrack> eventTracks,
        List<Nested> nested)
        implements AssetContent {
    static final int UNVERSIONED = 0;
    public static final int FIRST_HEADER = 100;
    public static final int HEADER_WITH_EVENTS = 101;
    public static final int HEADER_WITH_NESTED = 102;
    static final int NEWEST_HEADER = 103;

    private static final int NAMES_SHOWN = 5;

    /** The curves of one node. They replace its local transform; an empty one leaves the bind value. */
    public record Channel(String node, Keyframes position, Keyframes rotation, Keyframes scale) {
        NodeTransform at(float frame, Keyframes.Side side, NodeTransform bind) {
            return new NodeTransform(
                    position.vectorAt(frame, side, bind.position()),
                    rotation.rotationAt(frame, side, bind.rotation()),
                    scale.vectorAt(frame, side, bind.scale()));
        }

        public List<Keyframes> curves() {
            return List.of(position, rotation, scale);
        }
    }

    /** A named row of events, which need not be in order of time. */
    public record EventTrack(String name, List<Signal> events) {}

    /**
     * An event: an instance of a script class, serialized as JSON.
     *
     * @param time in frames, as {@code duration} is
     */
    public record Signal(float time, float duration, String typeName, int engineBuild, ByteSlice json) {}

    /**
     * Another Animation played within this one.
     *
     * @param flags 1 for enabled, 2 for looping
     * @param time in frames of the outer clip, as {@code duration} is
     */
    public record Nested(
            String name, int flags, Guid animation, float time, float duration, float speed, float startTime) {}

    public int keyframeCount() {
        return keys(Channel::position) + keys(Channel::rotation) + keys(Channel::scale);
    }

    private int keys(Function<Channel, Keyframes> curve) {
        return channels.stream().mapToInt(it -> curve.apply(it).count()).sum();
    }

    /** What the keys and the channels' names take in the engine's memory. */
    private long memoryBytes() {
        long bytes = 0;
        for (Channel channel : channels) {
            bytes += 2L * (channel.node().length() + 1);
            for (Keyframes curve : channel.curves()) {
                bytes += 4L * curve.data().size();
            }
        }
        return bytes;
    }

    private float lastKeyTime() {
        return channels.stream()
                .flatMap(channel -> channel.curves().stream())
                .filter(curve -> !curve.isEmpty())
                .map(curve -> curve.time(curve.count() - 1))
                .reduce(0f, Math::max);
    }

    @Override
    public void describe(Map<String, @Nullable Object> facts) {
        List<String> names = channels.stream().map(Channel::node).toList();
        facts.put(
                "animation",
                JsonText.object(
                        "headerVersion", headerVersion,
                        "duration", duration,
                        "fps", fps,
                        "lengthSeconds", duration / fps,
                        "framesCount", (long) duration,
                        "rootMotionByte", rootMotion,
                        "rootNodeName", rootNode,
                        "channelCount", channels.size(),
                        "keyframeCount", keyframeCount(),
                        "keyframesByCurve",
                                JsonText.object(
                                        "position", keys(Channel::position),
                                        "rotation", keys(Channel::rotation),
                                        "scale", keys(Channel::scale)),
                        "memoryBytes", memoryBytes(),
                        "firstChannelNames", names.stream().limit(NAMES_SHOWN).toList(),
                        "lastKeyTime", lastKeyTime(),
                        "eventTracks",
                                eventTracks.stream().map(AnimationClip::facts).toList(),
                        "nestedAnimations",
                                nested.stream().map(AnimationClip::facts).toList()));
    }

    private static Map<String, @Nullable Object> facts(EventTrack track) {
        return JsonText.object(
                "name",
                track.name(),
                "events",
                track.events().stream().map(AnimationClip::facts).toList());
    }

    private static Map<String, @Nullable Object> facts(Signal event) {
        return JsonText.object(
                "time", event.time(),
                "duration", event.duration(),
                "typeName", event.typeName(),
                "engineBuild", event.engineBuild(),
                "json", event.json().text());
    }

    private static Map<String, @Nullable Object> facts(Nested clip) {
        return JsonText.object(
                "name", clip.name(),
                "flags", clip.flags(),
                "animationId", clip.animation().toString(),
                "time", clip.time(),
                "duration", clip.duration(),
                "speed", clip.speed(),
                "startTime", clip.startTime());
    }
}
