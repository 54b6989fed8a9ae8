package dev.kiln.pose;

/** A clock that runs through an animation, and tells what it passes. */
abstract class Playhead {
    /** The most passes that one update reports, so that a huge step through a tiny loop ends. */
    static final int MOST_PASSES = 1000;

    /** Told in order of playing. */
    interface Sink {
        /** The keys from one time to another, both included, have been reached. */
        void reached(float first, float last, boolean backwards);

        /** A pass through the animation is over. */
        void completed();
    }

    final Wrap wrap;
    final boolean loops;
    final Sink sink;
    boolean backwards;
    boolean finished;

    Playhead(Wrap wrap, boolean loops, Sink sink) {
        this.wrap = wrap;
        this.loops = loops;
        this.sink = sink;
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
