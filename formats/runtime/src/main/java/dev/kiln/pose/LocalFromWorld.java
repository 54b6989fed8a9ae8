package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Rig;

/** Finds the local that would give a bone the world that a constraint has set. */
final class LocalFromWorld {
    private final boolean ignoresInherit;
    private final boolean exact;
    private final InheritedAxes frame;
    private final double zero;

    LocalFromWorld(Rig rig, InheritedAxes frame, double zero) {
        ignoresInherit = rig.has(Behaviour.RECOVERY_IGNORES_INHERIT);
        exact = !ignoresInherit && !rig.has(Behaviour.RECOVERY_APPROXIMATES_INHERIT);
        this.frame = frame;
        this.zero = zero;
    }

    /** Under a collapsed parent no local gives the world, and the old one stays. */
    void recover(BoneState own, Inherit ownInherit, double keyedRotation, double[] locals) {
        int local = own.local;
        boolean root = own.isRoot();
        WorldTransform parent = own.parent;
        frame.set(Inherit.NORMAL, parent, 0);
        if (frame.determinant() == 0) {
            return;
        }
        double offsetX = own.x - parent.x;
        double offsetY = own.y - parent.y;
        locals[local + StateLayout.X] = frame.localX(offsetX, offsetY);
        locals[local + StateLayout.Y] = frame.localY(offsetX, offsetY);

        double a = own.a;
        double c = own.c;
        Inherit inherit = root || ignoresInherit ? Inherit.NORMAL : ownInherit;
        if (inherit == Inherit.NO_ROTATION_OR_REFLECTION && !exact) {
            frame.squareUp(frame.determinant());
        } else if (inherit != Inherit.NORMAL) {
            double rotation = exact ? Angles.of(frame.localX(a, c), frame.localY(a, c)) : keyedRotation;
            frame.set(inherit, parent, rotation);
        }
        if (frame.determinant() != 0) {
            split(a, own.b, c, own.d, root, locals, local);
            locals[local + StateLayout.ROTATION] += exact ? frame.turned : 0;
        }
    }

    /** Takes the world axes into the frame, as u and v, and reads rotation, scales and shear off them. */
    private void split(double a, double b, double c, double d, boolean root, double[] locals, int local) {
        double ux = frame.localX(a, c);
        double uy = frame.localY(a, c);
        double vx = frame.localX(b, d);
        double vy = frame.localY(b, d);
        double scaleX = SolverMath.length(ux, uy);
        double scaleY = SolverMath.length(vx, vy);
        double rotation = Angles.of(ux, uy);
        double area = ux * vy - uy * vx;
        double overlap = ux * vx + uy * vy;
        double shearY;
        if (scaleX <= zero && (exact || !root)) {
            scaleX = 0;
            shearY = 0;
            rotation = exact ? Angles.of(vx, vy) - 90 : 90 - Angles.of(vx, vy);
        } else if (exact) {
            double sign = area < 0 ? -1 : 1;
            scaleY *= sign;
            shearY = -Angles.of(area * sign, overlap * sign);
        } else {
            scaleY = root ? scaleY : area / scaleX;
            shearY = (root || ignoresInherit ? 1 : -1) * Angles.of(area, overlap);
        }
        locals[local + StateLayout.ROTATION] = rotation;
        locals[local + StateLayout.SCALE_X] = scaleX;
        locals[local + StateLayout.SCALE_Y] = scaleY;
        locals[local + StateLayout.SHEAR_X] = 0;
        locals[local + StateLayout.SHEAR_Y] = shearY;
    }
}
