package dev.kiln.laya.keys;

import dev.kiln.Internal;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Bone;

/** A transform by its parts, as {@link Bone.Local} has them, in double precision. Angles are degrees. */
@Internal
public record LocalTransform(
        double x, double y, double rotation, double scaleX, double scaleY, double shearX, double shearY) {
    public static final LocalTransform IDENTITY = new LocalTransform(0, 0, 0, 1, 1, 0, 0);

    /**
     * The parts of a matrix, with no shearX. A mirror image gets a negative scaleY. Of the angles that differ by whole
     * turns, those nearest to {@code near} are taken, so that a series of them can be interpolated.
     */
    public static LocalTransform of(Affine matrix, LocalTransform near) {
        double scaleX = Affine.length(matrix.xx(), matrix.xy());
        double scaleY = Affine.length(matrix.yx(), matrix.yy());
        double sign = matrix.determinant() < 0 ? -1 : 1;
        double rotation = scaleX == 0 ? near.rotation : nearest(Math.toDegrees(matrix.angle()), near.rotation);
        double angleY = Math.toDegrees(StrictMath.atan2(sign * matrix.yy(), sign * matrix.yx()));
        double shearY = scaleY == 0 ? near.shearY : nearest(angleY - 90 - rotation, near.shearY);
        return new LocalTransform(matrix.x(), matrix.y(), rotation, scaleX, sign * scaleY, 0, shearY);
    }

    private static double nearest(double degrees, double near) {
        return near + Math.IEEEremainder(degrees - near, 360);
    }

    public LocalTransform withRotation(double degrees) {
        return new LocalTransform(x, y, degrees, scaleX, scaleY, shearX, shearY);
    }

    public LocalTransform withY(double other) {
        return new LocalTransform(x, other, rotation, scaleX, scaleY, shearX, shearY);
    }

    /** The same transform between spaces whose y axes both point the other way. */
    public LocalTransform flipped() {
        return new LocalTransform(x, -y, -rotation, scaleX, scaleY, -shearX, -shearY);
    }

    public Affine matrix() {
        double angleX = Math.toRadians(rotation + shearX);
        double angleY = Math.toRadians(rotation + shearY);
        return new Affine(
                scaleX * StrictMath.cos(angleX),
                scaleX * StrictMath.sin(angleX),
                -scaleY * StrictMath.sin(angleY),
                scaleY * StrictMath.cos(angleY),
                x,
                y);
    }
}
