package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Inherit;
import java.util.Arrays;

/**
 * The world transforms of one instance's bones. A world is computed only when it is read, so a bone below many
 * constraints is usually computed once.
 */
final class Joints {
    // A world takes (u, v) to (a·u + b·v + x, c·u + d·v + y).
    static final int A = 0;
    static final int B = 1;
    static final int C = 2;
    static final int D = 3;
    static final int X = 4;
    static final int Y = 5;
    private static final int SIZE = 6;

    /** Starts with an identity, which is the parent of the roots. */
    final double[] world;
    /** The working locals: the keyed ones, as changed by the constraints so far. */
    final double[] locals;

    final Inherit[] inherits;
    final Hierarchy hierarchy;
    final boolean[] active;
    /** Below this a length or determinant counts as none. */
    final double zero;

    private final double[] keyedLocals;
    /** By {@link Hierarchy#places}. */
    private final boolean[] stale;

    private final boolean[] localOutdated;
    private final int[] chain;
    private final boolean resetsDescendants;
    private final Frame frame;
    private final Recovery recovery;

    Joints(CompiledRig compiled, KeyedState state, Wardrobe wardrobe) {
        hierarchy = compiled.hierarchy;
        locals = state.numbers;
        inherits = state.inherits;
        active = wardrobe.activeBones;
        world = new double[at(hierarchy.count)];
        keyedLocals = new double[compiled.rig().constraints().isEmpty() ? 0 : Layout.bone(hierarchy.count)];
        stale = new boolean[hierarchy.count];
        localOutdated = new boolean[hierarchy.count];
        chain = new int[hierarchy.count];
        resetsDescendants = keyedLocals.length > 0 && compiled.rig().has(Behaviour.CONSTRAINTS_RESET_DESCENDANTS);
        boolean coarse = compiled.rig().has(Behaviour.COARSE_ZERO);
        zero = coarse ? 1e-4 : 1e-5;
        frame = new Frame(coarse);
        recovery = new Recovery(compiled.rig(), frame, zero);
    }

    /** Where a bone's world starts in {@link #world}. */
    static int at(int bone) {
        return (bone + 1) * SIZE;
    }

    /** Inactive bones keep the zeros that this leaves. */
    void clear() {
        Arrays.fill(world, 0);
        world[A] = 1;
        world[D] = 1;
    }

    /** Starts a frame from freshly keyed locals. */
    void begin() {
        Arrays.fill(stale, true);
        Arrays.fill(localOutdated, false);
        System.arraycopy(locals, 0, keyedLocals, 0, keyedLocals.length);
    }

    /** Brings every world up to date. */
    void finish() {
        for (int bone = 0; bone < hierarchy.count; bone++) {
            if (isStale(bone)) {
                refresh(bone);
            }
        }
    }

    /** Brings one world up to date, and returns where it starts. */
    int require(int bone) {
        int depth = 0;
        for (int next = bone; next >= 0 && isStale(next); next = hierarchy.parents[next]) {
            chain[depth++] = next;
        }
        while (depth > 0) {
            refresh(chain[--depth]);
        }
        return at(bone);
    }

    /** Prepares a bone for a constraint that will set its local and then {@link #compute} it. */
    void requireForLocalEdit(int bone) {
        // Where a refresh would undo earlier constraints, the bone is spared it.
        require(resetsDescendants ? hierarchy.parents[bone] : bone);
    }

    /** Where a bone's working local starts in {@link #locals}, once it agrees with the bone's world. */
    int local(int bone) {
        if (localOutdated[bone]) {
            recover(bone);
        }
        return Layout.bone(bone);
    }

    /** To be called after a constraint has changed a world itself. */
    void worldEdited(int bone) {
        if (resetsDescendants) {
            localOutdated[bone] = true;
        } else {
            recover(bone);
        }
    }

    private void recover(int bone) {
        localOutdated[bone] = false;
        recovery.recover(this, bone, keyedLocals[Layout.bone(bone) + Layout.ROTATION]);
    }

    /** Has all that hangs below a constraint's bones follow them. The bones themselves keep their result. */
    void invalidateBelow(int[] bones) {
        for (int bone : bones) {
            invalidate(bone);
        }
        for (int bone : bones) {
            stale[hierarchy.places[bone]] = false;
        }
    }

    /** Has a bone and all below it computed again. */
    void invalidate(int bone) {
        Arrays.fill(stale, hierarchy.places[bone], hierarchy.ends[bone], true);
    }

    private boolean isStale(int bone) {
        return stale[hierarchy.places[bone]];
    }

    private void refresh(int bone) {
        if (resetsDescendants) {
            System.arraycopy(keyedLocals, Layout.bone(bone), locals, Layout.bone(bone), Layout.BONE_SIZE);
        }
        compute(bone);
    }

    /** Sets a world from the working local and the parent's world. */
    void compute(int bone) {
        stale[hierarchy.places[bone]] = false;
        localOutdated[bone] = false;
        if (!active[bone]) {
            return;
        }
        int local = Layout.bone(bone);
        int own = at(bone);
        int parent = at(hierarchy.parents[bone]);
        double a = world[parent + A];
        double b = world[parent + B];
        double c = world[parent + C];
        double d = world[parent + D];
        world[own + X] = a * locals[local + Layout.X] + b * locals[local + Layout.Y] + world[parent + X];
        world[own + Y] = c * locals[local + Layout.X] + d * locals[local + Layout.Y] + world[parent + Y];
        double rotation = locals[local + Layout.ROTATION];
        if (inherits[bone] != Inherit.NORMAL && parent != 0) {
            frame.set(inherits[bone], world, parent, rotation);
            rotation -= frame.turned;
            a = frame.a;
            b = frame.b;
            c = frame.c;
            d = frame.d;
        }
        double shearX = locals[local + Layout.SHEAR_X];
        double shearY = locals[local + Layout.SHEAR_Y];
        double cos = Angles.cos(rotation + shearX);
        double sin = Angles.sin(rotation + shearX);
        double scaleX = locals[local + Layout.SCALE_X];
        // Scaling first decides the signs of a collapsed axis's zeros, and so the side that a constraint turns it to.
        world[own + A] = a * (cos * scaleX) + b * (sin * scaleX);
        world[own + C] = c * (cos * scaleX) + d * (sin * scaleX);
        if (shearX != shearY) {
            cos = Angles.cos(rotation + shearY);
            sin = Angles.sin(rotation + shearY);
        }
        // The y axis lies 90 degrees further on.
        double axisX = (-sin - cos * Angles.RIGHT_ANGLE_EXCESS) * locals[local + Layout.SCALE_Y];
        double axisY = (cos - sin * Angles.RIGHT_ANGLE_EXCESS) * locals[local + Layout.SCALE_Y];
        world[own + B] = a * axisX + b * axisY;
        world[own + D] = c * axisX + d * axisY;
    }

    // An axis is named by where it starts in the array: at(bone) + A for x, at(bone) + B for y.

    double axisAngle(int axis) {
        return Angles.of(world[axis], world[axis + 2]);
    }

    double axisLength(int axis) {
        return Maths.length(world[axis], world[axis + 2]);
    }

    void scaleAxis(int axis, double factor) {
        world[axis] *= factor;
        world[axis + 2] *= factor;
    }

    void turnAxis(int axis, double degrees) {
        turnAxis(axis, Angles.cos(degrees), Angles.sin(degrees));
    }

    /** Turns both axes of the world that starts at {@code at}. */
    void turn(int at, double degrees) {
        double cos = Angles.cos(degrees);
        double sin = Angles.sin(degrees);
        turnAxis(at + A, cos, sin);
        turnAxis(at + B, cos, sin);
    }

    private void turnAxis(int axis, double cos, double sin) {
        double x = world[axis];
        double y = world[axis + 2];
        world[axis] = x * cos - y * sin;
        world[axis + 2] = x * sin + y * cos;
    }

    /** The angle from the x axis to the y axis: 90 without shear or mirroring, up to whole turns. */
    double opening(int at) {
        return axisAngle(at + B) - axisAngle(at + A);
    }

    /** 1, or -1 if the world mirrors. */
    double handedness(int at) {
        return world[at + A] * world[at + D] - world[at + B] * world[at + C] > 0 ? 1 : -1;
    }

    /** One coordinate, {@link #X} or {@link #Y}, of a point of a bone's space. */
    double pointToWorld(int at, int coordinate, double x, double y) {
        int row = at + (coordinate == X ? A : C);
        return world[row] * x + world[row + 1] * y + world[at + coordinate];
    }
}
