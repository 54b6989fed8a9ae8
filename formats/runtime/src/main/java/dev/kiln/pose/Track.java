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
    private final EventQueue notices;
    private final ToDoubleBiFunction<Animation, Animation> mixOfPair;
    /** Whether the first that waits starts at once. */
    private boolean interrupting;

    Track(Pose pose, EventQueue notices, ToDoubleBiFunction<Animation, Animation> mixOfPair) {
        this.pose = pose;
        this.notices = notices;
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
        tell(playback, EventQueue.Kind.START);
        playback.begin(new Signals(playback));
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
            tell(playing.remove(0), EventQueue.Kind.END);
        }
    }

    private void tell(Playback playback, Object subject) {
        if (!Player.isNothing(playback.animation())) {
            notices.add(playback, subject);
        }
    }

    /** Only the newest playback fires events and resets physics. */
    private final class Signals implements Playhead.Sink {
        private final Playback playback;

        Signals(Playback playback) {
            this.playback = playback;
        }

        @Override
        public void reached(float first, float last, boolean backwards) {
            if (!playback.equals(current())) {
                return;
            }
            List<Timeline.EventKey> keys = playback.clip.events;
            for (int i = 0; i < keys.size(); i++) {
                Timeline.EventKey key = keys.get(backwards ? keys.size() - 1 - i : i);
                if (key.seconds() >= first && key.seconds() <= last) {
                    tell(playback, key.event());
                }
            }
            pose.resetPhysics(playback.clip, Math.nextDown(first), last);
        }

        @Override
        public void completed() {
            tell(playback, EventQueue.Kind.COMPLETE);
        }
    }
}
