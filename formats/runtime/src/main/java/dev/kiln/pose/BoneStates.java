package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Ints;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The world transforms of one instance's bones. A world is computed only when it is read, so a bone below many
 * constraints is usually computed once.
 */
final class BoneStates {
    /** By their index in the rig. */
    final BoneState[] all;
    /** The working locals: the keyed ones, as changed by the constraints so far. */
    final double[] locals;
    /** Below this a length or determinant counts as zero, as in Spine. */
    final double zero;

    final @Nullable UnskewedBones unskewed;

    private final Inherit[] inherits;
    private final double[] keyedLocals;
    /** By {@link BoneState#place}. */
    private final boolean[] stale;

    private final int[] chain;
    private final boolean resetsDescendants;
    private final InheritedAxes axes;
    private final LocalFromWorld localFromWorld;
    private final @Nullable AncestorLocals ancestorLocals;
    private final boolean editsKeyedLocals;
    private final boolean noScaleReversesShear;
    /** The bones with an index below this no longer follow their ancestors. */
    private int settled;

    BoneStates(CompiledRig compiled, KeyedState state) {
        List<Bone> setups = compiled.rig().bones();
        all = new BoneState[setups.size()];
        int[] sizes = subtreeSizes(setups);
        // For each parent, with the roots' at 0: the depth-first place of its next child.
        int[] nextPlace = new int[all.length + 1];
        WorldTransform identity = new WorldTransform();
        identity.setAxes(1, 0, 0, 1);
        for (int i = 0; i < all.length; i++) {
            Bone setup = setups.get(i);
            int place = nextPlace[setup.parent() + 1];
            nextPlace[setup.parent() + 1] += sizes[i];
            nextPlace[i + 1] = place + 1;
            all[i] = new BoneState(
                    i, setup.parent() < 0 ? identity : all[setup.parent()], setup.length(), place, sizes[i]);
        }
        locals = state.numbers;
        inherits = state.inherits;
        keyedLocals = new double[compiled.rig().constraints().isEmpty() ? 0 : locals.length];
        stale = new boolean[all.length];
        chain = new int[all.length];
        resetsDescendants = keyedLocals.length > 0 && compiled.rig().has(Behaviour.CONSTRAINTS_RESET_DESCENDANTS);
        boolean coarse = compiled.rig().has(Behaviour.COARSE_ZERO);
        zero = coarse ? 1e-4 : 1e-5;
        axes = new InheritedAxes(coarse);
        localFromWorld = new LocalFromWorld(compiled.rig(), axes, zero);
        unskewed = compiled.rig().has(Behaviour.SCALE_NEVER_SKEWS) ? new UnskewedBones(all.length) : null;
        ancestorLocals = compiled.rig().has(Behaviour.INHERITS_FROM_LOCALS) ? new AncestorLocals(all.length) : null;
        editsKeyedLocals = keyedLocals.length > 0 && compiled.rig().has(Behaviour.IK_STARTS_FROM_KEYS);
        noScaleReversesShear = compiled.rig().has(Behaviour.NO_SCALE_REVERSES_SHEAR);
    }

    private static int[] subtreeSizes(List<Bone> bones) {
        int[] sizes = new int[bones.size()];
        for (int i = sizes.length - 1; i >= 0; i--) {
            sizes[i]++;
            if (bones.get(i).parent() >= 0) {
                sizes[bones.get(i).parent()] += sizes[i];
            }
        }
        return sizes;
    }

    BoneState[] select(Ints bones) {
        return bones.stream().mapToObj(index -> all[index]).toArray(BoneState[]::new);
    }

    Inherit inherit(BoneState bone) {
        return inherits[bone.index];
    }

    /** Chooses the bones that are posed, by their index. */
    void activate(boolean[] active) {
        for (BoneState bone : all) {
            bone.active = active[bone.index];
            if (!bone.active) {
                bone.setAxes(0, 0, 0, 0);
                bone.x = 0;
                bone.y = 0;
            }
        }
    }

    /** Starts a pose from freshly keyed locals. */
    void begin() {
        Arrays.fill(stale, true);
        for (BoneState bone : all) {
            bone.localOutdated = false;
        }
        settled = 0;
        if (keyedLocals.length > 0) {
            SolverMath.copyAll(locals, keyedLocals);
        }
    }

    /**
     * Changes a number of a local as if keys had set it. For bones that have not been computed since {@link #begin}.
     */
    void setKeyed(int at, double value) {
        locals[at] = value;
        if (keyedLocals.length > 0) {
            keyedLocals[at] = value;
        }
    }

    /** Brings every world up to date. */
    void finish() {
        for (BoneState bone : all) {
            if (stale[bone.place]) {
                refresh(bone);
            }
        }
    }

    /** Brings one world up to date. */
    void require(BoneState bone) {
        if (!(bone.parent instanceof BoneState parent && stale[parent.place])) {
            if (stale[bone.place]) {
                refresh(bone);
            }
            return;
        }
        int depth = 0;
        for (WorldTransform next = bone; next instanceof BoneState link && stale[link.place]; next = link.parent) {
            chain[depth++] = link.index;
        }
        while (depth > 0) {
            refresh(all[chain[--depth]]);
        }
    }

    void require(BoneState[] needed) {
        for (BoneState bone : needed) {
            require(bone);
        }
    }

    /** Computes the bones up to an index for the last time; see {@link Behaviour#CONSTRAINTS_SKIP_EARLIER_BONES}. */
    void settle(int last) {
        while (settled <= last) {
            require(all[settled++]);
        }
    }

    /** Prepares a bone for a constraint that will set its local and then {@link #compute} it. */
    void requireForLocalEdit(BoneState bone) {
        // Computing the bone itself would reset its local, and so undo earlier constraints.
        if (!resetsDescendants) {
            require(bone);
        } else if (bone.parent instanceof BoneState parent) {
            require(parent);
        }
    }

    /** Where a bone's working local starts in {@link #locals}, once it agrees with the bone's world. */
    int local(BoneState bone) {
        if (editsKeyedLocals) {
            SolverMath.copy(keyedLocals, bone.local, locals, bone.local, StateLayout.BONE_SIZE);
        } else if (bone.localOutdated) {
            recover(bone);
        }
        return bone.local;
    }

    /** To be called after a constraint has changed a world itself. The local is found only if it is needed. */
    void worldEdited(BoneState bone) {
        bone.localOutdated = true;
        bone.parentAtEdit.copyFrom(bone.parent);
    }

    private void recover(BoneState bone) {
        bone.localOutdated = false;
        WorldTransform parent = resetsDescendants ? bone.parent : bone.parentAtEdit;
        localFromWorld.recover(bone, parent, inherit(bone), keyedLocals[bone.local + StateLayout.ROTATION], locals);
    }

    /** Marks the descendants of a constraint's bones for recomputing. The bones themselves keep their result. */
    void invalidateBelow(BoneState[] bones) {
        for (BoneState bone : bones) {
            invalidate(bone);
        }
        for (BoneState bone : bones) {
            stale[bone.place] = false;
        }
        keepSettled();
    }

    void invalidateBelow(BoneState bone) {
        for (int place = bone.place + 1; place < bone.end; place++) {
            stale[place] = true;
        }
        keepSettled();
    }

    private void keepSettled() {
        for (int i = 0; i < settled; i++) {
            stale[all[i].place] = false;
        }
    }

    /** Marks a bone and its descendants for recomputing. */
    void invalidate(BoneState bone) {
        for (int place = bone.place; place < bone.end; place++) {
            stale[place] = true;
        }
    }

    private void refresh(BoneState bone) {
        if (resetsDescendants) {
            SolverMath.copy(keyedLocals, bone.local, locals, bone.local, StateLayout.BONE_SIZE);
        }
        compute(bone);
    }

    /** Sets a world from the working local and the parent's world. */
    void compute(BoneState bone) {
        if (bone.localOutdated && !resetsDescendants) {
            recover(bone);
        }
        stale[bone.place] = false;
        bone.localOutdated = false;
        if (!bone.active) {
            return;
        }
        int local = bone.local;
        WorldTransform parent = bone.parent;

        bone.x = parent.pointX(locals[local + StateLayout.X], locals[local + StateLayout.Y]);
        bone.y = parent.pointY(locals[local + StateLayout.X], locals[local + StateLayout.Y]);
        double rotation = locals[local + StateLayout.ROTATION];
        double shearX = locals[local + StateLayout.SHEAR_X];
        double shearY = locals[local + StateLayout.SHEAR_Y];
        if (unskewed != null) {
            unskewed.setAxes(bone, inherit(bone), locals);
            return;
        } else if (ancestorLocals != null) {
            parent = ancestorLocals.axesOf(bone, inherit(bone), locals);
        } else if (inherit(bone) != Inherit.NORMAL && !bone.isRoot()) {
            if (noScaleReversesShear && inherit(bone) == Inherit.NO_SCALE && parent.determinant() < 0) {
                shearX = -shearX;
                shearY = -shearY;
            }
            axes.set(inherit(bone), parent, rotation);
            rotation -= axes.turned;
            parent = axes;
        }
        bone.setDirection(rotation + shearX);
        double cos = bone.cos;
        double sin = bone.sin;
        double scaleX = locals[local + StateLayout.SCALE_X];
        // Scaling first decides the signs of a collapsed axis's zeros, and so the side that a constraint turns it to.
        bone.a = parent.a * (cos * scaleX) + parent.b * (sin * scaleX);
        bone.c = parent.c * (cos * scaleX) + parent.d * (sin * scaleX);
        if (shearX != shearY) {
            cos = Angles.cos(rotation + shearY);
            sin = Angles.sin(rotation + shearY);
        }
        // The y axis lies 90 degrees further on.
        double axisX = (-sin - cos * Angles.RIGHT_ANGLE_EXCESS) * locals[local + StateLayout.SCALE_Y];
        double axisY = (cos - sin * Angles.RIGHT_ANGLE_EXCESS) * locals[local + StateLayout.SCALE_Y];
        bone.b = parent.a * axisX + parent.b * axisY;
        bone.d = parent.c * axisX + parent.d * axisY;
    }
}
