package dev.kiln.pose;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Timeline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;

/** One layer of a player: what plays, what is still fading out under it, and what waits. */
final class Track {
    /** Oldest first. Each fades in over the mix of those before it. */
    final List<Playback> playing = new ArrayList<>();

    private final ArrayDeque<Playback> waiting = new ArrayDeque<>();
    private final Pose pose;
    private final EventQueue events;
    private final ToDoubleBiFunction<Animation, Animation> mixOfPair;
    /** Whether the first that waits starts at once. */
    private boolean interrupting;

    Track(Pose pose, EventQueue events, ToDoubleBiFunction<Animation, Animation> mixOfPair) {
        this.pose = pose;
        this.events = events;
        this.mixOfPair = mixOfPair;
    }

    void interruptWith(Playback playback) {
        waiting.clear();
        waiting.add(playback);
        interrupting = true;
    }

    void enqueue(Playback playback) {
        waiting.add(playback);
    }

    void advance(double seconds) {
        double left = seconds;
        for (double wait = secondsUntilNext(); wait <= left; wait = secondsUntilNext()) {
            if (!interrupting) {
                run(wait);
            }
            left -= wait;
            start(waiting.remove());
        }
        run(left);
    }

    /** The next one's fade-in is timed to end with the current pass. */
    private double secondsUntilNext() {
        if (waiting.isEmpty()) {
            return Double.POSITIVE_INFINITY;
        }
        if (interrupting || playing.isEmpty() || current().isFinished()) {
            return 0;
        }
        double left = current().playhead().secondsLeft();
        return left == 0 ? 0 : Math.max(0, left / current().speed - mixInto(waiting.element()));
    }

    private Playback current() {
        return playing.get(playing.size() - 1);
    }

    private double mixInto(Playback next) {
        if (next.mixSeconds >= 0) {
            return next.mixSeconds;
        }
        return playing.isEmpty() ? 0 : mixOfPair.applyAsDouble(current().animation(), next.animation());
    }

    private void start(Playback playback) {
        interrupting = false;
        playback.mixSeconds = mixInto(playback);
        playing.add(playback);
        events.add(playback, EventQueue.Kind.START);
        playback.begin(new KeyListener(playback));
    }

    private void run(double seconds) {
        int covered = 0;
        for (int i = 0; i < playing.size(); i++) {
            Playback playback = playing.get(i);
            playback.age += seconds;
            playback.playhead().advance(seconds * playback.speed);
            covered = playback.age >= playback.mixSeconds ? i : covered;
        }
        for (int i = 0; i < covered; i++) {
            events.add(playing.remove(0), EventQueue.Kind.END);
        }
    }

    /** Hears from a playhead, in order of playing. Only the newest playback fires events and resets physics. */
    final class KeyListener {
        private final Playback playback;

        KeyListener(Playback playback) {
            this.playback = playback;
        }

        /** The keys from one time to another, both included, have been reached. */
        void reached(float first, float last, boolean backwards) {
            if (!playback.equals(current())) {
                return;
            }
            List<Timeline.EventKey> keys = playback.clip.events;
            for (int i = 0; i < keys.size(); i++) {
                Timeline.EventKey key = keys.get(backwards ? keys.size() - 1 - i : i);
                if (key.seconds() >= first && key.seconds() <= last) {
                    events.add(playback, key.event());
                }
            }
            pose.resetPhysics(playback.clip, Math.nextDown(first), last);
        }

        /** A pass through the animation is over. */
        void completed() {
            events.add(playback, EventQueue.Kind.COMPLETE);
        }
    }
}
