package dev.kiln.compact;

import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Codes the curves between a timeline's keys, once their times and values are known. */
final class CurveCodec extends Codec {
    private static final int LINEAR = 0;
    private static final int STEPPED = 1;
    private static final int HANDLES = 2;
    private static final int FRACTIONS = 3;
    private static final int FORMS = 4;
    private static final int PROGRESS_GROUP = KeyCodec.GROUPS;
    private static final Floats NO_FRACTIONS = Floats.of(0, 0, 0, 0);

    private final SymbolContexts forms = new SymbolContexts(coder, FORMS + 2);
    private final BackReferences<Floats> fractionRepeats = new BackReferences<>(coder);
    private final DecimalFloat[] fraction = new DecimalFloat[] {
        new DecimalFloat(coder, 0.25f),
        new DecimalFloat(coder, 0),
        new DecimalFloat(coder, 0.75f),
        new DecimalFloat(coder, 1)
    };
    private final SymbolContext timeGridNumber = coder.field();
    private final SymbolContexts valueGridNumbers = new SymbolContexts(coder, PROGRESS_GROUP + 1);
    private final PredictedFloat firstTime = new PredictedFloat(coder, 4, 4, 2 * PredictedFloat.KINDS);
    private final PredictedFloat secondTime = new PredictedFloat(coder, 4, 4, PredictedFloat.KINDS);
    private final PredictedFloat firstValue = new PredictedFloat(coder, 4, 3, 3);
    private final PredictedFloat secondValue = new PredictedFloat(coder, 4, 3, 3);

    /** The four coordinates of the latest pair of handles, each as a fraction of the way between its keys. */
    private final double[] latestFractions = {0.25, 0, 0.75, 1};

    private FloatGrid timeGrid = FloatGrid.FLOATS;
    private FloatGrid valueGrid = FloatGrid.FLOATS;

    /** A timeline's times, and its values channel by channel. Without values, each curve runs from 0 to 1. */
    private record KeyValues(float[] seconds, float @Nullable [] values, int channels) {
        float from(int key, int channel) {
            return values == null ? 0 : values[channel * seconds.length + key];
        }

        float to(int key, int channel) {
            return values == null ? 1 : from(next(key), channel);
        }

        int next(int key) {
            return Math.min(key + 1, seconds.length - 1);
        }

        /** The time, then each channel's value, at one end of a curve. */
        float[] end(int key, boolean far) {
            float[] end = new float[1 + channels];
            end[0] = seconds[far ? next(key) : key];
            for (int channel = 0; channel < channels; channel++) {
                end[1 + channel] = far ? to(key, channel) : from(key, channel);
            }
            return end;
        }
    }

    CurveCodec(Coder coder) {
        super(coder);
    }

    /** How far {@code value} is along the way between two others; 0 if they are equal. */
    static double fractionOf(double from, double to, double value) {
        return to == from ? 0 : (value - from) / (to - from);
    }

    Curve[] code(List<Key> given, float[] seconds, float[] values, int channels, int group) {
        return code(given, new KeyValues(seconds, values, channels), group);
    }

    /** The curves of a deform timeline. */
    Curve[] progress(List<Key> given, float[] seconds) {
        return code(given, new KeyValues(seconds, null, 1), PROGRESS_GROUP);
    }

    private Curve[] code(List<Key> given, KeyValues keyed, int group) {
        Curve[] curves = new Curve[keyed.seconds().length];
        List<Floats> fractions = coder.isWriting() ? fractionsOf(given, keyed) : List.of();
        boolean gridsKnown = false;
        int form = FORMS;
        for (int key = 0; key < curves.length; key++) {
            Curve curve = coder.isWriting() ? given.get(key).toNext() : Curve.LINEAR;
            Floats own = coder.isWriting() ? fractions.get(key) : NO_FRACTIONS;
            Floats handles = curve instanceof Curve.Bezier bezier ? bezier.handles() : Floats.EMPTY;
            int wanted = curve instanceof Curve.Stepped ? STEPPED : LINEAR;
            wanted = handles.isEmpty() ? wanted : own.isEmpty() ? HANDLES : FRACTIONS;
            form = coder.index(
                    forms.at(key == curves.length - 1 ? FORMS + 1 : form).symbol(wanted), FORMS);
            if (form == HANDLES && !gridsKnown) {
                timeGrid = FloatGrid.code(coder, timeGridNumber, coordinates(given, fractions, 0));
                valueGrid = FloatGrid.code(coder, valueGridNumbers.at(group), coordinates(given, fractions, 1));
                gridsKnown = true;
            }
            curves[key] = switch (form) {
                case LINEAR -> Curve.LINEAR;
                case STEPPED -> Curve.STEPPED;
                case HANDLES -> handles(handles, keyed, key, key == 0 ? Curve.STEPPED : curves[key - 1]);
                default ->
                    new Curve.Bezier(CurveFractions.handles(
                            fractionRepeats.code(own, this::fractions), keyed.end(key, false), keyed.end(key, true)));
            };
        }
        return curves;
    }

    private Floats fractions(Floats given) {
        float[] values = given.toArray();
        for (int i = 0; i < values.length; i++) {
            values[i] = fraction[i].code(values[i]);
        }
        return Floats.of(values);
    }

    private Curve handles(Floats given, KeyValues keyed, int key, Curve before) {
        float[] handles = coder.array(given, 4.0 * keyed.channels());
        double start = keyed.seconds()[key];
        double end = keyed.seconds()[keyed.next(key)];
        for (int channel = 0; channel < keyed.channels(); channel++) {
            times(handles, channel, start, end);
            values(handles, channel, keyed, key, arrivingSlope(keyed, key, channel, before));
        }
        return new Curve.Bezier(Floats.of(handles));
    }

    private void times(float[] handles, int channel, double start, double end) {
        int at = 4 * channel;
        double span = end - start;
        int expected = timeGrid.magnitude(start, end);
        double[] predictions = firstTime.predictions;
        predictions[0] = start + span / 3;
        predictions[1] = start + span / 4;
        predictions[2] = start + span * latestFractions[0];
        predictions[3] = start;
        int context = Math.min(channel, 1) * PredictedFloat.KINDS + firstTime.lastKind();
        handles[at] = firstTime.code(timeGrid, handles[at], context, expected);
        latestFractions[0] = fractionOf(start, end, handles[at]);
        predictions = secondTime.predictions;
        predictions[0] = end - span / 3;
        predictions[1] = end - span / 4;
        predictions[2] = start + span * latestFractions[2];
        predictions[3] = end;
        handles[at + 2] = secondTime.code(timeGrid, handles[at + 2], firstTime.lastKind(), expected);
        latestFractions[2] = fractionOf(start, end, handles[at + 2]);
    }

    private void values(float[] handles, int channel, KeyValues keyed, int key, double slope) {
        int at = 4 * channel;
        double start = keyed.seconds()[key];
        double from = keyed.from(key, channel);
        double to = keyed.to(key, channel);
        double rise = to - from;
        int expected = rise == 0 ? SymbolContext.NEUTRAL : valueGrid.magnitude(from, to);
        double[] predictions = firstValue.predictions;
        predictions[0] = from + slope * (handles[at] - start);
        predictions[1] = from;
        predictions[2] = from + rise * latestFractions[0];
        predictions[3] = from + rise * latestFractions[1];
        handles[at + 1] = firstValue.code(valueGrid, handles[at + 1], rise == 0 ? 0 : slope == 0 ? 1 : 2, expected);
        predictions = secondValue.predictions;
        predictions[0] = to;
        predictions[1] = from + rise * latestFractions[2];
        predictions[2] = from + rise * latestFractions[3];
        predictions[3] = to - (handles[at + 1] - from);
        // A curve is flat at a key where the motion reverses.
        boolean continues = rise * (keyed.to(keyed.next(key), channel) - to) > 0;
        handles[at + 3] = secondValue.code(valueGrid, handles[at + 3], rise == 0 ? 0 : continues ? 2 : 1, expected);
        if (rise != 0) {
            latestFractions[1] = fractionOf(from, to, handles[at + 1]);
            latestFractions[3] = fractionOf(from, to, handles[at + 3]);
        }
    }

    /** In units a second, as the Bézier curve before a key reaches it; 0 if there is none. */
    private static double arrivingSlope(KeyValues keyed, int key, int channel, Curve before) {
        if (keyed.values() == null || !(before instanceof Curve.Bezier bezier)) {
            return 0;
        }
        double run = (double) keyed.seconds()[key] - bezier.handles().get(4 * channel + 2);
        double rise = (double) keyed.from(key, channel) - bezier.handles().get(4 * channel + 3);
        return run > 0 ? rise / run : 0;
    }

    /** For each key, its curve's fractions; empty if it has none. */
    private static List<Floats> fractionsOf(List<Key> keys, KeyValues keyed) {
        List<Floats> fractions = new ArrayList<>();
        for (int key = 0; key < keys.size(); key++) {
            fractions.add(
                    keys.get(key).toNext() instanceof Curve.Bezier bezier
                            ? CurveFractions.of(bezier.handles(), keyed.end(key, false), keyed.end(key, true))
                            : Floats.EMPTY);
        }
        return fractions;
    }

    /** The times (axis 0) or values (axis 1) of the handles that are coded one by one. */
    private static float[] coordinates(List<Key> keys, List<Floats> fractions, int axis) {
        float[] all = new float[keys.isEmpty() ? 0 : 16];
        int count = 0;
        for (int key = 0; key < keys.size(); key++) {
            if (keys.get(key).toNext() instanceof Curve.Bezier bezier
                    && fractions.get(key).isEmpty()) {
                for (int i = axis; i < bezier.handles().size(); i += 2) {
                    all = count < all.length ? all : Arrays.copyOf(all, 2 * count);
                    all[count++] = bezier.handles().get(i);
                }
            }
        }
        return Arrays.copyOf(all, count);
    }
}
