package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Rig;

/** Finds the local that would give a bone the world that a constraint has set. */
final class LocalFromWorld {
    private final boolean ignoresInherit;
    private final boolean exact;
    private final InheritedAxes axes;
    private final double zero;

    LocalFromWorld(Rig rig, InheritedAxes axes, double zero) {
        ignoresInherit = rig.has(Behaviour.RECOVERY_IGNORES_INHERIT);
        exact = !ignoresInherit && !rig.has(Behaviour.RECOVERY_APPROXIMATES_INHERIT);
        this.axes = axes;
        this.zero = zero;
    }

    /** Under a collapsed parent no local gives the world, and the old one stays. */
    void recover(BoneState own, WorldTransform parent, Inherit ownInherit, double keyedRotation, double[] locals) {
        int local = own.local;
        axes.set(Inherit.NORMAL, parent, 0);
        if (axes.determinant() == 0) {
            return;
        }
        double offsetX = own.x - parent.x;
        double offsetY = own.y - parent.y;
        locals[local + StateLayout.X] = axes.localX(offsetX, offsetY);
        locals[local + StateLayout.Y] = axes.localY(offsetX, offsetY);

        Inherit inherit = own.isRoot() || ignoresInherit ? Inherit.NORMAL : ownInherit;
        if (inherit == Inherit.NO_ROTATION_OR_REFLECTION && !exact) {
            axes.squareUp(axes.determinant());
        } else if (inherit != Inherit.NORMAL) {
            double rotation = exact ? Angles.of(axes.localX(own.a, own.c), axes.localY(own.a, own.c)) : keyedRotation;
            axes.set(inherit, parent, rotation);
        }
        if (axes.determinant() != 0) {
            split(own, locals);
            locals[local + StateLayout.ROTATION] += exact ? axes.turned : 0;
        }
    }

    /** Expresses the world axes along the inherited ones, as u and v, and reads rotation, scales and shear off them. */
    private void split(BoneState own, double[] locals) {
        int local = own.local;
        boolean root = own.isRoot();
        double ux = axes.localX(own.a, own.c);
        double uy = axes.localY(own.a, own.c);
        double vx = axes.localX(own.b, own.d);
        double vy = axes.localY(own.b, own.d);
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
