package dev.kiln.pose;

/** All that a physics constraint carries from one frame to the next. */
final class PhysicsState {
    final Spring x = new Spring();
    final Spring y = new Spring();
    /** In radians. */
    final Spring angle = new Spring();

    final Spring scale = new Spring();

    /** Whether the next frame is the first since a reset. */
    boolean fresh = true;
    /** Seconds since the constraint last ran. */
    double elapsed;
    /** Seconds that were too few for a step. */
    double unspent;
    // The origin that the previous frame was given, and the origin and tip vector that it left.
    double inputX;
    double inputY;
    double outputX;
    double outputY;
    double tipX;
    double tipY;

    void reset() {
        x.reset();
        y.reset();
        angle.reset();
        scale.reset();
        fresh = true;
        elapsed = 0;
        unspent = 0;
    }

    /** The whole instance has moved, so what is remembered now lies that far the other way. */
    void move(double dx, double dy) {
        inputX -= dx;
        inputY -= dy;
        outputX -= dx;
        outputY -= dy;
    }

    /** @param onlyTurns whether the springs other than the angle's are never used */
    void copyFrom(PhysicsState other, boolean onlyTurns) {
        if (!onlyTurns) {
            x.copyFrom(other.x);
            y.copyFrom(other.y);
            scale.copyFrom(other.scale);
        }
        angle.copyFrom(other.angle);
        fresh = other.fresh;
        elapsed = other.elapsed;
        unspent = other.unspent;
        inputX = other.inputX;
        inputY = other.inputY;
        outputX = other.outputX;
        outputY = other.outputY;
        tipX = other.tipX;
        tipY = other.tipY;
    }
}
