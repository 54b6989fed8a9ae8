package dev.kiln.compact;

import dev.kiln.rig.Floats;
import dev.kiln.rig.Timed;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Codes when keys are. An animation lists its distinct times once, and each timeline picks from that list. */
final class TimeCodec extends Codec {
    private static final float[] COMMON_RATES = {30, 24, 60, 25, 20, 15, 12, 48, 50, 120};
    private static final int MOST_RECENT = 15;

    // The forms of a list of times.
    private static final int NUMBERED_GRID = 0;
    private static final int FRAMES = 1;
    private static final int ROUNDED_FRAMES = 2;

    // The steps through it. A larger one skips that many times, less NEXT.
    private static final int STOP = 0;
    private static final int LAST = 1;
    private static final int NEXT = 2;

    private final SymbolContext count = coder.field();
    private final SymbolContext form = coder.field();
    private final SymbolContext gridNumber = coder.field();
    private final DecimalFloat rate = new DecimalFloat(coder, 30);
    private final SymbolContexts gaps = new SymbolContexts(coder, 2);
    private final SymbolContexts recent = new SymbolContexts(coder, 3);
    private final SymbolContexts steps = new SymbolContexts(coder, 6);
    private final List<float[]> known = new ArrayList<>();
    private float[] times = new float[0];
    private float[] picked = new float[0];
    private float latestRate = 30;
    private int choice;

    TimeCodec(Coder coder) {
        super(coder);
    }

    /** Codes the list of an animation's times. */
    void start(KilnContents.Clip clip, List<Timeline> given) {
        Floats distinct = coder.isWriting() ? distinctTimes(given) : Floats.EMPTY;
        times = coder.array(distinct, count.natural(distinct.size()));
        picked = new float[times.length];
        known.clear();
        FloatGrid grid = grid(clip);
        for (int i = 0; i < times.length; i++) {
            boolean last = i == times.length - 1;
            double predicted = last ? clip.duration() : i == 0 ? 0 : grid.value(grid.steps(times[i - 1]) + 1);
            times[i] = gaps.at(last || i == 0 ? 1 : 0).real(grid, times[i], predicted, SymbolContext.NEUTRAL);
        }
    }

    /** The times of one timeline's keys. The caller must not change them. */
    float[] code(List<? extends Timed> keys) {
        float[] given = new float[keys.size()];
        int wanted = 0;
        if (coder.isWriting()) {
            for (int i = 0; i < given.length; i++) {
                given[i] = keys.get(i).seconds();
            }
            for (int i = 0; i < known.size(); i++) {
                wanted = Arrays.equals(known.get(i), given) ? i + 1 : wanted;
            }
        }
        choice = coder.index(recent.at(Math.min(choice, 2)).symbol(wanted), known.size() + 1);
        known.add(0, choice == 0 ? pick(given) : known.remove(choice - 1));
        if (known.size() > MOST_RECENT) {
            known.remove(MOST_RECENT);
        }
        coder.reserve(known.get(0).length, 2 * Coder.RECORD_BYTES);
        return known.get(0);
    }

    private float[] pick(float[] given) {
        int index = -1;
        int step = STOP;
        for (int key = 0; ; key++) {
            int wanted = STOP;
            if (key < given.length) {
                int target = Arrays.binarySearch(times, given[key]);
                // Two keys at one time go all the way round the list.
                wanted = target == times.length - 1 ? LAST : NEXT + Math.floorMod(target - index - 1, times.length);
            }
            step = steps.at(Math.min(step, 5)).natural(wanted);
            if (coder.index(step, NEXT + times.length) == STOP) {
                return Arrays.copyOf(picked, key);
            }
            coder.reserve(1, Coder.RECORD_BYTES);
            int next = step == LAST ? times.length - 1 : (index + 1 + step - NEXT) % times.length;
            index = coder.index(next, times.length);
            picked = key < picked.length ? picked : Arrays.copyOf(picked, 2 * key);
            picked[key] = times[index];
        }
    }

    private FloatGrid grid(KilnContents.Clip clip) {
        int wantedForm = NUMBERED_GRID;
        float wantedRate = 0;
        if (coder.isWriting()) {
            // Naming another form or rate costs about a byte.
            long least = FloatGrid.leastCost(times) + Byte.SIZE;
            for (int i = -2; i < COMMON_RATES.length; i++) {
                float candidate = i == -2 ? latestRate : i == -1 ? clip.frameRate() : COMMON_RATES[i];
                for (int rounded = ROUNDED_FRAMES; rounded >= FRAMES && candidate > 0; rounded--) {
                    long cost = FloatGrid.frames(candidate, rounded == ROUNDED_FRAMES)
                            .cost(times, least);
                    if (cost < least) {
                        least = cost - Byte.SIZE;
                        wantedForm = rounded;
                        wantedRate = candidate;
                    }
                }
            }
        }
        int chosen = coder.index(form.symbol(wantedForm), ROUNDED_FRAMES + 1);
        if (chosen == NUMBERED_GRID) {
            return FloatGrid.code(coder, gridNumber, times);
        }
        latestRate = rate.code(wantedRate);
        if (!(latestRate > 0 && Float.isFinite(latestRate))) {
            throw coder.malformed("a frame rate of " + latestRate);
        }
        return FloatGrid.frames(latestRate, chosen == ROUNDED_FRAMES);
    }

    private static Floats distinctTimes(List<Timeline> timelines) {
        SortedSet<Float> distinct = new TreeSet<>();
        for (Timeline timeline : timelines) {
            timeline.keys().forEach(key -> distinct.add(key.seconds()));
        }
        float[] sorted = new float[distinct.size()];
        int at = 0;
        for (float seconds : distinct) {
            sorted[at++] = seconds;
        }
        return Floats.of(sorted);
    }
}
