package dev.kiln.spine.skel;

import dev.kiln.rig.Animation;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Event;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.TimelineNames;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.version.StoredKeys;
import dev.kiln.spine.version.TimelineType;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Writes one animation of a binary skeleton; the mirror of {@link SkelAnimation}. */
final class SkelAnimationWriter {
    private final SkelOutput out;
    private final SkelSkinWriter skins;
    private final SkelKeyWriter keys;
    private final Animation animation;

    private final Map<Integer, List<Timeline>> bySlot = new LinkedHashMap<>();
    private final Map<Integer, List<Timeline>> byBone = new LinkedHashMap<>();
    private final Map<ConstraintKind, Map<Integer, List<Timeline>>> byConstraint = new EnumMap<>(ConstraintKind.class);
    private final Map<Integer, Map<Integer, List<Timeline>>> bySkinAndSlot = new LinkedHashMap<>();
    private final List<Timeline.DrawOrder> orders = new ArrayList<>();
    private final List<Timeline.DrawOrder> folders = new ArrayList<>();
    private int timelineCount;

    SkelAnimationWriter(SkelOutput out, SkelSkinWriter skins, Animation animation) {
        this.out = out;
        this.skins = skins;
        this.animation = animation;
        keys = new SkelKeyWriter(out);
        StoredKeys.withFullDuration(animation).forEach(this::sort);
    }

    private void sort(Timeline timeline) {
        timelineCount += timeline instanceof Timeline.Events ? 0 : 1;
        if (timeline instanceof Timeline.Values values) {
            switch (values.property().target()) {
                case BONE -> addTo(byBone, values.target(), timeline);
                case SLOT -> addTo(bySlot, values.target(), timeline);
                case CONSTRAINT -> addToConstraint(values.target(), timeline);
            }
        } else if (timeline instanceof Timeline.Attachments attachments) {
            addTo(bySlot, attachments.slot(), timeline);
        } else if (timeline instanceof Timeline.Inherits inherits) {
            addTo(byBone, inherits.bone(), timeline);
        } else if (timeline instanceof Timeline.IkValues ik) {
            addToConstraint(ik.constraint(), timeline);
        } else if (timeline instanceof Timeline.PhysicsResets resets) {
            addToConstraint(resets.constraint(), timeline);
        } else if (timeline instanceof Timeline.DrawOrder order) {
            (order.folder().isEmpty() ? orders : folders).add(order);
        } else if (timeline instanceof Timeline.OfAttachment keyed) {
            AttachmentRef ref = keyed.attachment();
            Map<Integer, List<Timeline>> skin =
                    bySkinAndSlot.computeIfAbsent(skins.skinNumber(ref.skin()), number -> new LinkedHashMap<>());
            addTo(skin, out.rig.entry(ref).slot(), timeline);
        }
    }

    private static void addTo(Map<Integer, List<Timeline>> groups, int number, Timeline timeline) {
        groups.computeIfAbsent(number, it -> new ArrayList<>()).add(timeline);
    }

    /** Physics counts from 1, to leave 0 for the timelines of all physics constraints. */
    private void addToConstraint(int index, Timeline timeline) {
        boolean all = index == Timeline.ALL_PHYSICS;
        ConstraintKind kind = all
                ? ConstraintKind.PHYSICS
                : ConstraintKind.of(out.rig.constraints().get(index));
        require(out.version.constraintKinds().contains(kind), timeline);
        int number = all ? 0 : out.constraintNumber(index) + (kind == ConstraintKind.PHYSICS ? 1 : 0);
        addTo(byConstraint.computeIfAbsent(kind, it -> new LinkedHashMap<>()), number, timeline);
    }

    private void require(boolean possible, Timeline timeline) {
        if (!possible) {
            String what = TimelineNames.describe(out.rig, timeline) + " in animation \"" + animation.name() + "\"";
            out.require(false, timeline, what);
        }
    }

    void write() {
        List<Timeline.EventKey> events = animation.events();
        out.string(animation.name());
        if (out.has(VersionTrait.CHANNELS)) {
            out.varint(timelineCount + (events.isEmpty() ? 0 : 1));
        }
        groups(bySlot, timeline -> typed(timeline, TimelineType.ofSlots(out.version)));
        groups(byBone, timeline -> typed(timeline, TimelineType.ofBones(out.version)));
        out.version.constraintKinds().forEach(this::constraints);
        out.list(bySkinAndSlot.entrySet(), skin -> {
            out.varint(skin.getKey());
            groups(skin.getValue(), this::attachment);
        });
        drawOrders();
        out.list(events, this::eventKey);
        if (out.has(VersionTrait.REVISED_RECORDS)) {
            out.editorColor(out.editor.fields(EditorData.Part.ANIMATION, animation.name()), EditorData.ANIMATION_COLOR);
        }
    }

    private void groups(Map<Integer, List<Timeline>> groups, Consumer<Timeline> timeline) {
        out.list(groups.entrySet(), group -> {
            out.varint(group.getKey());
            out.list(group.getValue(), timeline);
        });
    }

    private void constraints(ConstraintKind kind) {
        Map<Integer, List<Timeline>> groups = byConstraint.getOrDefault(kind, Map.of());
        if (!TimelineType.of(kind).isEmpty()) {
            groups(groups, timeline -> typed(timeline, TimelineType.of(kind)));
            return;
        }
        out.varint(groups.values().stream().mapToInt(List::size).sum());
        groups.forEach((number, timelines) -> timelines.forEach(timeline -> {
            out.varint(number);
            keys.write(timeline);
        }));
    }

    private void typed(Timeline timeline, List<TimelineType> types) {
        Property property = timeline instanceof Timeline.Values values ? values.property() : null;
        Optional<TimelineType> type =
                types.stream().filter(it -> it.property() == property).findFirst();
        require(type.isPresent(), timeline);
        out.u8(type.map(TimelineType::code).orElse(0));
        keys.write(timeline);
    }

    private void attachment(Timeline timeline) {
        boolean deform = timeline instanceof Timeline.Deform;
        require(deform || out.has(VersionTrait.SEQUENCES), timeline);
        out.shared(
                out.rig.entry(((Timeline.OfAttachment) timeline).attachment()).key());
        if (out.has(VersionTrait.SEQUENCES)) {
            out.u8(deform ? SkelAnimation.DEFORM : SkelAnimation.SEQUENCE);
        }
        keys.write(timeline);
    }

    private void drawOrders() {
        orders.stream().skip(1).forEach(second -> require(false, second));
        out.list(orders.isEmpty() ? List.of() : orders.get(0).keys(), key -> orderKey(Ints.EMPTY, key));
        folders.forEach(folder -> require(out.has(VersionTrait.ORDER_FOLDERS), folder));
        if (out.has(VersionTrait.ORDER_FOLDERS)) {
            out.list(folders, folder -> {
                out.varints(folder.folder());
                out.list(folder.keys(), key -> orderKey(folder.folder(), key));
            });
        }
    }

    private void orderKey(Ints folder, Timeline.OrderKey key) {
        out.floats(key.seconds());
        out.list(StoredKeys.moves(folder, key).entrySet(), move -> {
            out.varint(move.getKey());
            out.varint(move.getValue());
        });
    }

    private void eventKey(Timeline.EventKey key) {
        Event event = key.event();
        List<Event> declared = out.rig.events();
        int number = IntStream.range(0, declared.size())
                .filter(i -> declared.get(i).name().equals(event.name()))
                .findFirst()
                .orElseThrow();
        boolean ownText = !event.text().equals(declared.get(number).text());
        out.floats(key.seconds());
        out.varint(number);
        out.zigzag(event.intValue());
        out.floats(event.floatValue());
        if (!out.has(VersionTrait.PACKED_RECORDS)) {
            out.bool(ownText);
        }
        if (ownText || out.has(VersionTrait.PACKED_RECORDS)) {
            out.string(ownText ? event.text() : null);
        }
        if (SkelWriter.hasAudio(declared.get(number))) {
            out.floats(event.volume(), event.balance());
        }
    }
}
