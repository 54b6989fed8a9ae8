package dev.kiln.pose;

/** What a game has set on one bone. It is applied after the keys and before the constraints. */
final class BoneOverride {
    /** Whether the bone is held at {@link #worldX}, {@link #worldY}. */
    boolean pinned;

    double worldX;
    double worldY;
    // Added to the keyed local.
    double offsetX;
    double offsetY;
    double rotation;
    // Factors on the keyed local.
    double scaleX = 1;
    double scaleY = 1;

    void release() {
        pinned = false;
        offsetX = 0;
        offsetY = 0;
        rotation = 0;
        scaleX = 1;
        scaleY = 1;
    }

    /** Call it for parents before their children. {@code placement} takes the rig's space to the world. */
    void apply(BoneStates skeleton, BoneState bone, WorldTransform placement) {
        double[] locals = skeleton.locals;
        double x = locals[bone.local + StateLayout.X];
        double y = locals[bone.local + StateLayout.Y];
        if (pinned) {
            if (bone.parent instanceof BoneState parent) {
                skeleton.require(parent);
            }
            // Under a parent that is scaled to nothing, no position reaches the point.
            if (placement.determinant() != 0 && bone.parent.determinant() != 0) {
                double dx = (worldX - placement.x) / placement.a - bone.parent.x;
                double dy = (worldY - placement.y) / placement.d - bone.parent.y;
                x = bone.parent.localX(dx, dy);
                y = bone.parent.localY(dx, dy);
            }
        }
        skeleton.setKeyed(bone.local + StateLayout.X, x + offsetX);
        skeleton.setKeyed(bone.local + StateLayout.Y, y + offsetY);
        skeleton.setKeyed(bone.local + StateLayout.ROTATION, locals[bone.local + StateLayout.ROTATION] + rotation);
        skeleton.setKeyed(bone.local + StateLayout.SCALE_X, locals[bone.local + StateLayout.SCALE_X] * scaleX);
        skeleton.setKeyed(bone.local + StateLayout.SCALE_Y, locals[bone.local + StateLayout.SCALE_Y] * scaleY);
    }
}
