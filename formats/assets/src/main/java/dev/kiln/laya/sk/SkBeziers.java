package dev.kiln.laya.sk;

import dev.kiln.Internal;
import dev.kiln.rig.Floats;
import java.util.HashMap;
import java.util.Map;

/**
 * The Bézier curves of one {@code .sk}, which the engine follows as staircases of a hundred steps.
 *
 * <p>It remembers each result under one number that packs the handles and the progress, and so keeps only about six
 * decimals of the progress. A frame that lies on the very edge of a step thus takes the side of the first frame that
 * lay there. This does the same, for animations played in the order of the file.
 */
@Internal
public final class SkBeziers {
    private static final double STEP = 0.01;
    private static final int MOST_REMEMBERED = 200_000;

    private final Map<Double, Double> remembered = new HashMap<>();

    /** How far the value has come at a progress in time, for the four handle coordinates from {@code at} on. */
    public double rise(Floats handles, int at, double progress) {
        double packed = 0;
        for (int i = 0; i < 4; i++) {
            packed = (packed + handles.get(at + i)) * 100;
        }
        double key = packed * 100 + progress;
        Double known = remembered.get(key);
        if (known != null) {
            return known;
        }
        double rise = firstStepPast(handles, at, progress);
        if (rise != 0 && remembered.size() < MOST_REMEMBERED) {
            remembered.put(key, rise);
        }
        return rise;
    }

    private static double firstStepPast(Floats handles, int at, double progress) {
        for (double t = 0; t <= 1; t += STEP) {
            if (progress <= cubic(handles.get(at), handles.get(at + 2), t)) {
                return cubic(handles.get(at + 1), handles.get(at + 3), t);
            }
        }
        return 1;
    }

    private static double cubic(double first, double second, double t) {
        double rest = 1 - t;
        return 3 * first * t * rest * rest + 3 * second * t * t * rest + t * t * t;
    }
}
