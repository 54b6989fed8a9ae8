package dev.kiln.atlas;

import java.util.List;

/**
 * A flip-book animation.
 *
 * @param frames region names in playing order
 * @param fps frames a second; 0 if unknown
 */
public record FrameList(String name, List<String> frames, float fps) {
    public FrameList {
        frames = List.copyOf(frames);
    }
}
