package dev.kiln.pose;

/** One damped spring of a physics constraint: how far a part of a bone is from where the keys put it. */
final class Spring {
    double offset;

    private double velocity;
    /** What the steps of the latest frame that had any did to the offset. */
    private double latestChange;

    private double offsetBeforeSteps;

    void reset() {
        offset = 0;
        velocity = 0;
        latestChange = 0;
    }

    void copyFrom(Spring other) {
        offset = other.offset;
        velocity = other.velocity;
        latestChange = other.latestChange;
    }

    /** To be called before the steps of a frame that has any. */
    void beginSteps() {
        offsetBeforeSteps = offset;
    }

    /** A semi-implicit Euler step. {@code kept} is the share of the velocity that damping leaves. */
    void step(double force, double strength, double secondsPerMass, double seconds, double kept) {
        velocity += (force - strength * offset) * secondsPerMass;
        offset += velocity * seconds;
        velocity *= kept;
        latestChange = offset - offsetBeforeSteps;
    }

    /** The part of the latest change that is not shown yet; {@code behind} runs from 1 to 0 between steps. */
    double lag(double behind) {
        return latestChange * behind;
    }

    double shown(double behind) {
        return offset - lag(behind);
    }
}
