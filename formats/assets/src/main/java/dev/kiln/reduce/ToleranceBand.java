package dev.kiln.reduce;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Key;
import dev.kiln.rig.KeySpan;

/**
 * The band around the source's curve between two neighbouring keys, within which a cheaper curve must stay.
 *
 * @param frameRate if above 0, only the times of frames count
 */
record ToleranceBand(Key from, Key to, KeySpan middle, double allowance, float frameRate) {
    ToleranceBand(Key from, Key to, double allowance, float frameRate) {
        this(from, to, new KeySpan(from, from.toNext(), to), allowance, frameRate);
    }

    /** For a span that covers these keys. Both are straight between their corners, so the gap is widest at one. */
    boolean holds(KeySpan other) {
        for (int channel = 0; channel < from.values().size() && to.seconds() > from.seconds(); channel++) {
            for (double[] corners : new double[][] {middle.corners(channel), other.corners(channel)}) {
                for (double corner : corners) {
                    if (!(frameRate > 0 ? holdsOnFrames(other, channel, corner) : holdsAt(other, channel, corner))) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private boolean holdsOnFrames(KeySpan other, int channel, double corner) {
        int nearest = (int) Math.rint(corner * frameRate);
        for (int frame = nearest - 1; frame <= nearest + 1; frame++) {
            float seconds = Animation.timeOfFrame(frame, frameRate);
            if (seconds < to.seconds() && !holdsAt(other, channel, seconds)) {
                return false;
            }
        }
        return true;
    }

    private boolean holdsAt(KeySpan other, int channel, double seconds) {
        return seconds < from.seconds()
                || seconds > to.seconds()
                || Math.abs(middle.value(channel, seconds) - other.value(channel, seconds)) <= allowance;
    }
}
