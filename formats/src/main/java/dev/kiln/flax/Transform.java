package dev.kiln.flax;

/** A node's place: scaled, then rotated, then moved. */
record Transform(Vec3 position, Quat rotation, Vec3 scale) {
    static final Transform IDENTITY = new Transform(Vec3.ZERO, Quat.IDENTITY, Vec3.ONE);

    /** The engine composes part by part, not as matrices, so no node ever has shear. */
    Transform placeChild(Transform local) {
        return new Transform(apply(local.position), rotation.after(local.rotation), scale.times(local.scale));
    }

    Vec3 apply(Vec3 point) {
        return position.plus(rotation.rotate(scale.times(point)));
    }
}
