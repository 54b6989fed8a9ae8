package dev.kiln.pose;

import dev.kiln.rig.Constraint;
import dev.kiln.rig.Floats;

/** Applies an animation on top of the pose so far. */
final class SliderSolver extends Solver {
    private static final Floats NO_OFFSETS = Floats.of(0, 0, 0, 0, 0, 0);

    private final Constraint.Slider slider;
    private final CompiledAnimation clip;

    SliderSolver(Pose pose, int index, Constraint.Slider slider) {
        super(pose, index, slider.driver() == null ? -1 : slider.driver().bone());
        this.slider = slider;
        clip = compiled.clip(compiled.rig().animations().get(slider.animation()));
    }

    @Override
    void run() {
        double mix = value(StateLayout.SLIDER_MIX);
        if (mix == 0) {
            return;
        }
        float seconds = Floats.round(time());
        for (int bone : clip.bones) {
            skeleton.local(skeleton.all[bone]);
        }
        clip.mix(state, seconds, mix, slider.additive());
        for (int bone : clip.bones) {
            skeleton.invalidate(skeleton.all[bone]);
        }
    }

    private double time() {
        Constraint.Slider.Driver driver = slider.driver();
        double seconds = value(StateLayout.SLIDER_TIME);
        if (driver != null) {
            BoneState bone = skeleton.all[driver.bone()];
            skeleton.require(bone);
            double reading = MappingSolver.read(skeleton, bone, driver.part(), driver.local(), NO_OFFSETS);
            seconds = driver.to() + (reading - driver.from()) * driver.scale();
        }
        double duration = clip.animation.duration();
        if (slider.loop() && duration > 0) {
            return SolverMath.cycle(seconds, duration);
        }
        return driver == null ? seconds : Math.max(0, seconds);
    }
}
