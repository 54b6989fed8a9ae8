package dev.kiln.pose;

import dev.kiln.rig.Inherit;

/** What bones hand down under {@link Behaviour#INHERITS_FROM_LOCALS}: their rotations alone, and their scales alone. */
final class AncestorLocals {
    // Both by bone index plus 1, after the roots' parent.
    private final double[] angles;
    private final WorldTransform[] scales;

    private final WorldTransform turned = new WorldTransform();

    AncestorLocals(int count) {
        angles = new double[count + 1];
        scales = new WorldTransform[count + 1];
        for (int i = 0; i < scales.length; i++) {
            scales[i] = new WorldTransform();
        }
        scales[0].setAxes(1, 0, 0, 1);
    }

    /** Notes what a bone hands down, and returns the axes that its own local is placed in. */
    WorldTransform axesOf(BoneState bone, Inherit inherit, double[] locals) {
        double angle = inherit.takesRotation() ? angles[bone.parentIndex() + 1] : 0;
        WorldTransform above = scales[inherit.takesScale() ? bone.parentIndex() + 1 : 0];
        double rotation = locals[bone.local + StateLayout.ROTATION];
        angles[bone.index + 1] = angle + rotation;

        // Its scale along its own axes: turned back again, or as in Spine, on once more if its x is negative.
        double scaleX = locals[bone.local + StateLayout.SCALE_X];
        double scaleY = locals[bone.local + StateLayout.SCALE_Y];
        double cos = Angles.cos(rotation);
        double sin = Angles.sin(rotation);
        double back = scaleX < 0 ? sin : -sin;
        double a = cos * scaleX * cos - sin * scaleY * back;
        double b = -cos * scaleX * back - sin * scaleY * cos;
        double c = sin * scaleX * cos + cos * scaleY * back;
        double d = cos * scaleY * cos - sin * scaleX * back;
        scales[bone.index + 1].setAxes(
                a * above.a + b * above.c,
                a * above.b + b * above.d,
                c * above.a + d * above.c,
                c * above.b + d * above.d);

        if (!inherit.takesRotation()) {
            return above;
        } else if (inherit.takesScale()) {
            return bone.parent;
        }
        turned.setAxes(1, 0, 0, 1);
        turned.turn(angle);
        return turned;
    }
}
