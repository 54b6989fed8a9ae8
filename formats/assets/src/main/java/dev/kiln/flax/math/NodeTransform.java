package dev.kiln.flax.math;

import dev.kiln.Internal;

/** A node's place: scaled, then rotated, then moved. */
@Internal
public record NodeTransform(Vec3 position, Quat rotation, Vec3 scale) {
    public static final NodeTransform IDENTITY = new NodeTransform(Vec3.ZERO, Quat.IDENTITY, Vec3.ONE);

    /** The engine composes part by part, not as matrices, so no node ever has shear. */
    public NodeTransform placeChild(NodeTransform local) {
        return new NodeTransform(apply(local.position), rotation.after(local.rotation), scale.times(local.scale));
    }

    public Vec3 apply(Vec3 point) {
        return position.plus(rotation.rotate(scale.times(point)));
    }
}
