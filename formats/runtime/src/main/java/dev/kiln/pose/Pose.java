package dev.kiln.pose;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Color;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a rig at one moment, as a {@link Sampler} or {@link Player} has left it. Bones and slots are named
 * by their index in the rig. A bone takes (u, v) to (a·u + b·v + x, c·u + d·v + y) in the world.
 */
public final class Pose {
    final KeyedState state;
    final ActiveSkins wardrobe;
    final BoneStates joints;
    final PhysicsSolver[] physics;

    private final CompiledRig compiled;
    private final Solver[] solvers;
    private Solver[] activeSolvers = {};

    Pose(CompiledRig compiled) {
        this.compiled = compiled;
        wardrobe = new ActiveSkins(compiled);
        state = new KeyedState(compiled, wardrobe);
        joints = new BoneStates(compiled, state);
        solvers = new Solver[compiled.rig().constraints().size()];
        List<PhysicsSolver> springs = new ArrayList<>();
        for (int index = 0; index < solvers.length; index++) {
            solvers[index] = new Solver.Site(compiled, state, joints, index).newSolver();
            if (solvers[index] instanceof PhysicsSolver solver) {
                springs.add(solver);
            }
        }
        physics = springs.toArray(new PhysicsSolver[0]);
    }

    void wear(List<Skin> skins) {
        wardrobe.wear(skins);
        joints.activate(wardrobe.activeBones);
        activeSolvers = IntStream.range(0, solvers.length)
                .filter(index -> wardrobe.allowedConstraints[index])
                .mapToObj(index -> solvers[index])
                .filter(solver -> solver.target() < 0 || isActive(solver.target()))
                .toArray(Solver[]::new);
    }

    /** Turns the keyed state into worlds. The constraints change that state, so it must be set afresh each time. */
    void solve(double elapsedSeconds) {
        for (PhysicsSolver solver : physics) {
            solver.memory.elapsed += elapsedSeconds;
        }
        joints.begin();
        for (Solver solver : activeSolvers) {
            solver.run();
        }
        joints.finish();
    }

    void resetPhysics() {
        for (PhysicsSolver solver : physics) {
            solver.memory.reset();
        }
    }

    /** Obeys a clip's reset keys after one time, up to and including another. */
    void resetPhysics(CompiledAnimation clip, float after, float until) {
        for (int i = 0; i < clip.physicsResets.size(); i++) {
            Timeline.PhysicsResets resets = clip.physicsResets.get(i);
            for (int key = 0; key < resets.keys().size(); key++) {
                float seconds = resets.keys().get(key).seconds();
                if (seconds > after && seconds <= until && resets.constraint() == Timeline.ALL_PHYSICS) {
                    resetPhysics();
                } else if (seconds > after && seconds <= until) {
                    ((PhysicsSolver) solvers[resets.constraint()]).memory.reset();
                }
            }
        }
    }

    public Rig rig() {
        return compiled.rig();
    }

    /** Whether the skins let a bone be posed. The world of one that is not is all zeros. */
    public boolean isActive(int bone) {
        return wardrobe.activeBones[bone];
    }

    public double a(int bone) {
        return joints.all[bone].a;
    }

    public double b(int bone) {
        return joints.all[bone].b;
    }

    public double c(int bone) {
        return joints.all[bone].c;
    }

    public double d(int bone) {
        return joints.all[bone].d;
    }

    public double x(int bone) {
        return joints.all[bone].x;
    }

    public double y(int bone) {
        return joints.all[bone].y;
    }

    /** The slot at a place in the draw order, counted from the back. */
    public int slotAt(int place) {
        return state.order[place];
    }

    @Nullable
    CompiledAttachment shape(int slot) {
        return isActive(compiled.slotBones[slot]) ? state.shown(slot) : null;
    }

    /** What a slot shows; null for nothing, and if its bone is not active. */
    public @Nullable Attachment attachment(int slot) {
        CompiledAttachment shape = shape(slot);
        return shape == null ? null : shape.attachment();
    }

    /** Where {@link #attachment} is in the rig's skins. */
    public @Nullable AttachmentRef attachmentRef(int slot) {
        CompiledAttachment shape = shape(slot);
        return shape == null ? null : shape.ref();
    }

    /** The frame of the sequence that a slot shows, from 0; 0 if it shows none. */
    public int frame(int slot) {
        CompiledAttachment shape = shape(slot);
        Picture picture = shape == null ? null : shape.picture();
        Picture.Sequence sequence = picture == null ? null : picture.sequence();
        if (sequence == null) {
            return 0;
        }
        int frame = state.frames[slot] == KeyedState.SETUP_FRAME ? sequence.setupFrame() : state.frames[slot];
        return Math.max(0, Math.min(frame, sequence.count() - 1));
    }

    /**
     * Writes seven numbers: r, g, b, a of the slot's colour times its attachment's, then r, g, b of the colour that
     * black is tinted to, which is black without two-colour tint.
     */
    public void tint(int slot, float[] out) {
        int at = compiled.layout.slot(slot);
        CompiledAttachment shape = shape(slot);
        Picture picture = shape == null ? null : shape.picture();
        Color own = picture == null ? Color.WHITE : picture.color();
        out[0] = (float) state.numbers[at] * own.red();
        out[1] = (float) state.numbers[at + 1] * own.green();
        out[2] = (float) state.numbers[at + 2] * own.blue();
        out[StateLayout.ALPHA] = (float) state.numbers[at + StateLayout.ALPHA] * own.alpha();
        boolean twoColors = rig().slots().get(slot).dark() != null;
        for (int channel = StateLayout.DARK; channel < StateLayout.SLOT_SIZE; channel++) {
            out[channel] = twoColors ? (float) state.numbers[at + channel] : 0;
        }
    }

    /**
     * Writes x, y for each vertex of what a slot shows, and returns how many there are. A region has the corners of its
     * untrimmed image: bottom left, top left, top right, bottom right.
     *
     * @param out see {@link CompiledRig#mostVertices}
     */
    public int worldVertices(int slot, float[] out) {
        CompiledAttachment shape = shape(slot);
        if (shape == null) {
            return 0;
        }
        toWorld(slot, shape.geometry(), out);
        return shape.geometry().count;
    }

    /** The offsets that keys add to the {@link Vertices#positions} of what a slot shows; empty if there are none. */
    public Floats deform(int slot) {
        CompiledAttachment shape = shape(slot);
        float[] offsets = state.deform(slot);
        return shape == null || offsets == null
                ? Floats.EMPTY
                : Floats.of(Arrays.copyOf(offsets, shape.geometry().deformSize()));
    }

    void toWorld(int slot, AttachmentPoints geometry, float[] out) {
        geometry.toWorld(joints.all, joints.all[compiled.slotBones[slot]], state.deform(slot), out);
    }
}
