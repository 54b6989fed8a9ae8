package dev.kiln.cli.render;

import dev.kiln.asset.AssetKind;
import dev.kiln.io.Decimals;
import dev.kiln.pose.DrawList;
import dev.kiln.renderer.Bounds;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Rig;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A time in an animation.
 *
 * @param animation null for the setup pose
 */
public record Moment(@Nullable Animation animation, double seconds) {
    static final Moment SETUP = new Moment(null, 0);
    private static final List<String> RESTFUL_NAMES = List.of("idle", "stand", "default", "walk", "run");
    private static final int TIMES_TRIED = 6;
    /** A later moment must show this many times more to be preferred, since the start is usually posed with care. */
    private static final double CLEARLY_MORE = 1.5;

    private static List<Animation> byLikelihood(Rig rig) {
        return rig.animations().stream()
                .sorted(Comparator.comparingInt(Moment::rank))
                .toList();
    }

    /** An exact restful name, then one that holds such a name, then any other; what has no length comes last. */
    private static int rank(Animation animation) {
        String name = animation.name().toLowerCase(Locale.ROOT);
        int unranked = 2 * RESTFUL_NAMES.size();
        int rank = unranked;
        for (int i = RESTFUL_NAMES.size() - 1; i >= 0; i--) {
            if (name.contains(RESTFUL_NAMES.get(i))) {
                rank = name.equals(RESTFUL_NAMES.get(i)) ? 2 * i : 2 * i + 1;
            }
        }
        return animation.duration() > 0 ? rank : unranked + 1;
    }

    /** A moment that shows the asset well, and is blank only if every one that was tried is. */
    public static Moment showing(Subject subject) {
        Rig rig = subject.asset().rig();
        if (subject.asset().kind() == AssetKind.ATLAS && rig.animations().isEmpty()) {
            return SETUP;
        }
        for (Animation animation : byLikelihood(rig)) {
            Moment best = bestOf(animation, subject);
            if (best.isVisible(subject)) {
                return best;
            }
        }
        return SETUP;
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

    public boolean isVisible(Subject subject) {
        return !subject.extend(Bounds.EMPTY, subject.playing(animation), seconds)
                .isEmpty();
    }

    /** The area of all triangles, each weighed by its alpha. */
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
        return ink;
    }

    @Override
    public String toString() {
        return animation == null ? "the setup pose" : animation.name() + " at " + Decimals.format(seconds, 3) + " s";
    }
}
