package dev.kiln.laya.sk.read;

import dev.kiln.laya.sk.SkBeziers;
import dev.kiln.laya.sk.SkFile;
import dev.kiln.laya.sk.SkFile.SkKey;
import dev.kiln.laya.sk.SkFile.SkNode;
import dev.kiln.rig.Floats;
import java.util.List;

/** Reads the values of one {@code .sk} node at rising times, as the engine's player does. */
final class SkCursor {
    /** In milliseconds. Once the player has left a key, it takes one that starts this little ahead as reached. */
    private static final double SLACK = 0.01;

    private final SkBeziers beziers;

    private final List<SkKey> keys;
    private final double[] starts;
    private final float[] values;
    private int current;

    /** Channels that the node lacks read as 0. */
    SkCursor(SkNode node, float duration, SkBeziers beziers) {
        this.beziers = beziers;
        keys = node.keys();
        starts = new double[keys.size()];
        for (int i = 1; i < starts.length; i++) {
            starts[i] = starts[i - 1] + keys.get(i - 1).span();
        }
        starts[starts.length - 1] = duration;
        values = new float[SkFile.BONE_CHANNELS];
    }

    /** The array is reused. */
    float[] at(double time) {
        int index = keyAt(time);
        SkKey key = keys.get(index);
        // After the last key the engine heads for the first again.
        Floats next = keys.get((index + 1) % keys.size()).values();
        double elapsed = time - starts[index];
        int curve = 0;
        for (int channel = 0; channel < Math.min(values.length, key.values().size()); channel++) {
            float from = key.values().get(channel);
            int method = methodAt(key.curves(), curve);
            double rise = next.get(channel) - (double) from;
            values[channel] = (float)
                    switch (method) {
                        case SkKey.LINEAR -> key.span() == 0 ? from : from + elapsed * (float) (rise / key.span());
                        case SkKey.BEZIER -> from + rise * beziers.rise(key.curves(), curve + 1, elapsed / key.span());
                        case SkKey.CUT_BEZIER -> cutBezier(key.curves(), curve + 1, elapsed);
                        default -> from;
                    };
            curve += SkKey.sizeOf(method);
        }
        return values;
    }

    private static int methodAt(Floats curves, int at) {
        if (curves.get(0) == SkKey.ALL_LINEAR) {
            return SkKey.LINEAR;
        }
        return curves.get(0) == SkKey.ALL_HELD || at >= curves.size() ? SkKey.HELD : (int) curves.get(at);
    }

    private int keyAt(double time) {
        double elapsed = time - starts[current];
        if (elapsed <= 0 || elapsed < keys.get(current).span()) {
            return current;
        }
        double reached = time + SLACK;
        for (int i = current + 1; i < keys.size(); i++) {
            if (starts[i] <= reached && reached < starts[i] + keys.get(i).span()) {
                current = i;
                return i;
            }
        }
        return keys.size() - 1;
    }

    /** After the handles come the whole curve's start value, its rise, and its head start and length in seconds. */
    private double cutBezier(Floats curves, int at, double elapsed) {
        double progress = (elapsed * 0.001 + curves.get(at + 6)) / curves.get(at + 7);
        return curves.get(at + 4) + curves.get(at + 5) * beziers.rise(curves, at, progress);
    }
}
