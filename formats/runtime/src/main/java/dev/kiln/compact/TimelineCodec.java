package dev.kiln.compact;

import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timed;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.Timeline.AttachmentKey;
import dev.kiln.rig.Timeline.Attachments;
import dev.kiln.rig.Timeline.Deform;
import dev.kiln.rig.Timeline.DrawOrder;
import dev.kiln.rig.Timeline.EventKey;
import dev.kiln.rig.Timeline.Events;
import dev.kiln.rig.Timeline.FrameKey;
import dev.kiln.rig.Timeline.FrameMode;
import dev.kiln.rig.Timeline.Frames;
import dev.kiln.rig.Timeline.IkValues;
import dev.kiln.rig.Timeline.InheritKey;
import dev.kiln.rig.Timeline.Inherits;
import dev.kiln.rig.Timeline.Moment;
import dev.kiln.rig.Timeline.OrderKey;
import dev.kiln.rig.Timeline.PhysicsResets;
import dev.kiln.rig.Timeline.Values;
import java.util.ArrayList;
import java.util.List;

/** Codes the timelines of each animation in turn. */
final class TimelineCodec extends Codec {
    private static final AttachmentRef NO_ATTACHMENT = new AttachmentRef(0, 0);
    private static final Constraint.IkFlags NO_FLAGS = new Constraint.IkFlags(false, false, false);
    private static final int NO_SORT = 63;
    private static final Property[] PROPERTIES = Property.values();

    /** One of each kind, in the order of their numbers. */
    private static final List<Timeline> KINDS = List.of(
            new Values(Property.ROTATE, 0, List.of()),
            new IkValues(0, List.of(), List.of()),
            new Deform(NO_ATTACHMENT, List.of()),
            new Attachments(0, List.of()),
            new Inherits(0, List.of()),
            new Frames(NO_ATTACHMENT, List.of()),
            new DrawOrder(Ints.EMPTY, List.of()),
            new Events(List.of()),
            new PhysicsResets(0, List.of()));

    private final SlotKeys slotKeys;
    private final EventCodec events;
    private final SymbolContext count = coder.field();
    private final SymbolContexts kinds = new SymbolContexts(coder, KINDS.size());
    private final SymbolContexts properties = new SymbolContexts(coder, PROPERTIES.length);
    private final SymbolContexts targets = new SymbolContexts(coder, 3);
    private final SymbolContext skin = coder.field();
    private final SymbolContext mode = coder.field();
    private final SymbolContext frame = coder.field();
    private final DecimalFloat delay = new DecimalFloat(coder, 0);
    private final IndexListCodec order = new IndexListCodec(coder);
    private final BackReferences<Ints> orderRepeats = new BackReferences<>(coder);
    private final TimeCodec times = new TimeCodec(coder);
    private final KeyCodec keys;
    private final DeformCodec deforms;

    /** By a timeline and the kind or property of the one after it, the target that followed last time. */
    private final IntPairMap<Integer> followers = new IntPairMap<>();

    private int kind;
    private int property;
    private int target;

    /** The latest timeline's kind or property, or {@link #NO_SORT} at an animation's start. */
    private int latestSort;

    TimelineCodec(Coder coder, SlotKeys slotKeys, EventCodec events) {
        super(coder);
        this.slotKeys = slotKeys;
        this.events = events;
        CurveCodec curves = new CurveCodec(coder);
        this.keys = new KeyCodec(coder, times, curves);
        this.deforms = new DeformCodec(coder, curves);
    }

    List<Timeline> code(KilnContents.Clip clip, List<Timeline> given) {
        times.start(clip, given);
        latestSort = NO_SORT;
        return count.list(given, KINDS.get(0), this::timeline);
    }

    private Timeline timeline(Timeline source) {
        kind = kinds.at(kind).kind(source, KINDS);
        Timeline given = coder.isWriting() ? source : KINDS.get(kind);
        if (given instanceof Values values) {
            Property driven = properties.at(property).choice(values.property(), PROPERTIES);
            boolean continues = driven.ordinal() > property;
            property = driven.ordinal();
            target(values.target(), KINDS.size() + property, continues);
            return new Values(driven, target, keys.code(values.keys(), KeyCodec.Shape.of(driven), target, latestSort));
        } else if (given instanceof IkValues ik) {
            int constraint = target(ik.constraint());
            List<Key> list = keys.code(ik.keys(), KeyCodec.Shape.IK, target, latestSort);
            return new IkValues(
                    constraint,
                    list,
                    coder.items(list.size(), ik.flags(), NO_FLAGS, flags -> ConstraintCodec.flags(coder, mode, flags)));
        } else if (given instanceof Deform deform) {
            return new Deform(attachment(deform.attachment()), deforms.code(deform.keys(), times.code(deform.keys())));
        }
        return stepped(given);
    }

    private Timeline stepped(Timeline given) {
        if (given instanceof Attachments attachments) {
            int slot = target(attachments.slot());
            return new Attachments(
                    slot,
                    keys(
                            attachments.keys(),
                            new AttachmentKey(0, null),
                            (key, seconds, first) ->
                                    new AttachmentKey(seconds, slotKeys.code(slot, key.key(), first, true))));
        } else if (given instanceof Inherits inherits) {
            return new Inherits(
                    target(inherits.bone()), keys(inherits.keys(), new InheritKey(0, Inherit.NORMAL), this::inherit));
        } else if (given instanceof Frames frames) {
            FrameKey blank = new FrameKey(0, FrameMode.HOLD, 0, 0);
            return new Frames(attachment(frames.attachment()), keys(frames.keys(), blank, this::frame));
        } else if (given instanceof DrawOrder drawOrder) {
            OrderKey blank = new OrderKey(0, Ints.EMPTY);
            return new DrawOrder(order.code(drawOrder.folder()), keys(drawOrder.keys(), blank, this::order));
        } else if (given instanceof Events fired) {
            return new Events(keys(
                    fired.keys(),
                    new EventKey(0, EventCodec.BLANK),
                    (key, seconds, first) -> new EventKey(seconds, events.code(key.event()))));
        }
        PhysicsResets resets = (PhysicsResets) given;
        return new PhysicsResets(
                target(resets.constraint()),
                keys(resets.keys(), new Moment(0), (key, seconds, first) -> new Moment(seconds)));
    }

    /** Codes the rest of a key whose time is known. */
    private interface Rest<K> {
        K code(K given, float seconds, boolean first);
    }

    private <K extends Timed> List<K> keys(List<K> given, K blank, Rest<K> rest) {
        float[] seconds = times.code(given);
        List<K> list = new ArrayList<>(seconds.length);
        for (int i = 0; i < seconds.length; i++) {
            list.add(rest.code(coder.isWriting() ? given.get(i) : blank, seconds[i], i == 0));
        }
        return list;
    }

    private InheritKey inherit(InheritKey given, float seconds, boolean first) {
        return new InheritKey(seconds, mode.choice(given.inherit(), Inherit.values()));
    }

    private FrameKey frame(FrameKey given, float seconds, boolean first) {
        return new FrameKey(
                seconds,
                mode.choice(given.mode(), FrameMode.values()),
                frame.natural(given.index()),
                delay.code(given.delay()));
    }

    private OrderKey order(OrderKey given, float seconds, boolean first) {
        Ints slots = orderRepeats.code(given.slots(), order::code);
        coder.reserve(slots.size(), Integer.BYTES);
        return new OrderKey(seconds, slots);
    }

    private AttachmentRef attachment(AttachmentRef given) {
        return new AttachmentRef(skin.natural(given.skin()), target(given.entry()));
    }

    private int target(int given) {
        return target(given, kind, false);
    }

    /**
     * Animations tend to list their targets in one order, so what followed the latest timeline before is predicted.
     *
     * @param continues whether the property comes after the latest one, as it does on the same target
     */
    private int target(int given, int sort, boolean continues) {
        int before = latestSort == NO_SORT ? -1 : target;
        int sorts = latestSort * 64 + sort;
        Integer follower = followers.get(before, sorts);
        if (follower != null && targets.at(2).flag(given == follower)) {
            target = follower;
        } else {
            target = targets.at(continues ? 1 : 0).near(given, target);
            followers.put(before, sorts, target);
        }
        latestSort = sort;
        return target;
    }
}
