package dev.kiln.flax.content;

import dev.kiln.flax.math.NodeTransform;
import dev.kiln.json.JsonText;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code sample} shows of an Animation at one time. */
final class ClipSample {
    private ClipSample() {}

    static Map<String, @Nullable Object> of(AnimationClip clip, double seconds) {
        float frame = (float) (seconds * clip.fps());
        Map<String, @Nullable Object> channels = new LinkedHashMap<>();
        for (AnimationClip.Channel channel : clip.channels()) {
            NodeTransform local = channel.at(frame, Keyframes.Side.AT, NodeTransform.IDENTITY);
            channels.put(
                    channel.node(),
                    JsonText.object(
                            "position",
                                    channel.position().isEmpty()
                                            ? null
                                            : local.position().toArray(),
                            "rotation",
                                    channel.rotation().isEmpty()
                                            ? null
                                            : local.rotation().toArray(),
                            "scale",
                                    channel.scale().isEmpty()
                                            ? null
                                            : local.scale().toArray()));
        }
        return channels;
    }
}
