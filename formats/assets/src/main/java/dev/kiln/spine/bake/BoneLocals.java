package dev.kiln.spine.bake;

import dev.kiln.geometry.Affine;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Inherit;
import dev.kiln.spine.version.LegacyKeys;
import java.util.Arrays;
import java.util.function.Function;

/** The local transform that gives a bone the world it has in the source, with no constraint to help. */
final class BoneLocals implements AdaptiveSampler.Signal {
    static final int X = 0;
    static final int Y = 1;
    static final int ROTATION = 2;
    static final int SCALE_X = 3;
    static final int SCALE_Y = 4;
    static final int SHEAR_X = 5;
    static final int SHEAR_Y = 6;

    /** An axis or an area below this has no direction to speak of. */
    private static final double ZERO = 1e-9;

    private final Function<Float, Affine[]> worlds;
    private final int index;
    private final Bone bone;
    private final double reach;
    private final double units;

    /**
     * Follows one bone.
     *
     * @param worlds of all the source's bones, at a time
     * @param bone as the result has it
     * @param reach how far from the bone, in its own units, an error shows
     * @param units how far a point may be off
     */
    BoneLocals(Function<Float, Affine[]> worlds, int index, Bone bone, double reach, double units) {
        this.worlds = worlds;
        this.index = index;
        this.bone = bone;
        this.reach = reach;
        this.units = units;
    }

    static double[] of(Bone.Local it) {
        return new double[] {it.x(), it.y(), it.rotation(), it.scaleX(), it.scaleY(), it.shearX(), it.shearY()};
    }

    private Affine parentAt(float seconds) {
        return bone.parent() < 0 ? Affine.IDENTITY : worlds.apply(seconds)[bone.parent()];
    }

    @Override
    public double precision(int channel, float seconds) {
        double outer = Math.max(1, size(parentAt(seconds)));
        return units
                / switch (channel) {
                    case X, Y -> outer;
                    case SCALE_X, SCALE_Y -> outer * reach;
                    default -> Math.toRadians(Math.max(1, size(worlds.apply(seconds)[index])) * reach);
                };
    }

    private static double size(Affine world) {
        return Math.max(world.xAxis().length(), world.yAxis().length());
    }

    /** Under a collapsed parent no local gives the world, and the one before stays. */
    @Override
    public double[] at(float seconds, double[] before) {
        Affine parent = parentAt(seconds);
        Affine world = worlds.apply(seconds)[index];
        double[] local = before.clone();
        if (Math.abs(parent.determinant()) > ZERO * ZERO) {
            Affine.Point origin = parent.unapply(world.origin());
            local[X] = origin.x();
            local[Y] = origin.y();
        }
        Affine frame = frame(parent, world, before[ROTATION]);
        if (Math.abs(frame.determinant()) > ZERO * ZERO) {
            setAxes(frame.inverse().times(world), local);
        }
        return Arrays.stream(local).allMatch(value -> Float.isFinite((float) value)) ? local : before;
    }

    /** The axes that the bone's local ones are placed in, by its inherit mode. */
    private Affine frame(Affine parent, Affine world, double rotationBefore) {
        Inherit inherit = bone.parent() < 0 ? Inherit.NORMAL : bone.inherit();
        if (inherit == Inherit.NORMAL) {
            return parent;
        } else if (inherit == Inherit.ONLY_TRANSLATION) {
            return Affine.IDENTITY;
        } else if (inherit == Inherit.NO_ROTATION_OR_REFLECTION) {
            double length = parent.xAxis().length();
            Affine turn = Affine.rotation(parent.angle());
            return turn.withAxesScaled(length, Math.abs(parent.determinant()) / length)
                    .times(turn.transposed());
        }
        // The parent sends the bone's direction to its world x axis, and does nothing else but perhaps mirror it.
        Affine axes = parent.at(new Affine.Point(0, 0));
        Affine.Point direction = world.xAxis().length() > ZERO
                ? axes.unapply(world.xAxis())
                : Affine.Point.atAngle(Math.toRadians(rotationBefore));
        boolean mirrored = inherit == Inherit.NO_SCALE && parent.determinant() < 0;
        return Affine.rotation(axes.apply(direction.x(), direction.y()).angle())
                .withAxesScaled(1, mirrored ? -1 : 1)
                .times(Affine.rotation(-direction.angle()));
    }

    /** Of all the forms of a matrix, takes the one that is nearest to what {@code local} holds. */
    private void setAxes(Affine matrix, double[] local) {
        if (bone.inherit() == Inherit.NO_SCALE || bone.inherit() == Inherit.NO_SCALE_OR_REFLECTION) {
            local[SHEAR_X] = 0;
        }
        double lengthX = matrix.xAxis().length();
        double lengthY = matrix.yAxis().length();
        double signX = local[SCALE_X] < 0 ? -1 : 1;
        double signY = local[SCALE_Y] < 0 ? -1 : 1;
        double turnX = turn(matrix.xAxis(), signX, local[ROTATION] + local[SHEAR_X]);
        double turnY = turn(matrix.yAxis(), signY, local[ROTATION] + 90 + local[SHEAR_Y]);
        turnX = lengthX > ZERO ? turnX : lengthY > ZERO ? LegacyKeys.wrap(2 * turnY) / 2 : 0;
        turnY = lengthY > ZERO ? turnY : turnX;
        // Axes that turn half a turn apart have been mirrored, which a negative scale says without a sweep.
        if (Math.abs(LegacyKeys.wrap(turnY - turnX)) > 90) {
            if (Math.abs(turnX) > Math.abs(turnY)) {
                signX = -signX;
                turnX = LegacyKeys.wrap(turnX + 180);
            } else {
                signY = -signY;
                turnY += 180;
            }
        }
        local[ROTATION] += turnX;
        local[SHEAR_Y] += LegacyKeys.wrap(turnY - turnX);
        local[SCALE_X] = signX * lengthX;
        local[SCALE_Y] = signY * lengthY;
    }

    /** The short way, in degrees, from a direction to that of an axis. */
    private static double turn(Affine.Point axis, double sign, double from) {
        return LegacyKeys.wrap(Math.toDegrees(axis.angle()) + (sign < 0 ? 180 : 0) - from);
    }
}
