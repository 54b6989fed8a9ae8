package dev.kiln.pose;

import dev.kiln.Internal;
import dev.kiln.io.Limit;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Skin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Poses one animation at any time, with no looping: past the end the last keys hold.
 *
 * <p>Physics depends on the frames before, so it is played from time 0 at 60 frames a second. The result is the same
 * whatever was asked for earlier, but asking in order of time is fastest.
 */
public final class Sampler {
    @Internal
    public static final double PHYSICS_FPS = 60;
    /** In seconds. A key on a frame, such as a physics reset, counts as reached however it was rounded. */
    private static final double KEY_SLACK = 1e-4;
    /** In seconds. Rounding must never leave a frame short of a physics step. */
    private static final double STEP_SLACK = 1e-9;
    /** In frames. A time this near to a frame is on it. */
    private static final double FRAME_SLACK = 0.005;

    private static final double MOST_SECONDS = (double) Limit.ANIMATION_SECONDS.most();

    private final CompiledRig compiled;
    private final Pose pose;
    private final double warmUpSeconds;
    private @Nullable CompiledAnimation clip;
    /** The frame after which the physics was saved; -1 if it must start again. */
    private int savedFrame = -1;

    /** With the given skins over the default one; where they have the same key, the last wins. */
    public Sampler(CompiledRig compiled, List<Skin> skins) {
        this(compiled, skins, 0);
    }

    /** Before time 0, physics plays whole loops of the animation for at least {@code warmUpSeconds}. */
    public Sampler(CompiledRig compiled, List<Skin> skins, double warmUpSeconds) {
        this.compiled = compiled;
        this.warmUpSeconds = warmUpSeconds;
        pose = new Pose(compiled);
        pose.setSkins(skins);
    }

    /** The pose, which is this sampler's own and changes on the next call. Null is the setup pose. */
    @SuppressWarnings("ReferenceEquality") // Comparing by value would read every key.
    public Pose at(@Nullable Animation animation, double seconds) {
        if (animation != (clip == null ? null : clip.animation)) {
            clip = animation == null ? null : compiled.clip(animation);
            savedFrame = -1;
        }
        if (pose.physics.length == 0) {
            play(seconds, seconds, 0);
        } else {
            simulateTo(SolverMath.clamp(seconds, 0, MOST_SECONDS));
        }
        pose.skeleton.finish();
        return pose;
    }

    /** Plays the whole frames before a time, saves the physics, and then plays the rest of the way. */
    private void simulateTo(double seconds) {
        double frames = seconds * PHYSICS_FPS;
        if (Math.abs(frames - SolverMath.nearestInteger(frames)) < FRAME_SLACK) {
            frames = SolverMath.nearestInteger(frames);
        }
        int frameBefore = (int) Math.ceil(frames) - 1;
        if (savedFrame < 0 || savedFrame > frameBefore) {
            restart();
        } else {
            for (PhysicsSolver solver : pose.physics) {
                solver.restore();
            }
        }
        for (; savedFrame < frameBefore; savedFrame++) {
            play(timeOfFrame(savedFrame), timeOfFrame(savedFrame + 1), 1);
        }
        for (PhysicsSolver solver : pose.physics) {
            solver.save();
        }
        if (frames > 0) {
            play(timeOfFrame(savedFrame), frames / PHYSICS_FPS, frames - savedFrame);
        }
    }

    private void restart() {
        pose.resetPhysics();
        play(-1, 0, 0);
        double duration = clip == null ? 0 : clip.animation.duration();
        int loopFrames = Math.max(1, (int) (duration * PHYSICS_FPS + 0.5));
        for (int played = 0; played < warmUpSeconds * PHYSICS_FPS; played += loopFrames) {
            for (int frame = 1; frame < loopFrames; frame++) {
                play(timeOfFrame(frame - 1), timeOfFrame(frame), 1);
            }
            play(-1, 0, 1);
        }
        savedFrame = 0;
    }

    private static double timeOfFrame(int frame) {
        return frame == 0 ? 0 : frame / PHYSICS_FPS + KEY_SLACK;
    }

    /** Runs the keys and the constraints. The other bones are left, since most frames only feed the physics. */
    private void play(double previousSeconds, double seconds, double elapsedFrames) {
        pose.state.toSetup();
        if (clip != null) {
            clip.set(pose.state, clip.animation.keyTime(seconds));
            pose.resetPhysics(clip, Floats.round(previousSeconds), Floats.round(seconds));
        }
        pose.skeleton.begin();
        pose.constrain(elapsedFrames == 0 ? 0 : elapsedFrames / PHYSICS_FPS + STEP_SLACK);
    }
}
