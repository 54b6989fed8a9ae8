package dev.kiln.pipeline.preview;

import dev.kiln.Internal;
import dev.kiln.io.Decimals;
import dev.kiln.pose.DrawList;
import dev.kiln.renderer.Bounds;
import dev.kiln.renderer.Overlay;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A time in an animation.
 *
 * @param animation null for the setup pose
 */
@Internal
public record StillTime(@Nullable Animation animation, double seconds) {
    static final StillTime SETUP = new StillTime(null, 0);
    private static final List<String> LIKELY_NAMES = List.of("idle", "stand", "default", "walk", "run");
    /** How many of the likely names mean that the character is at rest. */
    private static final int IDLE_NAMES = 2;

    private static final int TIMES_TRIED = 6;
    private static final int MOST_FRAMES_COMPARED = 120;
    /** Used while every time tried so far was blank. */
    private static final int MOST_FRAMES_SEARCHED = 2000;

    private static final int FEW_PICTURES = 3;
    private static final int INDICES_OF_A_PICTURE = 6;
    /** A later moment must show this many times more to be preferred, since the start is usually posed with care. */
    private static final double CLEARLY_MORE = 1.5;

    /**
     * A moment for a still: of an idle animation, else the setup pose, else of {@link #inMotion}. It is blank only if
     * every one that was tried is.
     */
    public static StillTime showing(DrawableAsset drawable) {
        List<Animation> animations = drawable.asset().rig().animations();
        boolean hasIdle = animations.stream().anyMatch(animation -> rank(animation) < IDLE_NAMES);
        if (hasIdle || !isSetupWorthShowing(drawable)) {
            return inMotion(drawable);
        }
        // A flip-book's setup pose is its first frame, which for an effect is nearly empty.
        StillTime other = SETUP.isFewPictures(drawable) ? inMotion(drawable) : SETUP;
        return other.ink(drawable) > CLEARLY_MORE * SETUP.ink(drawable) ? other : SETUP;
    }

    /** A frame-based source has no setup pose of its own. */
    static boolean isSetupWorthShowing(DrawableAsset drawable) {
        return drawable.asset().rig().animations().stream().noneMatch(Animation::isFrameBased)
                && SETUP.isVisible(drawable);
    }

    /** A moment of the likeliest animation that shows something; the setup pose if none does. */
    public static StillTime inMotion(DrawableAsset drawable) {
        List<Animation> likeliestFirst = drawable.asset().rig().animations().stream()
                .sorted(Comparator.comparingInt(StillTime::rank).thenComparingInt(StillTime::awkwardness))
                .toList();
        for (Animation animation : likeliestFirst) {
            StillTime best = bestOf(animation, drawable);
            if (best.isVisible(drawable)) {
                return best;
            }
        }
        return SETUP;
    }

    /** The first of the likely names that an animation's name holds. What has no length comes last. */
    private static int rank(Animation animation) {
        String name = animation.name().toLowerCase(Locale.ROOT);
        int rank = 0;
        while (rank < LIKELY_NAMES.size() && !name.contains(LIKELY_NAMES.get(rank))) {
            rank++;
        }
        return animation.duration() > 0 ? rank : LIKELY_NAMES.size() + 1;
    }

    /** Among variants of a likely name: the plain one, then one from the front, and one from behind last. */
    private static int awkwardness(Animation animation) {
        String name = animation.name().toLowerCase(Locale.ROOT);
        if (LIKELY_NAMES.contains(name)) {
            return 0;
        }
        return name.contains("front") ? 1 : name.contains("back") ? 3 : 2;
    }

    /** The start of an animation, unless a later time clearly shows more. */
    public static StillTime bestOf(Animation animation, DrawableAsset drawable) {
        // Physics must be played up to each time that is tried, so only its first moments are.
        double span = drawable.asset().rig().hasPhysics() ? Math.min(animation.duration(), 0.25) : animation.duration();
        StillTime start = new StillTime(animation, 0);
        StillTime best = start.orClearlyBetter(
                IntStream.range(1, TIMES_TRIED).mapToDouble(step -> span * step / TIMES_TRIED), drawable);
        boolean blank = !best.isVisible(drawable);
        if (!blank && !animation.isFrameBased() && !best.isFewPictures(drawable)) {
            return best;
        }
        // A flip-book may show its art for a few frames only, and those can all lie between the even steps.
        double[] changes = changeTimes(animation);
        int tried = Math.min(changes.length, blank ? MOST_FRAMES_SEARCHED : MOST_FRAMES_COMPARED);
        return best.orClearlyBetter(
                IntStream.range(0, tried).mapToDouble(step -> changes[(int) ((long) step * changes.length / tried)]),
                drawable);
    }

    /** When another picture may come up, in order: at the keys of slots, and at the frames of sequences. */
    private static double[] changeTimes(Animation animation) {
        DoubleStream.Builder times = DoubleStream.builder();
        for (Timeline timeline : animation.timelines()) {
            if (timeline instanceof Timeline.Attachments changes) {
                changes.keys().forEach(key -> times.add(key.seconds()));
            } else if (timeline instanceof Timeline.Values values
                    && values.property().target() == Property.Target.SLOT) {
                values.keys().forEach(key -> times.add(key.seconds()));
            }
        }
        if (animation.timelines().stream().anyMatch(Timeline.Frames.class::isInstance)) {
            for (int step = 0; step < MOST_FRAMES_COMPARED; step++) {
                times.add(animation.duration() * (step + 0.5) / MOST_FRAMES_COMPARED);
            }
        }
        return times.build().sorted().distinct().toArray();
    }

    /** The fullest of some times, in order, if it shows clearly more than this moment does. */
    private StillTime orClearlyBetter(DoubleStream times, DrawableAsset drawable) {
        double needed = CLEARLY_MORE * ink(drawable);
        PoseSource.Playback playback = drawable.playing(animation).start();
        StillTime best = this;
        for (double time : times.toArray()) {
            double ink = ink(drawable, drawable.triangles(playback.at(time)), needed);
            if (ink > needed) {
                best = new StillTime(animation, time);
                needed = ink;
            }
        }
        return best;
    }

    private DrawList triangles(DrawableAsset drawable) {
        return drawable.triangles(drawable.playing(animation).start().at(seconds));
    }

    /** Whether it looks like a frame of a flip-book, and not like a character put together from parts. */
    private boolean isFewPictures(DrawableAsset drawable) {
        return triangles(drawable).indexCount() <= FEW_PICTURES * INDICES_OF_A_PICTURE;
    }

    private double ink(DrawableAsset drawable) {
        return ink(drawable, triangles(drawable), 0);
    }

    private boolean isVisible(DrawableAsset drawable) {
        return drawable.showsAnything(triangles(drawable));
    }

    /**
     * The geometric mean of the area painted and the area spanned: particles count for more once they spread. Both are
     * less the images' clear margins, which are only searched if the result could be above {@code toBeat}.
     */
    private static double ink(DrawableAsset drawable, DrawList list, double toBeat) {
        float[] vertices = list.vertices();
        double ink = 0;
        for (int i = 0; i < list.indexCount(); i += 3) {
            int a = list.indices()[i] * DrawList.STRIDE;
            int b = list.indices()[i + 1] * DrawList.STRIDE;
            int c = list.indices()[i + 2] * DrawList.STRIDE;
            float twiceArea = (vertices[b] - vertices[a]) * (vertices[c + 1] - vertices[a + 1])
                    - (vertices[c] - vertices[a]) * (vertices[b + 1] - vertices[a + 1]);
            ink += Math.abs(twiceArea) * vertices[a + DrawList.COLOR + 3];
        }
        Bounds span = Bounds.of(list);
        double spanned = span.width() * span.height();
        if (span.isEmpty() || Math.sqrt(ink * spanned) <= toBeat) {
            return 0;
        }
        Bounds visible = drawable.visibleIn(new FrameSnapshot(list, Overlay.NONE));
        return visible.isEmpty() ? 0 : Math.sqrt(ink / spanned) * visible.width() * visible.height();
    }

    @Override
    public String toString() {
        return animation == null ? "the setup pose" : animation.name() + " at " + Decimals.format(seconds, 3) + " s";
    }
}
