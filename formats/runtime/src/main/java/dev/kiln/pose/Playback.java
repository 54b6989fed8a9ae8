package dev.kiln.pose;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Timeline;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One animation on one track of a {@link Player}. Speed, alpha and additive can be changed at any time; set the rest
 * before the update in which it starts. By default it plays once, forward, from 0.
 */
public final class Playback {
    /** What {@link Player#stop} fades to. */
    static final Animation NOTHING = new Animation("", 0, 0, List.of());

    final CompiledAnimation clip;
    /** See {@link KeyedState#mixTowards}: for its fade-in, and for its alpha. */
    final double[] fadeRotations;

    final double[] alphaRotations;
    /** Negative for the player's duration for the pair. */
    double mixSeconds = -1;
    /** Seconds since it started. */
    double age;

    double speed = 1;
    double alpha = 1;
    boolean additive;

    private final int track;
    private boolean loops;
    private Wrap wrap = Wrap.FORWARD;
    private float startSeconds;
    private @Nullable Playhead playhead;

    Playback(CompiledAnimation clip, int track, int boneCount) {
        this.clip = clip;
        this.track = track;
        fadeRotations = new double[boneCount];
        alphaRotations = new double[boneCount];
    }

    public Animation animation() {
        return clip.animation;
    }

    public int track() {
        return track;
    }

    /** Where it stands in its animation, in seconds. */
    public double time() {
        return playhead == null ? startSeconds : playhead.keyTime();
    }

    /** Whether it has played to its end and holds its last pose. */
    public boolean isFinished() {
        return playhead != null && playhead.finished;
    }

    public Playback loop(boolean looping) {
        loops = looping;
        return this;
    }

    public Playback wrap(Wrap direction) {
        wrap = direction;
        return this;
    }

    /** A factor on time; 0 pauses. */
    public Playback speed(double factor) {
        speed = requireNotNegative("speed", factor);
        return this;
    }

    /** How much of it covers the tracks below, from 0 to 1. */
    public Playback alpha(double share) {
        alpha = Math.min(1, requireNotNegative("alpha", share));
        return this;
    }

    /** Whether it adds its difference from the setup pose to the tracks below, rather than covering them. */
    public Playback additive(boolean adds) {
        additive = adds;
        return this;
    }

    /** The length of its fade-in, in place of the player's. */
    public Playback mix(double seconds) {
        mixSeconds = requireNotNegative("mix", seconds);
        return this;
    }

    /** In reverse, 0 stands for the end. */
    public Playback startAt(double seconds) {
        startSeconds = Floats.round(requireNotNegative("start", seconds));
        return this;
    }

    /** For a frame-based animation. Throws an {@link IllegalStateException} for a continuous one. */
    public Playback startAtFrame(int frame) {
        if (!animation().isFrameBased()) {
            throw new IllegalStateException("\"" + animation().name() + "\" has no frames");
        }
        return startAt(Animation.timeOfFrame(frame, animation().frameRate()));
    }

    /** At the first event of this name, or at 0 if there is none. */
    public Playback startAtLabel(String name) {
        return startAt(clip.events.stream()
                .filter(key -> key.event().name().equals(name))
                .mapToDouble(Timeline.EventKey::seconds)
                .findFirst()
                .orElse(0));
    }

    void begin(Track.KeyListener listener) {
        playhead = animation().isFrameBased()
                ? new FramePlayhead(animation(), wrap, loops, listener)
                : new SmoothPlayhead(animation(), wrap, loops, listener);
        playhead.begin(startSeconds);
    }

    @SuppressWarnings("ReferenceEquality") // A rig may have an empty animation with no name too.
    boolean isFadeOut() {
        return animation() == NOTHING;
    }

    Playhead playhead() {
        return Objects.requireNonNull(playhead);
    }

    static double requireNotNegative(String what, double value) {
        if (value < 0 || !Double.isFinite(value)) {
            throw new IllegalArgumentException("The " + what + " must be a finite number, 0 or more");
        }
        return value;
    }
}
