package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Ints;
import java.util.Arrays;

/**
 * The world transforms of one instance's bones. A world is computed only when it is read, so a bone below many
 * constraints is usually computed once.
 */
final class BoneStates {
    /** By their index in the rig. */
    final BoneState[] all;
    /** The working locals: the keyed ones, as changed by the constraints so far. */
    final double[] locals;
    /** Below this a length or determinant counts as none. */
    final double zero;

    private final Inherit[] inherits;
    private final double[] keyedLocals;
    /** By {@link BoneState#place}. */
    private final boolean[] stale;

    private final int[] chain;
    private final boolean resetsDescendants;
    private final InheritedAxes frame;
    private final LocalFromWorld recovery;

    BoneStates(CompiledRig compiled, KeyedState state) {
        BoneHierarchy hierarchy = compiled.hierarchy;
        WorldTransform identity = WorldTransform.identity();
        all = new BoneState[hierarchy.count];
        for (int bone = 0; bone < all.length; bone++) {
            int parent = hierarchy.parents[bone];
            all[bone] = new BoneState(bone, parent < 0 ? identity : all[parent], hierarchy);
        }
        locals = state.numbers;
        inherits = state.inherits;
        keyedLocals = new double[compiled.rig().constraints().isEmpty() ? 0 : StateLayout.bone(all.length)];
        stale = new boolean[all.length];
        chain = new int[all.length];
        resetsDescendants = keyedLocals.length > 0 && compiled.rig().has(Behaviour.CONSTRAINTS_RESET_DESCENDANTS);
        boolean coarse = compiled.rig().has(Behaviour.COARSE_ZERO);
        zero = coarse ? 1e-4 : 1e-5;
        frame = new InheritedAxes(coarse);
        recovery = new LocalFromWorld(compiled.rig(), frame, zero);
    }

    BoneState[] select(Ints bones) {
        return Arrays.stream(bones.toArray()).mapToObj(bone -> all[bone]).toArray(BoneState[]::new);
    }

    Inherit inherit(BoneState joint) {
        return inherits[joint.index];
    }

    /** Chooses the bones that are posed, by their index. */
    void activate(boolean[] active) {
        for (BoneState joint : all) {
            joint.active = active[joint.index];
            joint.collapse();
        }
    }

    /** Starts a frame from freshly keyed locals. */
    void begin() {
        Arrays.fill(stale, true);
        System.arraycopy(locals, 0, keyedLocals, 0, keyedLocals.length);
    }

    /** Brings every world up to date. */
    void finish() {
        for (BoneState joint : all) {
            if (stale[joint.place]) {
                refresh(joint);
            }
            joint.localOutdated = false;
        }
    }

    /** Brings one world up to date. */
    void require(BoneState joint) {
        int depth = 0;
        for (WorldTransform next = joint; next instanceof BoneState link && stale[link.place]; next = link.parent) {
            chain[depth++] = link.index;
        }
        while (depth > 0) {
            refresh(all[chain[--depth]]);
        }
    }

    void require(BoneState[] needed) {
        for (BoneState joint : needed) {
            require(joint);
        }
    }

    /** Prepares a bone for a constraint that will set its local and then {@link #compute} it. */
    void requireForLocalEdit(BoneState joint) {
        // Where a refresh would undo earlier constraints, the bone is spared it.
        if (!resetsDescendants) {
            require(joint);
        } else if (joint.parent instanceof BoneState parent) {
            require(parent);
        }
    }

    /** Where a bone's working local starts in {@link #locals}, once it agrees with the bone's world. */
    int local(BoneState joint) {
        if (joint.localOutdated) {
            recover(joint);
        }
        return joint.local;
    }

    /** To be called after a constraint has changed a world itself. */
    void worldEdited(BoneState joint) {
        if (resetsDescendants) {
            joint.localOutdated = true;
        } else {
            recover(joint);
        }
    }

    private void recover(BoneState joint) {
        joint.localOutdated = false;
        recovery.recover(joint, inherit(joint), keyedLocals[joint.local + StateLayout.ROTATION], locals);
    }

    /** Has all that hangs below a constraint's bones follow them. The bones themselves keep their result. */
    void invalidateBelow(BoneState[] bones) {
        for (BoneState joint : bones) {
            invalidate(joint);
        }
        for (BoneState joint : bones) {
            stale[joint.place] = false;
        }
    }

    /** Has a bone and all below it computed again. */
    void invalidate(BoneState joint) {
        Arrays.fill(stale, joint.place, joint.end, true);
    }

    private void refresh(BoneState joint) {
        if (resetsDescendants) {
            System.arraycopy(keyedLocals, joint.local, locals, joint.local, StateLayout.BONE_SIZE);
        }
        compute(joint);
    }

    /** Sets a world from the working local and the parent's world. */
    void compute(BoneState joint) {
        stale[joint.place] = false;
        joint.localOutdated = false;
        if (!joint.active) {
            return;
        }
        int local = joint.local;
        WorldTransform parent = joint.parent;
        double a = parent.a;
        double b = parent.b;
        double c = parent.c;
        double d = parent.d;
        joint.x = parent.pointX(locals[local + StateLayout.X], locals[local + StateLayout.Y]);
        joint.y = parent.pointY(locals[local + StateLayout.X], locals[local + StateLayout.Y]);
        double rotation = locals[local + StateLayout.ROTATION];
        if (inherit(joint) != Inherit.NORMAL && !joint.isRoot()) {
            frame.set(inherit(joint), parent, rotation);
            rotation -= frame.turned;
            a = frame.a;
            b = frame.b;
            c = frame.c;
            d = frame.d;
        }
        double shearX = locals[local + StateLayout.SHEAR_X];
        double shearY = locals[local + StateLayout.SHEAR_Y];
        joint.face(rotation + shearX);
        double cos = joint.cos;
        double sin = joint.sin;
        double scaleX = locals[local + StateLayout.SCALE_X];
        // Scaling first decides the signs of a collapsed axis's zeros, and so the side that a constraint turns it to.
        joint.a = a * (cos * scaleX) + b * (sin * scaleX);
        joint.c = c * (cos * scaleX) + d * (sin * scaleX);
        if (shearX != shearY) {
            cos = Angles.cos(rotation + shearY);
            sin = Angles.sin(rotation + shearY);
        }
        // The y axis lies 90 degrees further on.
        double axisX = (-sin - cos * Angles.RIGHT_ANGLE_EXCESS) * locals[local + StateLayout.SCALE_Y];
        double axisY = (cos - sin * Angles.RIGHT_ANGLE_EXCESS) * locals[local + StateLayout.SCALE_Y];
        joint.b = a * axisX + b * axisY;
        joint.d = c * axisX + d * axisY;
    }
}
