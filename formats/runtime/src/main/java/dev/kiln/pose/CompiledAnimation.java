package dev.kiln.pose;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** An animation, compiled. Immutable. */
final class CompiledAnimation {
    final Animation animation;
    /** The bones that it moves. */
    final int[] bones;

    final List<Timeline.EventKey> events;
    final List<Timeline.PhysicsResets> physicsResets = new ArrayList<>();

    private final SwitchKeys[] switches;
    private final NumberKeys[] numbers;
    private final DeformKeys[] deforms;

    CompiledAnimation(Animation animation, CompiledRig compiled) {
        this.animation = animation;
        events = animation.events();
        // Sequences depend on the attachments, and folders on the order of all slots, so they come late.
        List<SwitchKeys> early = new ArrayList<>();
        List<SwitchKeys> late = new ArrayList<>();
        List<NumberKeys> numberKeys = new ArrayList<>();
        List<DeformKeys> deformKeys = new ArrayList<>();
        BitSet moved = new BitSet();
        for (Timeline timeline : animation.timelines()) {
            if (timeline instanceof Timeline.Values values) {
                addChannels(values, compiled, numberKeys);
                if (values.property().target() == Property.Target.BONE) {
                    moved.set(values.target());
                }
            } else if (timeline instanceof Timeline.IkValues ik) {
                numberKeys.add(new NumberKeys(ik, StateLayout.IK_MIX, compiled.layout));
                numberKeys.add(new NumberKeys(ik, StateLayout.IK_SOFTNESS, compiled.layout));
                early.add(SwitchKeys.of(ik));
            } else if (timeline instanceof Timeline.Deform deform) {
                deformKeys.add(new DeformKeys(deform, compiled));
            } else if (timeline instanceof Timeline.Attachments shown) {
                early.add(SwitchKeys.of(shown, compiled.attachments));
            } else if (timeline instanceof Timeline.Inherits inherits) {
                early.add(SwitchKeys.of(inherits));
                moved.set(inherits.bone());
            } else if (timeline instanceof Timeline.Frames frames) {
                late.add(SwitchKeys.of(frames, compiled));
            } else if (timeline instanceof Timeline.DrawOrder order) {
                (order.folder().isEmpty() ? early : late).add(SwitchKeys.of(order, compiled));
            } else if (timeline instanceof Timeline.PhysicsResets resets) {
                physicsResets.add(resets);
            }
        }
        early.addAll(late);
        switches = early.toArray(new SwitchKeys[0]);
        numbers = numberKeys.toArray(new NumberKeys[0]);
        deforms = deformKeys.toArray(new DeformKeys[0]);
        bones = moved.stream().toArray();
    }

    private static void addChannels(Timeline.Values timeline, CompiledRig compiled, List<NumberKeys> channels) {
        int[] targets = targetsOf(timeline, compiled.rig());
        for (int channel = 0; channel < timeline.property().channels(); channel++) {
            KeyCurve curve = new KeyCurve(timeline, channel);
            for (int target : targets) {
                int place = compiled.layout.channel(timeline.property(), target, channel);
                channels.add(new NumberKeys(curve, timeline.property(), place, compiled));
            }
        }
    }

    private static int[] targetsOf(Timeline.Values timeline, Rig rig) {
        Constraint.Physics.Setting setting = timeline.property().physicsSetting();
        if (setting == null || timeline.target() != Timeline.ALL_PHYSICS) {
            return new int[] {timeline.target()};
        }
        return IntStream.range(0, rig.constraints().size())
                .filter(index -> rig.constraints().get(index) instanceof Constraint.Physics physics
                        && (physics.globalSettings() >> setting.ordinal() & 1) != 0)
                .toArray();
    }

    /** Sets all that is keyed at a time, and leaves the rest. */
    void set(KeyedState state, float seconds) {
        for (SwitchKeys keys : switches) {
            keys.set(state, seconds);
        }
        for (NumberKeys keys : numbers) {
            keys.set(state.numbers, seconds);
        }
        for (DeformKeys keys : deforms) {
            keys.mix(state, seconds, 1, false);
        }
    }

    /** As a slider or an additive track applies it; see {@link NumberKeys#mix}. */
    void mix(KeyedState state, float seconds, double weight, boolean additive) {
        for (SwitchKeys keys : switches) {
            keys.set(state, seconds);
        }
        for (NumberKeys keys : numbers) {
            keys.mix(state.numbers, seconds, weight, additive);
        }
        for (DeformKeys keys : deforms) {
            keys.mix(state, seconds, weight, additive);
        }
    }
}
