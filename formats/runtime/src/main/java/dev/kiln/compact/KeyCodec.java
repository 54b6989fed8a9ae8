package dev.kiln.compact;

import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Codes the keys of timelines that drive a few numbers each: as a copy, a mirror image, or value by value. */
final class KeyCodec extends Codec {
    // The forms of a timeline. COPY plus 1, 2 or 3 negates the first channel, the second or both.
    private static final int NEW = 0;
    private static final int AS_BEFORE = 1;
    private static final int COPY = 2;
    private static final int FORMS = COPY + 4;

    static final int GROUPS = 3;

    /**
     * What a timeline's values are like.
     *
     * @param group timelines of one group share their fields
     * @param rest the value that usually means no change
     */
    record Shape(int channels, int group, float rest) {
        static final Shape IK = new Shape(2, 1, 1);

        static Shape of(Property property) {
            int channels = property.channels();
            return switch (property) {
                case ROTATE, TRANSLATE, TRANSLATE_X, TRANSLATE_Y, SHEAR, SHEAR_X, SHEAR_Y -> new Shape(channels, 0, 0);
                case RGBA, RGB, ALPHA, RGBA2, RGB2 -> new Shape(channels, 2, 1);
                default -> new Shape(channels, 1, 1);
            };
        }
    }

    private final TimeCodec times;
    private final CurveCodec curves;
    private final SymbolContexts forms = new SymbolContexts(coder, 2 * (COPY + 1));
    private final SymbolContext source = coder.field();
    private final SymbolContexts grids = new SymbolContexts(coder, GROUPS);
    private final PredictedFloat[] firstValues = new PredictedFloat[GROUPS];
    private final PredictedFloat[] laterValues = new PredictedFloat[GROUPS];
    private final List<List<Key>> written = new ArrayList<>();

    /** For a writer: the index of each list in {@link #written}. */
    private final Map<List<Key>, Integer> indexes = new HashMap<>();

    /** The latest keys of each property of each target. */
    private final IntPairMap<List<Key>> byTarget = new IntPairMap<>();

    private int form;
    private int latestSource = -1;

    KeyCodec(Coder coder, TimeCodec times, CurveCodec curves) {
        super(coder);
        this.times = times;
        this.curves = curves;
        for (int group = 0; group < GROUPS; group++) {
            firstValues[group] = new PredictedFloat(coder, 4, 4, 1 + PredictedFloat.KINDS);
            laterValues[group] = new PredictedFloat(coder, PredictedFloat.MOST, 5, 2 + PredictedFloat.KINDS);
        }
    }

    /** Codes the keys of one target. {@code sort} stands for the timeline's kind or property. */
    List<Key> code(List<Key> given, Shape shape, int target, int sort) {
        List<Key> before = byTarget.get(target, sort);
        SymbolContext field = forms.at(2 * Math.min(form, COPY) + (before == null ? 0 : 1));
        form = coder.index(field.symbol(coder.isWriting() ? formOf(given, shape, before) : 0), FORMS);
        List<Key> keys;
        if (form == NEW) {
            keys = newKeys(given, shape, before);
            if (coder.isWriting()) {
                indexes.put(keys, written.size());
            }
            written.add(keys);
        } else if (form == AS_BEFORE) {
            if (before == null) {
                throw coder.malformed("a repeat of a timeline that has not come yet");
            }
            keys = before;
        } else {
            int wanted = coder.isWriting() ? indexes.getOrDefault(mirrored(given, form - COPY), 0) : 0;
            latestSource = coder.index(source.near(wanted, latestSource + 1), written.size());
            keys = mirrored(written.get(latestSource), form - COPY);
        }
        coder.reserve(form == NEW ? 0 : keys.size(), 2 * Coder.RECORD_BYTES);
        byTarget.put(target, sort, keys);
        return keys;
    }

    private int formOf(List<Key> given, Shape shape, @Nullable List<Key> before) {
        if (given.equals(before)) {
            return AS_BEFORE;
        }
        // A reference to a single key costs more than its usual value does.
        Floats first = given.get(0).values();
        if (given.size() == 1 && IntStream.range(0, first.size()).allMatch(i -> first.get(i) == shape.rest())) {
            return NEW;
        }
        for (int mirror = 0; mirror < 1 << Math.min(2, shape.channels()); mirror++) {
            List<Key> image = mirrored(given, mirror);
            if (indexes.containsKey(image) && mirrored(image, mirror).equals(given)) {
                return COPY + mirror;
            }
        }
        return NEW;
    }

    /** With each channel whose bit is set negated. */
    private static List<Key> mirrored(List<Key> keys, int mirror) {
        if (mirror == 0) {
            return keys;
        }
        List<Key> image = new ArrayList<>(keys.size());
        for (Key key : keys) {
            float[] values = key.values().toArray();
            float[] handles = key.toNext() instanceof Curve.Bezier bezier
                    ? bezier.handles().toArray()
                    : null;
            for (int channel = 0; channel < values.length; channel++) {
                if ((mirror >> channel & 1) != 0) {
                    values[channel] = 0 - values[channel];
                    for (int y = 4 * channel + 1; handles != null && y < 4 * channel + 4; y += 2) {
                        handles[y] = 0 - handles[y];
                    }
                }
            }
            Curve curve = handles == null ? key.toNext() : new Curve.Bezier(Floats.of(handles));
            image.add(new Key(key.seconds(), Floats.of(values), curve));
        }
        return image;
    }

    private List<Key> newKeys(List<Key> given, Shape shape, @Nullable List<Key> before) {
        float[] seconds = times.code(given);
        coder.index(0, seconds.length);
        int channels = shape.channels();
        // All of one channel's values are adjacent.
        float[] values = new float[channels * seconds.length];
        for (int key = 0; key < given.size(); key++) {
            for (int channel = 0; channel < channels; channel++) {
                values[channel * seconds.length + key] = given.get(key).values().get(channel);
            }
        }
        FloatGrid grid = FloatGrid.code(coder, grids.at(shape.group()), values);
        first(
                grid,
                values,
                seconds.length,
                shape,
                before == null ? Floats.EMPTY : before.get(0).values());
        later(grid, values, seconds, shape);
        Curve[] toNext = curves.code(given, seconds, values, channels, shape.group());
        Key[] keys = new Key[seconds.length];
        float[] own = new float[channels];
        for (int key = 0; key < keys.length; key++) {
            for (int channel = 0; channel < channels; channel++) {
                own[channel] = values[channel * keys.length + key];
            }
            keys[key] = new Key(seconds[key], Floats.of(own), toNext[key]);
        }
        return List.of(keys);
    }

    private void first(FloatGrid grid, float[] values, int count, Shape shape, Floats before) {
        PredictedFloat codec = firstValues[shape.group()];
        double[] predictions = codec.predictions;
        for (int channel = 0; channel < shape.channels(); channel++) {
            int at = channel * count;
            predictions[0] = shape.rest();
            predictions[1] = 1 - shape.rest();
            predictions[2] = channel < before.size() ? before.get(channel) : predictions[0];
            predictions[3] = channel > 0 ? values[at - count] : predictions[0];
            int context = channel == 0 ? 0 : 1 + codec.lastKind();
            values[at] = codec.code(grid, values[at], context, grid.magnitude(4, shape.rest() == 0 ? 12 : 4.25));
        }
    }

    private void later(FloatGrid grid, float[] values, float[] seconds, Shape shape) {
        PredictedFloat codec = laterValues[shape.group()];
        double[] predictions = codec.predictions;
        int count = seconds.length;
        int expected = grid.magnitude(4, shape.rest() == 0 ? 12 : 4.25);
        for (int key = 1; key < count; key++) {
            double pace = key < 2 ? 0 : CurveCodec.fractionOf(seconds[key - 2], seconds[key - 1], seconds[key]) - 1;
            for (int channel = 0; channel < shape.channels(); channel++) {
                int start = channel * count;
                int at = start + key;
                predictions[0] = values[at - 1];
                predictions[1] = values[start];
                predictions[2] = shape.rest();
                predictions[3] = values[Math.max(start, at - 2)];
                predictions[4] = channel > 0 ? values[at - count] : 1 - shape.rest();
                predictions[5] = predictions[0] + (predictions[0] - predictions[3]) * pace;
                predictions[6] = values[Math.max(start, at - 3)];
                predictions[7] = values[Math.max(start, at - 4)];
                int context = channel > 0 ? 2 + codec.lastKind() : key == count - 1 ? 1 : 0;
                values[at] = codec.code(grid, values[at], context, expected);
                int magnitude = codec.lastMagnitude() % SymbolContext.LITERAL;
                expected = magnitude == 0 ? expected : expected + magnitude + 1 >> 1;
            }
        }
    }
}
