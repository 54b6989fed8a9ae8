package dev.kiln.diff;

import dev.kiln.diagnostic.Words;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lists an animation's keys by what they set. Each channel stands alone, as files may group channels either way. */
final class AnimationTraits {
    private static final List<String> COLORS =
            List.of("red", "green", "blue", "alpha", "dark red", "dark green", "dark blue");

    private final RigNames names;
    private final PartTraits part;
    private final double handleSlack;

    AnimationTraits(RigNames names, PartTraits part) {
        this.names = names;
        this.part = part;
        // Before Spine 4, JSON has each handle as a fraction of the way to the next key, rounded to 2 decimals.
        Origin origin = names.rig.origin();
        handleSlack = origin.format().equals("spine") && origin.version().compareTo("4") < 0 ? Trait.LENGTH_SLACK : 0;
    }

    void add(Animation animation) {
        part.number("duration", animation.duration(), 0, Trait.TIME_SLACK);
        part.number("frame rate", animation.frameRate(), 0, Trait.RATIO_SLACK);
        animation.timelines().forEach(this::add);
        if (!animation.events().isEmpty()) {
            put("event", null, KeySteps.of(animation.events(), key -> eventKey(key.event())));
        }
    }

    private void put(String property, @Nullable PartName target, Trait keys) {
        part.traits.put(new PartTraits.Label(property, target), keys);
    }

    private void add(Timeline timeline) {
        if (timeline instanceof Timeline.Values values) {
            addValues(values);
        } else if (timeline instanceof Timeline.IkValues ik) {
            addIk(ik);
        } else if (timeline instanceof Timeline.Deform deform) {
            Vertices vertices =
                    names.rig.verticesOf(names.rig.entry(deform.attachment()).attachment());
            Floats zeros = Floats.of(
                    new float[vertices == null ? 0 : vertices.positions().size()]);
            put("deform", names.entry(deform.attachment()), KeySteps.of(deform.keys(), key -> deformKey(key, zeros)));
        } else if (timeline instanceof Timeline.Attachments shown) {
            KeySteps keys = KeySteps.of(shown.keys(), key -> new Trait.Link(names.keyOrNone(shown.slot(), key.key())));
            put("attachment", names.slots.get(shown.slot()), keys.withoutRepeats());
        } else if (timeline instanceof Timeline.Inherits inherits) {
            KeySteps keys = KeySteps.of(inherits.keys(), key -> new Trait.Word(Words.id(key.inherit())));
            put("inherit", names.bones.get(inherits.bone()), keys.withoutRepeats());
        } else if (timeline instanceof Timeline.Frames frames) {
            put(
                    "sequence",
                    names.entry(frames.attachment()),
                    KeySteps.of(
                            frames.keys(),
                            key -> new Trait.Row(List.of(
                                    new Trait.Word(Words.id(key.mode()) + " " + key.index()),
                                    new Trait.Numbers(key.delay(), Trait.RATIO_SLACK)))));
        } else if (timeline instanceof Timeline.DrawOrder order) {
            addDrawOrder(order);
        } else if (timeline instanceof Timeline.PhysicsResets resets) {
            PartName target = resets.constraint() < 0 ? null : names.constraints.get(resets.constraint());
            put("physics reset", target, KeySteps.of(resets.keys(), key -> new Trait.Word("")));
        }
    }

    private void addValues(Timeline.Values values) {
        Property property = values.property();
        PartName target =
                values.target() < 0 ? null : names.targets(property.target()).get(values.target());
        double slack =
                switch (property.target()) {
                    case BONE -> property.isScale() ? Trait.RATIO_SLACK : Trait.LENGTH_SLACK;
                    case SLOT -> Trait.COLOR_SLACK;
                    case CONSTRAINT -> Trait.RATIO_SLACK;
                };
        for (int channel = 0; channel < property.channels(); channel++) {
            if (property != Property.TRANSFORM_MIX
                    || RigOutline.usesMix(
                            names.rig.constraints().get(values.target()), Constraint.Part.values()[channel])) {
                put(nameOf(property, channel), target, new ChannelCurve(values.keys(), channel, slack, handleSlack));
            }
        }
    }

    private static String nameOf(Property property, int channel) {
        return switch (property) {
            case TRANSLATE, SCALE, SHEAR -> Words.id(property) + (channel == 0 ? " x" : " y");
            case RGBA, RGB, RGBA2 -> COLORS.get(channel);
            case RGB2 -> COLORS.get(channel < 3 ? channel : channel + 1);
            case TRANSFORM_MIX, PATH_MIX -> "mix " + PartTraits.words(Constraint.Part.values()[channel]);
            default -> PartTraits.words(property);
        };
    }

    private void addIk(Timeline.IkValues ik) {
        PartName target = names.constraints.get(ik.constraint());
        put("mix", target, new ChannelCurve(ik.keys(), 0, Trait.RATIO_SLACK, handleSlack));
        put("softness", target, new ChannelCurve(ik.keys(), 1, Trait.LENGTH_SLACK, handleSlack));
        boolean bends = RigOutline.bends(names.rig.constraints().get(ik.constraint()));
        List<KeySteps.Step> steps = new ArrayList<>();
        for (Constraint.IkFlags flags : ik.flags()) {
            String word = (flags.bendPositive() || !bends ? "positive" : "negative")
                    + (flags.compress() ? " compress" : "")
                    + (flags.stretch() ? " stretch" : "");
            steps.add(new KeySteps.Step(ik.keys().get(steps.size()).seconds(), new Trait.Word(word)));
        }
        put("bend", target, new KeySteps(steps).withoutRepeats());
    }

    private static Trait deformKey(Key key, Floats zeros) {
        Trait curve = key.toNext() instanceof Curve.Bezier bezier
                ? new Trait.Numbers(bezier.handles(), Trait.LENGTH_SLACK)
                : new Trait.Word(key.toNext() instanceof Curve.Stepped ? "stepped" : "linear");
        Floats offsets = key.values().isEmpty() ? zeros : key.values();
        return new Trait.Row(List.of(curve, new Trait.Numbers(offsets, Trait.LENGTH_SLACK)));
    }

    private void addDrawOrder(Timeline.DrawOrder order) {
        List<PartName> setup = order.folder().isEmpty() ? names.slots : RigNames.at(order.folder(), names.slots);
        KeySteps keys = KeySteps.of(
                order.keys(),
                key -> new Trait.Links(key.slots().isEmpty() ? setup : RigNames.at(key.slots(), names.slots), true));
        put(
                order.folder().isEmpty() ? "draw order" : "draw order in the folder",
                order.folder().isEmpty() ? null : setup.get(0),
                keys.withoutRepeats());
    }

    private Trait eventKey(Event event) {
        Event defaults = names.rig.events().stream()
                .filter(it -> it.name().equals(event.name()))
                .findFirst()
                .orElse(event);
        List<Trait> cells = new ArrayList<>(List.of(new Trait.Link(names.of(PartKind.EVENT, event.name()))));
        cells.addAll(payload(event, defaults).values());
        return new Trait.Row(cells);
    }

    /** Volume and balance mean nothing without a sound, and binary files then leave them out. */
    static Map<String, Trait> payload(Event event, Event defaults) {
        String audio = event.audio();
        Map<String, Trait> payload = new LinkedHashMap<>();
        payload.put(
                "int",
                new Trait.Defaulted(
                        new Trait.Word(Integer.toString(event.intValue())), event.intValue() == defaults.intValue()));
        payload.put("float", number(event.floatValue(), event.floatValue() == defaults.floatValue()));
        payload.put(
                "string",
                new Trait.Defaulted(
                        new Trait.Word(Words.quoted(event.text())), event.text().equals(defaults.text())));
        payload.put(
                "audio",
                new Trait.Defaulted(
                        new Trait.Word(audio == null ? "none" : Words.quoted(audio)),
                        Objects.equals(audio, defaults.audio())));
        payload.put("volume", number(event.volume(), audio == null || event.volume() == defaults.volume()));
        payload.put("balance", number(event.balance(), audio == null || event.balance() == defaults.balance()));
        return payload;
    }

    private static Trait number(float value, boolean isDefault) {
        return new Trait.Defaulted(new Trait.Numbers(value, Trait.RATIO_SLACK), isDefault);
    }
}
