package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.util.EnumSet;
import java.util.Set;

/** One channel of a timeline, which drives a number of a bone, slot or constraint. */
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

    private final KeyCurve curve;
    /** See {@link StateLayout}. */
    private final int place;

    private final double setup;
    private final Effect effect;
    private final boolean canAdd;

    NumberKeys(KeyCurve curve, Property property, int place, CompiledRig compiled) {
        this.curve = curve;
        this.place = place;
        setup = compiled.layout.setup[place];
        boolean wraps = property == Property.ROTATE && compiled.rig().has(Behaviour.WRAPS_KEYED_ROTATION);
        Effect offset = wraps ? Effect.WRAPPED_OFFSET : Effect.OFFSET;
        effect = switch (property.target()) {
            case BONE -> property.isScale() ? Effect.FACTOR : offset;
            case SLOT -> Effect.COLOR;
            case CONSTRAINT -> Effect.REPLACEMENT;
        };
        canAdd = property.target() == Property.Target.BONE || ADDITIVE_CONSTRAINT_VALUES.contains(property);
    }

    /** For {@link StateLayout#IK_MIX} or {@link StateLayout#IK_SOFTNESS}, which are also the timeline's channels. */
    NumberKeys(Timeline.IkValues timeline, int channel, StateLayout layout) {
        curve = new KeyCurve(timeline, channel);
        place = layout.constraint(timeline.constraint()) + channel;
        setup = layout.setup[place];
        effect = Effect.REPLACEMENT;
        canAdd = false;
    }

    void set(double[] numbers, float seconds) {
        if (seconds >= curve.start) {
            numbers[place] = value(seconds);
        }
    }

    /** Moves the number part of the way to the keyed one, or if additive, by part of what the keys would change. */
    void mix(double[] numbers, float seconds, double weight, boolean additive) {
        if (seconds >= curve.start) {
            numbers[place] = mixed(numbers[place], value(seconds), weight, additive);
        }
    }

    private double mixed(double current, double value, double weight, boolean additive) {
        if (additive && canAdd) {
            return current + weight * (effect == Effect.REPLACEMENT ? value : value - setup);
        } else if (effect == Effect.FACTOR) {
            return SolverMath.lerpScale(current, value, weight);
        }
        double mixed = SolverMath.lerp(current, value, weight);
        return effect == Effect.COLOR ? SolverMath.clamp(mixed, 0, 1) : mixed;
    }

    private double value(float seconds) {
        double keyed = curve.value(seconds);
        if (effect == Effect.OFFSET) {
            return setup + keyed;
        }
        return switch (effect) {
            case WRAPPED_OFFSET -> setup + Angles.wrap(keyed);
            case FACTOR -> setup * keyed;
            case COLOR -> SolverMath.clamp(keyed, 0, 1);
            default -> keyed;
        };
    }
}
