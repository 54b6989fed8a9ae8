package dev.kiln.flax;

import dev.kiln.io.JsonText;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code sample} shows of an Animation at one time. */
final class ClipSample {
    private ClipSample() {}

    static Map<String, @Nullable Object> of(Clip clip, double seconds) {
        float frame = (float) (seconds * clip.fps());
        Map<String, @Nullable Object> channels = new LinkedHashMap<>();
        for (Clip.Channel channel : clip.channels()) {
            Transform local = channel.at(frame, Keyframes.Side.AT, Transform.IDENTITY);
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
