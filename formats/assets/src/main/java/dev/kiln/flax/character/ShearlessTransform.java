package dev.kiln.flax.character;

import dev.kiln.Internal;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.flax.math.Quat;
import dev.kiln.flax.math.Vec3;
import dev.kiln.geometry.Affine;

/**
 * A transform with no shear, in the parts that a node's curves hold.
 *
 * @param angle in radians, and not wrapped, so that it runs on smoothly from one sample to the next
 */
@Internal
public record ShearlessTransform(double x, double y, double angle, double scaleX, double scaleY) {
    public static final ShearlessTransform IDENTITY = new ShearlessTransform(0, 0, 0, 1, 1);

    /** The engine's interpolation takes the short arc, and fails at a half turn. */
    private static final double GREATEST_TURN = Math.toRadians(170);

    /**
     * Turning by half a circle and negating both scales gives the same transform. Of the two forms this picks the one
     * that follows on from {@code previous}, so that a flip passes through zero scale and does not spin.
     */
    public static ShearlessTransform following(ShearlessTransform previous, Affine m) {
        boolean xLeads = m.xx() * m.xx() + m.xy() * m.xy() >= m.yx() * m.yx() + m.yy() * m.yy();
        double towardX = xLeads ? m.xx() : m.yy();
        double towardY = xLeads ? m.xy() : -m.yx();
        if (towardX == 0 && towardY == 0) {
            return new ShearlessTransform(m.x(), m.y(), previous.angle, 0, 0);
        }
        double length = Math.sqrt(towardX * towardX + towardY * towardY);
        double scaleX = (m.xx() * towardX + m.xy() * towardY) / length;
        double scaleY = (m.yy() * towardX - m.yx() * towardY) / length;

        // The leading scale is positive so far; start from the sign that it had before.
        double sign = (xLeads ? previous.scaleX : previous.scaleY) < 0 ? -1 : 1;
        double heading = StrictMath.atan2(sign * towardY, sign * towardX);
        double turn = Math.IEEEremainder(heading - previous.angle, 2 * Math.PI);
        boolean mirrored = scaleX * scaleY * previous.scaleX * previous.scaleY <= 0;
        if (Math.abs(turn) > (mirrored ? Math.PI / 2 : GREATEST_TURN)) {
            turn -= Math.copySign(Math.PI, turn);
            sign = -sign;
        }
        return new ShearlessTransform(m.x(), m.y(), previous.angle + turn, sign * scaleX, sign * scaleY);
    }

    /** With no size it has no direction, so it takes that of the next placement, and grows without turning. */
    public ShearlessTransform leadingTo(ShearlessTransform next) {
        return scaleX == 0 && scaleY == 0 ? new ShearlessTransform(x, y, next.angle, 0, 0) : this;
    }

    /** Part of the way to another, as the engine interpolates. */
    public Affine toward(ShearlessTransform end, double fraction) {
        double turned = angle + fraction * (end.angle - angle);
        double cos = StrictMath.cos(turned);
        double sin = StrictMath.sin(turned);
        return new Affine(cos, sin, -sin, cos, x + fraction * (end.x - x), y + fraction * (end.y - y))
                .withAxesScaled(scaleX + fraction * (end.scaleX - scaleX), scaleY + fraction * (end.scaleY - scaleY));
    }

    public NodeTransform toTransform() {
        return new NodeTransform(
                new Vec3((float) x, (float) y, 0), Quat.aboutZ(angle), new Vec3((float) scaleX, (float) scaleY, 1));
    }
}
