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
final class KeyCodec {
    // The forms of a timeline. COPY plus 1, 2 or 3 negates the first channel, the second or both.
    private static final int NEW = 0;
    private static final int AS_BEFORE = 1;
    private static final int COPY = 2;
    private static final int FORMS = COPY + 4;

    static final int GROUPS = 3;

    /**
     * What a timeline's values are like.
     *
     * @param group timelines of one group share their odds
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

    private final Coder coder;
    private final TimeCodec times;
    private final CurveCodec curves;
    private final SymbolContexts forms;
    private final SymbolContext source;
    private final SymbolContexts grids;
    private final PredictedFloat[] firstValues = new PredictedFloat[GROUPS];
    private final PredictedFloat[] laterValues = new PredictedFloat[GROUPS];
    private final List<List<Key>> written = new ArrayList<>();

    /** For a writer: the index of each list in {@link #written}. */
    private final Map<List<Key>, Integer> indexes = new HashMap<>();

    /** The latest keys of each property of each target. */
    private final LongMap<List<Key>> byTrack = new LongMap<>();

    private int form;
    private int latestSource = -1;

    KeyCodec(Coder coder, TimeCodec times, CurveCodec curves) {
        this.coder = coder;
        this.times = times;
        this.curves = curves;
        this.forms = new SymbolContexts(coder, 2 * (COPY + 1));
        this.source = coder.field();
        this.grids = new SymbolContexts(coder, GROUPS);
        for (int group = 0; group < GROUPS; group++) {
            firstValues[group] = new PredictedFloat(coder, 4, 4, 1 + PredictedFloat.KINDS);
            laterValues[group] = new PredictedFloat(coder, PredictedFloat.MOST, 5, 2 + PredictedFloat.KINDS);
        }
    }

    /** Codes keys. {@code track} stands for the property and the target that they drive. */
    List<Key> code(List<Key> given, Shape shape, long track) {
        List<Key> before = byTrack.get(track);
        SymbolContext field = forms.at(2 * Math.min(form, COPY) + (before == null ? 0 : 1));
        form = coder.index(field.symbol(coder.isWriting() ? formOf(given, shape, before) : 0), FORMS);
        List<Key> keys;
        if (form == NEW) {
            keys = spell(given, shape, before);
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
        byTrack.put(track, keys);
        return keys;
    }

    private int formOf(List<Key> given, Shape shape, @Nullable List<Key> before) {
        if (given.equals(before)) {
            return AS_BEFORE;
        }
        // Pointing at a lone key costs more than its usual value does.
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

    /** With each channel whose bit is set taken from 0. */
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

    private List<Key> spell(List<Key> given, Shape shape, @Nullable List<Key> before) {
        float[] seconds = times.code(given);
        coder.index(0, seconds.length);
        int channels = shape.channels();
        // All of one channel's values stand together.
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
        PredictedFloat guesses = firstValues[shape.group()];
        double[] guess = guesses.guess;
        for (int channel = 0; channel < shape.channels(); channel++) {
            int at = channel * count;
            guess[0] = shape.rest();
            guess[1] = 1 - shape.rest();
            guess[2] = channel < before.size() ? before.get(channel) : guess[0];
            guess[3] = channel > 0 ? values[at - count] : guess[0];
            int context = channel == 0 ? 0 : 1 + guesses.lastKind();
            values[at] = guesses.code(grid, values[at], context, grid.magnitude(4, shape.rest() == 0 ? 12 : 4.25));
        }
    }

    private void later(FloatGrid grid, float[] values, float[] seconds, Shape shape) {
        PredictedFloat guesses = laterValues[shape.group()];
        double[] guess = guesses.guess;
        int count = seconds.length;
        int expected = grid.magnitude(4, shape.rest() == 0 ? 12 : 4.25);
        for (int key = 1; key < count; key++) {
            double pace = key < 2 ? 0 : CurveCodec.share(seconds[key - 2], seconds[key - 1], seconds[key]) - 1;
            for (int channel = 0; channel < shape.channels(); channel++) {
                int start = channel * count;
                int at = start + key;
                guess[0] = values[at - 1];
                guess[1] = values[start];
                guess[2] = shape.rest();
                guess[3] = values[Math.max(start, at - 2)];
                guess[4] = channel > 0 ? values[at - count] : 1 - shape.rest();
                guess[5] = guess[0] + (guess[0] - guess[3]) * pace;
                guess[6] = values[Math.max(start, at - 3)];
                guess[7] = values[Math.max(start, at - 4)];
                int context = channel > 0 ? 2 + guesses.lastKind() : key == count - 1 ? 1 : 0;
                values[at] = guesses.code(grid, values[at], context, expected);
                int magnitude = guesses.lastMagnitude() % SymbolContext.LITERAL;
                expected = magnitude == 0 ? expected : expected + magnitude + 1 >> 1;
            }
        }
    }
}
