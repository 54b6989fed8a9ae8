package dev.kiln.pose;

/** A clock that runs through an animation, and reports what it passes. */
abstract class Playhead {
    /** The most passes that one update reports, so that a huge step through a tiny loop ends. */
    static final int MOST_PASSES = 1000;

    final Wrap wrap;
    final boolean loops;
    final Track.KeyListener listener;
    boolean backwards;
    boolean finished;

    Playhead(Wrap wrap, boolean loops, Track.KeyListener listener) {
        this.wrap = wrap;
        this.loops = loops;
        this.listener = listener;
        backwards = wrap == Wrap.REVERSE;
    }

    /** Goes to the first position. In reverse, 0 stands for the end. */
    abstract void begin(float startSeconds);

    abstract void advance(double seconds);

    /** Where the keys are read. */
    abstract float keyTime();

    /** Seconds until the current pass is over; 0 once it has finished. */
    abstract double secondsLeft();
}
