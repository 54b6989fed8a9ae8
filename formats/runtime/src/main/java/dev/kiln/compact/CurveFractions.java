package dev.kiln.compact;

import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;

/** Finds the four fractions from which all the handles of a curve were made, as older Spine versions give curves. */
final class CurveFractions {
    private static final int MOST_DECIMALS = 4;

    private CurveFractions() {}

    /** The handles that fractions give. {@code from} and {@code to} hold the time and then each channel's value. */
    static Floats handles(Floats fractions, float[] from, float[] to) {
        float[] handles = new float[4 * (from.length - 1)];
        for (int i = 0; i < handles.length; i++) {
            int axis = axisOf(i);
            handles[i] = Curve.Bezier.fromFraction(fractions.get(i % 4), from[axis], to[axis]);
        }
        return Floats.of(handles);
    }

    /** Short decimals that give exactly these handles; empty if there are none. */
    static Floats of(Floats handles, float[] from, float[] to) {
        float[] fractions = new float[4];
        for (int part = 0; part < fractions.length; part++) {
            int widest = part;
            for (int i = part; i < handles.size(); i += 4) {
                if (span(i, from, to) > span(widest, from, to)) {
                    widest = i;
                }
            }
            int axis = axisOf(widest);
            double estimate = span(widest, from, to) == 0
                    ? part >> 1
                    : CurveCodec.fractionOf(from[axis], to[axis], handles.get(widest));
            int places = 0;
            do {
                if (places > MOST_DECIMALS) {
                    return Floats.EMPTY;
                }
                fractions[part] = FloatGrid.decimals(places++).snap(estimate);
            } while (!gives(fractions[part], part, handles, from, to));
        }
        return Floats.of(fractions);
    }

    private static boolean gives(float fraction, int part, Floats handles, float[] from, float[] to) {
        for (int i = part; i < handles.size(); i += 4) {
            float handle = Curve.Bezier.fromFraction(fraction, from[axisOf(i)], to[axisOf(i)]);
            if (Float.compare(handle, handles.get(i)) != 0) {
                return false;
            }
        }
        return true;
    }

    private static double span(int handle, float[] from, float[] to) {
        return Math.abs((double) to[axisOf(handle)] - from[axisOf(handle)]);
    }

    private static int axisOf(int handle) {
        return handle % 2 == 0 ? 0 : 1 + handle / 4;
    }
}
