package dev.kiln.laya.keys;

import dev.kiln.Internal;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one slot shows, given frame by frame, as a timeline of a rig. */
@Internal
public final class AttachmentKeys {
    private final float frameRate;
    private final List<Timeline.AttachmentKey> keys = new ArrayList<>();

    public AttachmentKeys(float frameRate) {
        this.frameRate = frameRate;
    }

    /** Frames rise from 0, and those with no change may be left out. */
    public void add(int frame, @Nullable String key) {
        if (keys.isEmpty() || !Objects.equals(key, keys.get(keys.size() - 1).key())) {
            keys.add(new Timeline.AttachmentKey(Animation.timeOfFrame(frame, frameRate), key));
        }
    }

    private @Nullable String first() {
        return keys.isEmpty() ? null : keys.get(0).key();
    }

    /** Adds the timeline, unless the slot shows its setup attachment throughout. */
    public void addTo(List<Timeline> timelines, int slot, @Nullable String setup) {
        if (keys.size() > 1 || !Objects.equals(first(), setup)) {
            timelines.add(new Timeline.Attachments(slot, keys));
        }
    }
}
