package dev.kiln.flax;

/**
 * The part of a source bone's world transform that one node carries. A node cannot shear, but two can: each holds one
 * axis at twice its length and takes half of the weight, so that their blend is exactly the bone's matrix.
 */
enum Share {
    WHOLE(""),
    X_AXIS(":x"),
    Y_AXIS(":y");

    private final String suffix;

    Share(String suffix) {
        this.suffix = suffix;
    }

    /** What the node's name adds to the bone's. */
    String suffix() {
        return suffix;
    }

    /** A transform with no shear. */
    Affine of(Affine world) {
        return switch (this) {
            case WHOLE -> world.withoutShear();
            case X_AXIS -> new Affine(2 * world.a(), 0, 2 * world.c(), 0, world.x(), world.y());
            case Y_AXIS -> new Affine(0, 2 * world.b(), 0, 2 * world.d(), world.x(), world.y());
        };
    }
}
