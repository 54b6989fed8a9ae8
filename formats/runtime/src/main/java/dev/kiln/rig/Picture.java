package dev.kiln.rig;

import org.jspecify.annotations.Nullable;

/**
 * The image of an attachment.
 *
 * @param path the atlas region's name, or with a sequence the start of each frame's
 */
public record Picture(String path, Color color, @Nullable Sequence sequence) {
    /** One untinted region. */
    public Picture(String path) {
        this(path, Color.WHITE, null);
    }

    public int frameCount() {
        return sequence == null ? 1 : sequence.count();
    }

    /** The atlas region of a frame, counted from 0. */
    public String regionName(int frame) {
        if (sequence == null) {
            return path;
        }
        String number = Integer.toString(sequence.start() + frame);
        return path + "0".repeat(Math.max(0, sequence.digits() - number.length())) + number;
    }

    /**
     * Numbered frames.
     *
     * @param start the number in the first frame's name, padded with zeros to {@code digits}
     * @param setupFrame the frame shown when no key is in force
     */
    public record Sequence(int count, int start, int digits, int setupFrame) {}
}
