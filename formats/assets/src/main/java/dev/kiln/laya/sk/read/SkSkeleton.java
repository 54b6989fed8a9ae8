package dev.kiln.laya.sk.read;

import dev.kiln.geometry.Affine;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.laya.sk.SkFile;
import dev.kiln.laya.sk.SkFile.SkBone;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The bones of a {@code .sk} while it is being posed. World transforms are in the engine's space, with y down. */
final class SkSkeleton {
    private final SkFile file;
    private final Affine stage;
    private final List<List<Integer>> children = new ArrayList<>();
    private final LocalTransform[] setup;
    private final double[] setupSecondRotation;
    private final LocalTransform[] local;
    private final double[] secondRotation;
    private final Affine[] world;

    /** In the setup pose, without constraints. */
    SkSkeleton(SkFile file) {
        this.file = file;
        stage = file.yUp() ? Affine.FLIP_Y : Affine.IDENTITY;
        List<SkBone> bones = file.bones();
        for (int i = 0; i < bones.size(); i++) {
            children.add(new ArrayList<>());
            if (bones.get(i).parent() >= 0) {
                children.get(bones.get(i).parent()).add(i);
            }
        }
        setup = bones.stream().map(SkBone::setup).toArray(LocalTransform[]::new);
        setupSecondRotation = bones.stream().mapToDouble(SkBone::secondRotation).toArray();
        local = setup.clone();
        secondRotation = setupSecondRotation.clone();
        world = new Affine[bones.size()];
        updateAll();
    }

    /** Takes at most one turn off an angle, as the engine does. {@code halfTurn} is 180 or π. */
    static double wrapOnce(double angle, double halfTurn) {
        return Math.abs(angle) > halfTurn ? angle - Math.copySign(2 * halfTurn, angle) : angle;
    }

    SkBone bone(int bone) {
        return file.bones().get(bone);
    }

    boolean isFromDragonBones() {
        return file.dragonBones();
    }

    LocalTransform setup(int bone) {
        return setup[bone];
    }

    /** Takes effect when the bone is next keyed. */
    void setSetupRotation(int bone, double degrees) {
        setup[bone] = setup[bone].withRotation(degrees);
        setupSecondRotation[bone] = degrees;
    }

    LocalTransform local(int bone) {
        return local[bone];
    }

    double secondRotation(int bone) {
        return secondRotation[bone];
    }

    void setLocal(int bone, LocalTransform placement) {
        local[bone] = placement;
        secondRotation[bone] = placement.rotation();
    }

    /** Sets a bone to its setup pose with the values of a bone node on top. */
    void key(int bone, float[] values) {
        LocalTransform base = setup[bone];
        local[bone] = new LocalTransform(
                base.x() + values[4],
                base.y() + values[5],
                base.rotation() + values[1],
                base.scaleX() * values[0],
                base.scaleY() * values[3],
                base.shearX() + values[6],
                base.shearY() + values[7]);
        secondRotation[bone] = setupSecondRotation[bone] + values[2];
    }

    Affine world(int bone) {
        return world[bone];
    }

    /** Leaves the bones below it where they are, and ignores a transform that is not finite. */
    void setWorld(int bone, Affine transform) {
        if (transform.isFinite()) {
            world[bone] = transform;
        }
    }

    Affine parentWorld(int bone) {
        return bone(bone).parent() < 0 ? stage : world[bone(bone).parent()];
    }

    void updateAll() {
        for (int bone = 0; bone < world.length; bone++) {
            world[bone] = inherited(bone);
        }
    }

    /** Computes the bone and all below it from their locals. */
    void update(int bone) {
        world[bone] = inherited(bone);
        updateBelow(bone);
    }

    void updateBelow(int top) {
        Deque<Integer> waiting = new ArrayDeque<>(children.get(top));
        while (!waiting.isEmpty()) {
            int bone = waiting.remove();
            world[bone] = inherited(bone);
            waiting.addAll(children.get(bone));
        }
    }

    private Affine inherited(int index) {
        SkBone bone = bone(index);
        Affine parent = parentWorld(index);
        Affine own = local[index].matrix();
        Affine plain = parent.times(own);
        if (bone.parent() < 0 || !(bone.noRotation() || bone.noScale())) {
            return plain;
        }
        if (bone.noRotation()) {
            // The parent's scale is lost as well.
            return (file.dragonBones() ? own : Affine.FLIP_Y.times(own)).at(plain.origin());
        }
        Affine unscaled = Affine.rotation(parent.angle()).times(stage).times(own);
        boolean mirrored = local[index].scaleX() * local[index].scaleY() < 0;
        return (mirrored ? unscaled.turned(Math.PI / 2) : unscaled).at(plain.origin());
    }
}
