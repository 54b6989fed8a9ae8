package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;

/** A timeline that drives numbers of a bone, slot or constraint. */
final class NumberKeys {
    private static final Set<Property> ADDITIVE_CONSTRAINT_VALUES = EnumSet.of(
            Property.TRANSFORM_MIX,
            Property.PATH_MIX,
            Property.PATH_POSITION,
            Property.PHYSICS_WIND,
            Property.PHYSICS_GRAVITY,
            Property.SLIDER_TIME,
            Property.SLIDER_MIX);

    /** How a keyed value becomes the pose's. */
    private enum Effect {
        OFFSET,
        WRAPPED_OFFSET,
        FACTOR,
        COLOR,
        REPLACEMENT
    }

    private final KeyCurves curves;
    /** Where each channel goes; see {@link Layout}. */
    private final int[] places;

    private final double[] setup;
    private final Effect effect;
    private final boolean canAdd;

    NumberKeys(KeyCurves curves, Property property, int target, CompiledRig compiled) {
        this.curves = curves;
        places = new int[property.channels()];
        Arrays.setAll(places, channel -> compiled.layout.channel(property, target, channel));
        setup = compiled.layout.setup;
        boolean wraps = property == Property.ROTATE && compiled.rig().has(Behaviour.WRAPS_KEYED_ROTATION);
        Effect offset = wraps ? Effect.WRAPPED_OFFSET : Effect.OFFSET;
        effect = switch (property.target()) {
            case BONE -> property.isScale() ? Effect.FACTOR : offset;
            case SLOT -> Effect.COLOR;
            case CONSTRAINT -> Effect.REPLACEMENT;
        };
        canAdd = property.target() == Property.Target.BONE || ADDITIVE_CONSTRAINT_VALUES.contains(property);
    }

    /** For the mix and softness of an IK constraint. */
    NumberKeys(Timeline.IkValues timeline, Layout layout) {
        curves = new KeyCurves(timeline);
        int at = layout.constraint(timeline.constraint());
        places = new int[] {at + Layout.IK_MIX, at + Layout.IK_SOFTNESS};
        setup = layout.setup;
        effect = Effect.REPLACEMENT;
        canAdd = false;
    }

    void set(double[] numbers, float seconds) {
        int key = KeyTimes.find(curves.times, seconds);
        for (int channel = 0; key >= 0 && channel < places.length; channel++) {
            numbers[places[channel]] = value(key, channel, seconds);
        }
    }

    /** Moves the numbers part of the way to the keyed ones, or if additive, by part of what the keys would change. */
    void mix(double[] numbers, float seconds, double weight, boolean additive) {
        int key = KeyTimes.find(curves.times, seconds);
        for (int channel = 0; key >= 0 && channel < places.length; channel++) {
            int at = places[channel];
            double value = value(key, channel, seconds);
            if (additive && canAdd) {
                numbers[at] += weight * (effect == Effect.REPLACEMENT ? value : value - setup[at]);
            } else if (effect == Effect.FACTOR) {
                numbers[at] = Maths.lerpScale(numbers[at], value, weight);
            } else {
                double mixed = Maths.lerp(numbers[at], value, weight);
                numbers[at] = effect == Effect.COLOR ? Maths.clamp(mixed, 0, 1) : mixed;
            }
        }
    }

    private double value(int key, int channel, float seconds) {
        double keyed = curves.value(key, channel, seconds);
        if (effect == Effect.OFFSET) {
            return setup[places[channel]] + keyed;
        }
        return switch (effect) {
            case WRAPPED_OFFSET -> setup[places[channel]] + Angles.wrap(keyed);
            case FACTOR -> setup[places[channel]] * keyed;
            case COLOR -> Maths.clamp(keyed, 0, 1);
            default -> keyed;
        };
    }
}
