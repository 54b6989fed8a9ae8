package dev.kiln.laya.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.diagnostic.Location;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class KeyFitterProperties {
    @Property(seed = "7", tries = 300)
    void keysGiveEveryFrameBackWithinTheTolerance(
            @ForAll @Size(min = 1, max = 60) List<@IntRange(min = -3, max = 3) Integer> steps,
            @ForAll @IntRange(min = 0, max = 4) int quarters) {
        double tolerance = quarters / 4.0;
        KeyFitter fitter = new KeyFitter(new WorkBudget(Location.of(Path.of("keys"))), tolerance);
        double[] values = new double[steps.size()];
        for (int frame = 0; frame < values.length; frame++) {
            values[frame] = (frame == 0 ? 0 : values[frame - 1]) + steps.get(frame) / 2;
            fitter.add(values[frame]);
        }
        for (int frame = 0; frame < values.length; frame++) {
            assertThat(valueAt(fitter.straightKeys(), frame)).isCloseTo(values[frame], within(tolerance + 1e-9));
            assertThat(valueAt(fitter.keys(), frame)).isCloseTo(values[frame], within(2 * tolerance + 1e-9));
        }
    }

    private static double valueAt(List<KeyFitter.Knot> keys, int frame) {
        int index = (int) keys.stream().filter(key -> key.frame() <= frame).count() - 1;
        KeyFitter.Knot from = keys.get(index);
        if (from.held() || index == keys.size() - 1) {
            return from.values().get(0);
        }
        KeyFitter.Knot to = keys.get(index + 1);
        double progress = (frame - from.frame()) / (double) (to.frame() - from.frame());
        return from.values().get(0)
                + progress * (to.values().get(0) - from.values().get(0));
    }
}
