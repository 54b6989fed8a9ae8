package dev.kiln.flax.bake;

import dev.kiln.flax.character.Matrices;
import dev.kiln.geometry.Affine;

/**
 * The part of a source bone's world transform that one node carries. A node cannot shear, but two can: each holds one
 * axis at twice its length and takes half of the weight, so that their blend is exactly the bone's matrix.
 */
enum NodeRole {
    WHOLE(""),
    X_AXIS(":x"),
    Y_AXIS(":y");

    /** What the node's name adds to the bone's. */
    final String suffix;

    NodeRole(String suffix) {
        this.suffix = suffix;
    }

    /** A transform with no shear. */
    Affine of(Affine world) {
        return switch (this) {
            case WHOLE -> Matrices.withoutShear(world);
            case X_AXIS -> new Affine(2 * world.xx(), 2 * world.xy(), 0, 0, world.x(), world.y());
            case Y_AXIS -> new Affine(0, 0, 2 * world.yx(), 2 * world.yy(), world.x(), world.y());
        };
    }
}
