package dev.kiln.pose;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Floats;

/** Ticks from frame to frame. A pass is over one tick after its end frame was reached, so that frame is seen too. */
final class FramePlayhead extends Playhead {
    private final Animation animation;
    private final int count;
    private int frame;
    private double elapsed;
    private int ticks;

    FramePlayhead(Animation animation, Wrap wrap, boolean loops, Track.KeyListener listener) {
        super(wrap, loops, listener);
        this.animation = animation;
        count = Math.max(1, Math.round(Floats.round((double) animation.duration() * animation.frameRate())));
    }

    @Override
    void begin(float startSeconds) {
        show(Math.min(animation.frameAt(startSeconds), count - 1));
        if (backwards && frame == 0) {
            show(count - 1);
        }
    }

    @Override
    void advance(double seconds) {
        elapsed += seconds;
        int due = animation.frameAt(elapsed);
        int period = wrap == Wrap.PINGPONG ? Math.max(2, 2 * (count - 1)) : count;
        ticks += Math.max(0, (due - ticks) / period - MOST_PASSES) * period;
        for (; ticks < due && !finished; ticks++) {
            tick();
        }
    }

    private void tick() {
        int next = backwards ? frame - 1 : frame + 1;
        if (next < 0 || next >= count) {
            listener.completed();
            finished = !loops;
            if (wrap == Wrap.PINGPONG) {
                next = backwards ? 1 : Math.max(0, count - 2);
                backwards = !backwards;
            } else {
                next = backwards ? count - 1 : 0;
            }
        }
        if (!finished) {
            show(next);
        }
    }

    /** The last frame also has the keys that lie on the animation's very end. */
    private void show(int next) {
        frame = next;
        float last = frame == count - 1 ? Float.MAX_VALUE : Math.nextDown(timeOf(frame + 1));
        listener.reached(keyTime(), last, false);
    }

    private float timeOf(int number) {
        return Animation.timeOfFrame(number, animation.frameRate());
    }

    @Override
    float keyTime() {
        return timeOf(frame);
    }

    @Override
    double secondsLeft() {
        double lastTick = (double) ticks + (backwards ? frame + 1 : count - frame);
        return finished ? 0 : Math.max(0, lastTick / animation.frameRate() - elapsed);
    }
}
