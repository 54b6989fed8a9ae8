package dev.kiln.compact;

import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import java.util.ArrayList;
import java.util.List;

/** Codes the keys of deform timelines. An offset is mostly 0, or that of the key before, or that of its neighbour. */
final class DeformCodec extends Codec {
    private final CurveCodec curves;
    private final BackReferences<Floats> repeats = new BackReferences<>(coder);
    private final SymbolContext isEmpty = coder.field();
    private final SymbolContext size = coder.field();
    private final SymbolContext grid = coder.field();
    private final PredictedFloat offset = new PredictedFloat(coder, 5, 5, 2 * PredictedFloat.KINDS);
    private Floats latest = Floats.EMPTY;

    DeformCodec(Coder coder, CurveCodec curves) {
        super(coder);
        this.curves = curves;
    }

    List<Key> code(List<Key> given, float[] seconds) {
        Curve[] toNext = curves.progress(given, seconds);
        List<Key> keys = new ArrayList<>(seconds.length);
        for (int key = 0; key < seconds.length; key++) {
            Floats offsets = coder.isWriting() ? given.get(key).values() : Floats.EMPTY;
            if (!isEmpty.flag(offsets.isEmpty())) {
                offsets = repeats.code(offsets, this::offsets);
                coder.reserve(offsets.size(), Float.BYTES);
                latest = offsets;
            }
            keys.add(new Key(seconds[key], offsets, toNext[key]));
        }
        return keys;
    }

    private Floats offsets(Floats given) {
        float[] values = coder.array(given, size.near(given.size(), latest.size()));
        float[] before = values.length == latest.size() ? latest.toArray() : new float[values.length];
        FloatGrid steps = FloatGrid.code(coder, grid, values);
        int expected = steps.magnitude(4, 6);
        double[] predictions = offset.predictions;
        predictions[1] = 0;
        for (int i = 0; i < values.length; i++) {
            predictions[0] = before[i];
            predictions[2] = i < 2 ? 0 : values[i - 2];
            predictions[3] = i < 2 ? 0 : predictions[0] + (predictions[2] - before[i - 2]);
            predictions[4] = i < 4 ? 0 : values[i - 4];
            int context = (i & 1) * PredictedFloat.KINDS + offset.lastKind();
            values[i] = offset.code(steps, values[i], context, expected);
        }
        return Floats.of(values);
    }
}
