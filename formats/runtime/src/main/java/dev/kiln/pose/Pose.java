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
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a rig at one moment, as a {@link Sampler} or {@link Player} has left it. Bones and slots are named
 * by their index in the rig. A bone takes (u, v) to (a·u + b·v + x, c·u + d·v + y) in the world.
 */
public final class Pose {
    final CompiledRig compiled;
    final KeyedState state;
    final ActiveSkins skins;
    final BoneStates skeleton;
    final PhysicsSolver[] physics;

    private final Solver[] solvers;
    private Solver[] activeSolvers = {};

    Pose(CompiledRig compiled) {
        this.compiled = compiled;
        skins = new ActiveSkins(compiled);
        state = new KeyedState(compiled, skins);
        skeleton = new BoneStates(compiled, state);
        solvers = new Solver[compiled.rig().constraints().size()];
        Arrays.setAll(solvers, index -> Solver.of(this, index));
        physics = Arrays.stream(solvers).filter(PhysicsSolver.class::isInstance).toArray(PhysicsSolver[]::new);
    }

    void setSkins(List<Skin> chosen) {
        skins.setSkins(chosen);
        skeleton.activate(skins.activeBones);
        activeSolvers = Arrays.stream(solvers)
                .filter(solver -> skins.allowedConstraints[solver.index])
                .filter(solver -> solver.requiredBone < 0 || isActive(solver.requiredBone))
                .toArray(Solver[]::new);
    }

    /** Turns the keyed state into worlds. The constraints change that state, so it must be set afresh each time. */
    void solve(double elapsedSeconds) {
        skeleton.begin();
        constrain(elapsedSeconds);
        skeleton.finish();
    }

    /** The middle of {@link #solve}. It computes only the worlds that constraints read. */
    void constrain(double elapsedSeconds) {
        for (PhysicsSolver solver : physics) {
            solver.motion.elapsed += elapsedSeconds;
        }
        for (Solver solver : activeSolvers) {
            solver.run();
        }
    }

    void resetPhysics() {
        for (PhysicsSolver solver : physics) {
            solver.motion.reset();
        }
    }

    /** Applies a clip's reset keys after one time, up to and including another. */
    void resetPhysics(CompiledAnimation clip, float after, float until) {
        for (int i = 0; i < clip.physicsResets.size(); i++) {
            Timeline.PhysicsResets resets = clip.physicsResets.get(i);
            for (int key = 0; key < resets.keys().size(); key++) {
                float seconds = resets.keys().get(key).seconds();
                if (seconds > after && seconds <= until && resets.constraint() == Timeline.ALL_PHYSICS) {
                    resetPhysics();
                } else if (seconds > after && seconds <= until) {
                    ((PhysicsSolver) solvers[resets.constraint()]).motion.reset();
                }
            }
        }
    }

    public Rig rig() {
        return compiled.rig();
    }

    /** Whether the skins let a bone be posed. The world of one that is not is all zeros. */
    public boolean isActive(int bone) {
        return skins.activeBones[bone];
    }

    public double a(int bone) {
        return skeleton.all[bone].a;
    }

    public double b(int bone) {
        return skeleton.all[bone].b;
    }

    public double c(int bone) {
        return skeleton.all[bone].c;
    }

    public double d(int bone) {
        return skeleton.all[bone].d;
    }

    public double x(int bone) {
        return skeleton.all[bone].x;
    }

    public double y(int bone) {
        return skeleton.all[bone].y;
    }

    /** The slot at a place in the draw order, counted from the back. */
    public int slotAt(int place) {
        return state.order[place];
    }

    @Nullable
    CompiledAttachment shown(int slot) {
        return isActive(compiled.slotBones[slot]) ? state.shown(slot) : null;
    }

    /** What a slot shows; null for nothing, and if its bone is not active. */
    public @Nullable Attachment attachment(int slot) {
        CompiledAttachment shown = shown(slot);
        return shown == null ? null : shown.attachment();
    }

    /** Where {@link #attachment} is in the rig's skins. */
    public @Nullable AttachmentRef attachmentRef(int slot) {
        CompiledAttachment shown = shown(slot);
        return shown == null ? null : shown.ref();
    }

    /** The frame of the sequence that a slot shows, from 0; 0 if it shows none. */
    public int frame(int slot) {
        CompiledAttachment shown = shown(slot);
        Picture picture = shown == null ? null : shown.picture();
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
        CompiledAttachment shown = shown(slot);
        Picture picture = shown == null ? null : shown.picture();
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
        CompiledAttachment shown = shown(slot);
        if (shown == null) {
            return 0;
        }
        toWorld(slot, shown.geometry(), out);
        return shown.geometry().count;
    }

    /** The offsets that keys add to the {@link Vertices#positions} of what a slot shows; empty if there are none. */
    public Floats deform(int slot) {
        CompiledAttachment shown = shown(slot);
        float[] offsets = state.deform(slot);
        return shown == null || offsets == null
                ? Floats.EMPTY
                : Floats.of(Arrays.copyOf(offsets, shown.geometry().deformSize()));
    }

    void toWorld(int slot, AttachmentPoints geometry, float[] out) {
        geometry.toWorld(skeleton.all, skeleton.all[compiled.slotBones[slot]], state.deform(slot), out);
    }
}
