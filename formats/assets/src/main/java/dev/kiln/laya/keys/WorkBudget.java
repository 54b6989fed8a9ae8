package dev.kiln.laya.keys;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Limit;

/**
 * Bounds the time and memory that playing one file frame by frame may take, since a small file can name a huge frame
 * number.
 */
@Internal
public final class WorkBudget {
    private static final long MOST_PART_FRAMES = 30_000_000;
    private static final long MOST_SAMPLES = 30_000_000;

    private final Location where;
    private long partFrames;
    private long samples;
    private long keys;
    private long values;

    public WorkBudget(Location where) {
        this.where = where;
    }

    /** Before an animation is played. {@code parts} are its nodes, bones or slots. */
    public void spendFrames(long frames, long parts, Location animation) {
        Limit.FRAMES.check(frames, animation);
        // Setting a part up costs about as much as playing it for some tens of frames.
        partFrames += (frames + 50) * parts;
        if (partFrames > MOST_PART_FRAMES) {
            throw new AssetException(
                    Rule.LIMIT_EXCEEDED,
                    animation,
                    "the animations' frames times their parts come to over " + MOST_PART_FRAMES + ", Kiln's limit",
                    "Split the asset, or look for a key with a mistyped frame number.");
        }
    }

    /** For animations whose time is continuous: one sample is one property read at one time. */
    public void spendSamples(long count) {
        samples += count;
        if (samples > MOST_SAMPLES) {
            throw new AssetException(
                    Rule.LIMIT_EXCEEDED,
                    where,
                    "following the animations' curves takes over " + MOST_SAMPLES + " samples, Kiln's limit",
                    "Split the asset, or look for a key with a mistyped value.");
        }
    }

    public void spendKey(int keyValues) {
        keys++;
        values += keyValues;
        Limit.KEYS.check(keys, where);
        Limit.DEFORM_VALUES.check(values, where);
    }
}
