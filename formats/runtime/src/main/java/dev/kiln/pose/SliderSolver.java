package dev.kiln.pose;

import dev.kiln.rig.Constraint;
import dev.kiln.rig.Floats;

/** Applies an animation on top of the pose so far. */
final class SliderSolver extends Solver {
    private static final Floats NO_OFFSETS = Floats.of(0, 0, 0, 0, 0, 0);

    private final Constraint.Slider slider;
    private final CompiledAnimation clip;

    SliderSolver(Site site, Constraint.Slider slider) {
        super(site);
        this.slider = slider;
        clip = site.compiled().clip(site.compiled().rig().animations().get(slider.animation()));
    }

    @Override
    int target() {
        Constraint.Slider.Driver driver = slider.driver();
        return driver == null ? -1 : driver.bone();
    }

    @Override
    void run() {
        double mix = value(StateLayout.SLIDER_MIX);
        if (mix == 0) {
            return;
        }
        clip.mix(state, (float) time(), mix, slider.additive());
        for (int bone : clip.bones) {
            joints.invalidate(joints.all[bone]);
        }
    }

    private double time() {
        Constraint.Slider.Driver driver = slider.driver();
        double seconds = value(StateLayout.SLIDER_TIME);
        if (driver != null) {
            BoneState bone = joints.all[driver.bone()];
            joints.require(bone);
            double reading = MappingSolver.read(joints, bone, driver.part(), driver.local(), NO_OFFSETS);
            seconds = driver.to() + (reading - driver.from()) * driver.scale();
        }
        double duration = clip.animation.duration();
        if (slider.loop() && duration > 0) {
            return SolverMath.cycle(seconds, duration);
        }
        return driver == null ? seconds : Math.max(0, seconds);
    }
}
