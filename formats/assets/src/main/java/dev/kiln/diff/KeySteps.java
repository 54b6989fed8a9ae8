package dev.kiln.diff;

import dev.kiln.io.Decimals;
import dev.kiln.rig.Timed;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Keys that are compared one by one: attachments, orders, events and the like. */
record KeySteps(List<Step> steps) implements KeyedTrait {
    record Step(float seconds, Trait value) {}

    static <K extends Timed> KeySteps of(List<K> keys, Function<K, Trait> value) {
        return new KeySteps(keys.stream()
                .map(key -> new Step(key.seconds(), value.apply(key)))
                .toList());
    }

    /** For a state, where a key that repeats the one before does nothing. */
    KeySteps withoutRepeats() {
        return new KeySteps(IntStream.range(0, steps.size())
                .filter(at -> at == 0 || !steps.get(at).value.equals(steps.get(at - 1).value))
                .mapToObj(steps::get)
                .toList());
    }

    @Override
    public List<String> lines(Function<PartName, String> names) {
        return steps.stream()
                .map(step -> (Decimals.seconds(step.seconds) + " " + step.value.text(names)).strip())
                .toList();
    }

    @Override
    public OptionalDouble timeOfChange(Trait after, KnownCauses causes) {
        List<Step> own = remaining(causes);
        List<Step> others = after instanceof KeySteps other ? other.remaining(causes) : List.of();
        for (int at = 0; at < Math.max(own.size(), others.size()); at++) {
            Step one = at < own.size() ? own.get(at) : null;
            Step other = at < others.size() ? others.get(at) : null;
            if (one == null || other == null) {
                return OptionalDouble.of((one == null ? others : own).get(at).seconds);
            }
            if (Math.abs(one.seconds - other.seconds) > TIME_SLACK || !one.value.matches(other.value, causes)) {
                return OptionalDouble.of(Math.min(one.seconds, other.seconds));
            }
        }
        return OptionalDouble.empty();
    }

    private List<Step> remaining(KnownCauses causes) {
        return steps.stream().filter(step -> !step.value.followsFrom(causes)).toList();
    }

    @Override
    public boolean followsFrom(KnownCauses causes) {
        return remaining(causes).isEmpty();
    }

    @Override
    public double firstKey() {
        return steps.get(0).seconds;
    }
}
