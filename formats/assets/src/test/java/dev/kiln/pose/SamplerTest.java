package dev.kiln.pose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SamplerTest {
    private static final Rig CINDER =
            Assets.load(Fixtures.path("demo/cinder.json"), OpenOptions.DEFAULT).rig();
    private static final Animation JUMP = CINDER.animation("jump").orElseThrow();

    private static Sampler sampler(double warmUpSeconds) {
        return new Sampler(CompiledRig.of(CINDER), List.of(), warmUpSeconds);
    }

    private static double[] scarfOrigins(Pose pose) {
        return IntStream.range(0, CINDER.bones().size())
                .filter(bone -> CINDER.bones().get(bone).name().startsWith("scarf"))
                .mapToObj(bone -> DoubleStream.of(pose.x(bone), pose.y(bone)))
                .flatMapToDouble(pair -> pair)
                .toArray();
    }

    @Test
    void physicsGivesTheSamePoseWhateverWasAskedBefore() {
        assertThat(CINDER.hasPhysics()).isTrue();
        Sampler used = sampler(0);
        for (double seconds : new double[] {0.11, 0.5, 0.507, 0.507, 1.2, 0.3, 0, 0.9}) {
            assertThat(scarfOrigins(used.at(JUMP, seconds)))
                    .isEqualTo(scarfOrigins(sampler(0).at(JUMP, seconds)));
        }
    }

    @Test
    void warmingUpClosesALoop() {
        Animation walk = CINDER.animation("walk").orElseThrow();
        Sampler warm = sampler(8);
        assertThat(scarfOrigins(warm.at(walk, 0)))
                .containsExactly(scarfOrigins(warm.at(walk, walk.duration())), within(0.05));
        assertThat(scarfOrigins(sampler(0).at(walk, 0))).isNotEqualTo(scarfOrigins(warm.at(walk, 0)));
    }

    @Test
    void theSetupValueShowsBeforeTheFirstKeyAndTheLastOfTwoAtOneTimeCounts() {
        Animation step = TinyRigs.animation("step", TinyRigs.keys(Property.TRANSLATE_X, 1, 10, 2, 20, 2, 50));
        Sampler sampler = new Sampler(TinyRigs.with(step), List.of());
        assertThat(DoubleStream.of(0.5, 1.5, 2, 9)
                        .map(seconds -> sampler.at(step, seconds).x(0)))
                .containsExactly(0.0, 15.0, 50.0, 50.0);
    }
}
