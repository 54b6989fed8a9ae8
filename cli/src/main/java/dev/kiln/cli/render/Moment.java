package dev.kiln.cli.render;

import dev.kiln.Internal;
import dev.kiln.io.Decimals;
import dev.kiln.pose.DrawList;
import dev.kiln.renderer.Bounds;
import dev.kiln.rig.Animation;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A time in an animation.
 *
 * @param animation null for the setup pose
 */
@Internal
public record Moment(@Nullable Animation animation, double seconds) {
    static final Moment SETUP = new Moment(null, 0);
    private static final List<String> LIKELY_NAMES = List.of("idle", "stand", "default", "walk", "run");
    /** How many of the likely names mean that the character is at rest. */
    private static final int IDLE_NAMES = 2;

    private static final int TIMES_TRIED = 6;
    /** A later moment must show this many times more to be preferred, since the start is usually posed with care. */
    private static final double CLEARLY_MORE = 1.5;

    /**
     * A moment for a still: of an idle animation, else the setup pose, else of {@link #inMotion}. It is blank only if
     * every one that was tried is.
     */
    public static Moment showing(Subject subject) {
        List<Animation> animations = subject.asset().rig().animations();
        boolean hasIdle = animations.stream().anyMatch(animation -> rank(animation) < IDLE_NAMES);
        return !hasIdle && isSetupWorthShowing(subject) ? SETUP : inMotion(subject);
    }

    /** A frame-based source has no setup pose of its own. */
    static boolean isSetupWorthShowing(Subject subject) {
        return subject.asset().rig().animations().stream().noneMatch(Animation::isFrameBased)
                && SETUP.isVisible(subject);
    }

    /** A moment of the likeliest animation that shows something; the setup pose if none does. */
    public static Moment inMotion(Subject subject) {
        List<Animation> likeliestFirst = subject.asset().rig().animations().stream()
                .sorted(Comparator.comparingInt(Moment::rank).thenComparingInt(Moment::awkwardness))
                .toList();
        for (Animation animation : likeliestFirst) {
            Moment best = bestOf(animation, subject);
            if (best.isVisible(subject)) {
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
    public static Moment bestOf(Animation animation, Subject subject) {
        Performance.Playback playback = subject.playing(animation).start();
        // Physics must be played up to each time that is tried, so only its first moments are.
        double span = subject.asset().rig().hasPhysics() ? Math.min(animation.duration(), 0.25) : animation.duration();
        double best = 0;
        double needed = 0;
        for (int step = 0; step < TIMES_TRIED; step++) {
            double seconds = span * step / TIMES_TRIED;
            double ink = ink(subject.triangles(playback.at(seconds)));
            if (ink > needed) {
                best = seconds;
                needed = step == 0 ? ink * CLEARLY_MORE : ink;
            }
        }
        return new Moment(animation, best);
    }

    private boolean isVisible(Subject subject) {
        return !subject.extend(Bounds.EMPTY, subject.playing(animation), seconds)
                .isEmpty();
    }

    /** The geometric mean of the area painted and the area spanned: particles count for more once they spread. */
    private static double ink(DrawList list) {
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
        return Math.sqrt(ink * span.width() * span.height());
    }

    @Override
    public String toString() {
        return animation == null ? "the setup pose" : animation.name() + " at " + Decimals.format(seconds, 3) + " s";
    }
}
