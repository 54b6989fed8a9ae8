package dev.kiln.spine.skel;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.rig.Animation;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Event;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.draft.RigDraft;
import dev.kiln.spine.version.TimelineType;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Reads one animation of a binary export. */
final class SkelAnimation {
    static final int DEFORM = 0;
    static final int SEQUENCE = 1;
    /** A sequence key holds its mode in the low bits of its index. */
    static final int FRAME_MODE_BITS = 4;

    private final SkelInput in;
    private final RigDraft draft;
    private final SkelKeys keys;
    private final List<Timeline> timelines = new ArrayList<>();

    private SkelAnimation(SkelInput in) {
        this.in = in;
        draft = in.draft;
        keys = new SkelKeys(in);
    }

    static Animation read(SkelInput in) {
        String name = in.string();
        SkelAnimation reader = new SkelAnimation(in);
        reader.groups();
        if (in.has(VersionTrait.REVISED_RECORDS)) {
            in.editorColor(in.editorData(EditorData.Part.ANIMATION, name), EditorData.ANIMATION_COLOR);
        }
        return Animation.endingAtLastKey(name, reader.timelines);
    }

    private void groups() {
        if (in.has(VersionTrait.CHANNELS)) {
            // How many timelines follow.
            in.varint();
        }
        in.repeat(() -> typed(in.slot(), TimelineType.ofSlots(draft.version), this::attachmentKeys));
        in.repeat(() -> typed(in.bone(), TimelineType.ofBones(draft.version), this::inheritKeys));
        List<ConstraintKind> keyed =
                in.has(VersionTrait.SHEAR) ? draft.version.constraintKinds() : List.of(ConstraintKind.IK);
        keyed.forEach(kind -> in.repeat(() -> constraint(kind)));
        in.repeat(this::skin);
        add(() -> drawOrder(Ints.EMPTY));
        if (in.has(VersionTrait.ORDER_FOLDERS)) {
            in.repeat(() -> add(this::folder));
        }
        add(() -> new Timeline.Events(keys.plain(this::eventKey)));
    }

    /** Adds the timeline that is read next, unless it is empty. */
    private void add(Supplier<Timeline> reading) {
        Location where = in.location();
        keep(reading.get(), where);
    }

    private void keep(Timeline timeline, Location where) {
        if (!timeline.keys().isEmpty()) {
            timelines.add(draft.places.put(timeline, where));
        }
    }

    /** The timelines of one bone, slot or constraint; {@code uncurved} reads the type that has no property. */
    private void typed(int target, List<TimelineType> types, IntFunction<Timeline> uncurved) {
        in.repeat(() -> add(() -> {
            int code = in.u8();
            Property property = types.stream()
                    .filter(type -> type.code() == code)
                    .findFirst()
                    .orElseThrow(() -> unknownTimeline(code))
                    .property();
            return property == null ? uncurved.apply(target) : keys.values(property, target);
        }));
    }

    private AssetException unknownTimeline(int code) {
        return in.damaged(code + " is no type of timeline that Spine " + draft.version + " has here");
    }

    private Timeline attachmentKeys(int slot) {
        return new Timeline.Attachments(
                slot, keys.plain(() -> new Timeline.AttachmentKey(in.f32(), in.sharedOrNull())));
    }

    private Timeline inheritKeys(int bone) {
        return new Timeline.Inherits(
                bone,
                keys.plain(() ->
                        new Timeline.InheritKey(in.f32(), in.constant(Inherit.values(), in.u8(), "inherit mode"))));
    }

    private Timeline resets(int constraint) {
        return new Timeline.PhysicsResets(constraint, keys.plain(() -> new Timeline.Moment(in.f32())));
    }

    private void constraint(ConstraintKind kind) {
        // Physics counts from 1, to leave 0 for the timelines of all physics constraints.
        boolean physics = kind == ConstraintKind.PHYSICS;
        int stored = in.varint() - (physics ? 1 : 0);
        int index = physics && stored == -1 ? Timeline.ALL_PHYSICS : in.constraint(kind, stored);
        switch (kind) {
            case IK -> add(() -> keys.ik(index));
            case TRANSFORM -> add(() -> keys.values(Property.TRANSFORM_MIX, index));
            case PATH, PHYSICS, SLIDER -> typed(index, TimelineType.of(kind), this::resets);
        }
    }

    private void skin() {
        int skin = in.index(draft.skins.count(), "skin");
        in.repeat(() -> {
            int slot = in.slot();
            in.repeat(() -> attachment(skin, slot));
        });
    }

    /** After a fault that leaves the layout clear, the keys are still read, to find what follows them. */
    private void attachment(int skin, int slot) {
        Location where = in.location();
        AttachmentRef found = draft.skins.find(skin, slot, in.shared(), "an attachment timeline", where);
        AttachmentRef attachment = found != null ? found : new AttachmentRef(skin, -1);
        int type = in.has(VersionTrait.SEQUENCES) ? in.u8() : DEFORM;
        if (type != DEFORM && type != SEQUENCE) {
            throw unknownTimeline(type);
        }
        boolean sound = found != null && draft.skins.isSound(found);
        int size = sound && type == DEFORM ? draft.skins.deformSize(attachment, where) : -1;
        Timeline timeline = type == DEFORM
                ? keys.deform(attachment, size)
                : new Timeline.Frames(attachment, keys.plain(this::frameKey));
        if (type == DEFORM ? size >= 0 : sound) {
            keep(timeline, where);
        }
    }

    private Timeline.FrameKey frameKey() {
        float time = in.f32();
        int both = in.i32();
        int mode = both & (1 << FRAME_MODE_BITS) - 1;
        return new Timeline.FrameKey(
                time,
                in.constant(Timeline.FrameMode.values(), mode, "sequence mode"),
                both >> FRAME_MODE_BITS,
                in.f32());
    }

    private Timeline folder() {
        Ints slots = in.ints(in::slot);
        if (slots.isEmpty()) {
            throw in.damaged("a draw order folder has no slots");
        }
        return drawOrder(slots);
    }

    private Timeline drawOrder(Ints folder) {
        int size = folder.isEmpty() ? draft.slots.size() : folder.size();
        return new Timeline.DrawOrder(folder, keys.plain(() -> {
            Location where = in.location();
            boolean timeFirst = in.has(VersionTrait.COUNTED_RECORDS);
            float earlyTime = in.f32If(timeFirst, 0);
            int[] moved = new int[in.count()];
            int[] offsets = new int[moved.length];
            for (int i = 0; i < moved.length; i++) {
                moved[i] = in.index(size, "slot");
                offsets[i] = in.varint();
            }
            return new Timeline.OrderKey(
                    in.f32If(!timeFirst, earlyTime), draft.drawOrder(folder, moved, offsets, where));
        }));
    }

    private Timeline.EventKey eventKey() {
        float time = in.f32();
        Event own = draft.events.get(in.index(draft.events.size(), "event"));
        int intValue = in.zigzag();
        float floatValue = in.f32();
        String text = in.has(VersionTrait.PACKED_RECORDS) || in.bool() ? in.stringOrNull() : null;
        boolean audible = own.audio() != null;
        return new Timeline.EventKey(
                time,
                new Event(
                        own.name(),
                        intValue,
                        floatValue,
                        text == null ? own.text() : text,
                        own.audio(),
                        in.f32If(audible, own.volume()),
                        in.f32If(audible, own.balance())));
    }
}
