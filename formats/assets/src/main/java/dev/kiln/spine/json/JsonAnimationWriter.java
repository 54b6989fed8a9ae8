package dev.kiln.spine.json;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Color;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timed;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.StoredKeys;
import dev.kiln.spine.version.TimelineType;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one animation of a JSON skeleton; the mirror of {@link JsonAnimation} and {@link JsonKeys}. */
final class JsonAnimationWriter {
    private final Rig rig;
    private final SpineVersion version;
    private final boolean channels;
    private final SortedMap<Integer, JsonMembers> bySlot = new TreeMap<>();
    private final SortedMap<Integer, JsonMembers> byBone = new TreeMap<>();
    private final Map<ConstraintKind, JsonMembers> byConstraint = new EnumMap<>(ConstraintKind.class);
    private final JsonMembers bySkin = new JsonMembers();
    private final List<JsonMembers> folders = new ArrayList<>();
    private List<JsonMembers> order = List.of();

    JsonAnimationWriter(Rig rig, SpineVersion version) {
        this.rig = rig;
        this.version = version;
        channels = version.has(VersionTrait.CHANNELS);
    }

    JsonMembers write(Animation animation) {
        StoredKeys.withFullDuration(animation).forEach(timeline -> add(StoredKeys.in(version, timeline)));
        JsonMembers json = new JsonMembers();
        bySlot.forEach((slot, timelines) -> json.child("slots").put(slot(slot), timelines));
        byBone.forEach((bone, timelines) ->
                json.child("bones").put(rig.bones().get(bone).name(), timelines));
        byConstraint.forEach((kind, constraints) -> json.put(kind.key(), constraints));
        return json.object(version.has(VersionTrait.SEQUENCES) ? "attachments" : "deform", bySkin)
                .list("drawOrder", order)
                .list("drawOrderFolder", folders)
                .list("events", animation.events().stream().map(this::eventKey).toList());
    }

    private String slot(int index) {
        return rig.slots().get(index).name();
    }

    private void add(Timeline timeline) {
        List<JsonMembers> keys = IntStream.range(0, timeline.keys().size())
                .mapToObj(i -> key(timeline, i))
                .toList();
        if (timeline instanceof Timeline.Values it) {
            switch (it.property().target()) {
                case BONE -> addTyped(group(byBone, it.target()), TimelineType.ofBones(version), it.property(), keys);
                case SLOT -> addTyped(group(bySlot, it.target()), TimelineType.ofSlots(version), it.property(), keys);
                case CONSTRAINT -> addToConstraint(it.target(), it.property(), keys);
            }
        } else if (timeline instanceof Timeline.Attachments it) {
            addTyped(group(bySlot, it.slot()), TimelineType.ofSlots(version), null, keys);
        } else if (timeline instanceof Timeline.Inherits it) {
            addTyped(group(byBone, it.bone()), TimelineType.ofBones(version), null, keys);
        } else if (timeline instanceof Timeline.IkValues it) {
            addToConstraint(it.constraint(), null, keys);
        } else if (timeline instanceof Timeline.PhysicsResets it) {
            addToConstraint(it.constraint(), null, keys);
        } else if (timeline instanceof Timeline.OfAttachment it) {
            addToAttachment(it, keys);
        } else if (timeline instanceof Timeline.DrawOrder it && it.folder().isEmpty()) {
            order = keys;
        } else if (timeline instanceof Timeline.DrawOrder it) {
            folders.add(new JsonMembers()
                    .put("slots", it.folder().stream().mapToObj(this::slot).toList())
                    .put("keys", keys));
        }
    }

    private static JsonMembers group(Map<Integer, JsonMembers> groups, int index) {
        return groups.computeIfAbsent(index, unused -> new JsonMembers());
    }

    private static void addTyped(
            JsonMembers owner, List<TimelineType> types, @Nullable Property property, List<JsonMembers> keys) {
        types.stream().filter(type -> type.property() == property).forEach(type -> owner.put(type.name(), keys));
    }

    private void addToConstraint(int index, @Nullable Property property, List<JsonMembers> keys) {
        Constraint constraint =
                index == Timeline.ALL_PHYSICS ? null : rig.constraints().get(index);
        ConstraintKind kind = constraint == null ? ConstraintKind.PHYSICS : ConstraintKind.of(constraint);
        String name = constraint == null ? "" : constraint.name();
        JsonMembers group = byConstraint.computeIfAbsent(kind, unused -> new JsonMembers());
        if (TimelineType.of(kind).isEmpty()) {
            group.put(name, keys);
        } else {
            addTyped(group.child(name), TimelineType.of(kind), property, keys);
        }
    }

    private void addToAttachment(Timeline.OfAttachment timeline, List<JsonMembers> keys) {
        Skin.Entry entry = rig.entry(timeline.attachment());
        JsonMembers byKey = bySkin.child(
                        rig.skins().get(timeline.attachment().skin()).name())
                .child(slot(entry.slot()));
        if (version.has(VersionTrait.SEQUENCES)) {
            byKey.child(entry.key()).put(timeline instanceof Timeline.Deform ? "deform" : "sequence", keys);
        } else {
            byKey.put(entry.key(), keys);
        }
    }

    private JsonMembers key(Timeline timeline, int index) {
        Timed key = timeline.keys().get(index);
        JsonMembers json = new JsonMembers().put("time", key.seconds(), 0);
        if (key instanceof Key curved) {
            values(timeline, index, curved.values(), json);
            curve(index + 1 < timeline.keys().size() ? curved.toNext() : Curve.LINEAR, json);
        } else if (key instanceof Timeline.AttachmentKey it) {
            json.put("name", it.key());
        } else if (key instanceof Timeline.InheritKey it) {
            json.put("inherit", it.inherit());
        } else if (timeline instanceof Timeline.Frames frames) {
            Timeline.FrameKey it = frames.keys().get(index);
            json.put("mode", it.mode(), Timeline.FrameMode.HOLD)
                    .put("index", it.index(), 0)
                    .put(
                            "delay",
                            it.delay(),
                            index == 0 ? 0 : frames.keys().get(index - 1).delay());
        } else if (timeline instanceof Timeline.DrawOrder it) {
            Ints folder = it.folder();
            json.list(
                    "offsets",
                    StoredKeys.moves(folder, it.keys().get(index)).entrySet().stream()
                            .map(move -> new JsonMembers()
                                    .put("slot", slot(folder.isEmpty() ? move.getKey() : folder.get(move.getKey())))
                                    .put("offset", move.getValue()))
                            .toList());
        }
        return json;
    }

    private void curve(Curve curve, JsonMembers json) {
        if (curve instanceof Curve.Stepped) {
            json.put("curve", "stepped");
        } else if (curve instanceof Curve.Bezier it && channels) {
            json.put("curve", it.handles());
        } else if (curve instanceof Curve.Bezier it) {
            Floats handles = it.handles();
            json.put("curve", handles.get(0))
                    .put("c2", handles.get(1), 0)
                    .put("c3", handles.get(2), 1)
                    .put("c4", handles.get(3), 1);
        }
    }

    private void values(Timeline timeline, int index, Floats values, JsonMembers json) {
        if (timeline instanceof Timeline.IkValues ik) {
            JsonConstraintWriter.ikValues(
                    values.get(0), values.get(1), ik.flags().get(index), json);
        } else if (timeline instanceof Timeline.Values it) {
            values(it.property(), values, json);
        } else {
            StoredKeys.Run run = StoredKeys.run(values);
            if (!run.offsets().isEmpty()) {
                json.put("offset", run.start(), 0).put("vertices", run.offsets());
            }
        }
    }

    private void values(Property property, Floats values, JsonMembers json) {
        int unit = property.isScale() ? 1 : 0;
        switch (property) {
            case ROTATE -> json.put(channels ? "value" : "angle", values.get(0), 0);
            case TRANSLATE, SCALE, SHEAR -> json.put("x", values.get(0), unit).put("y", values.get(1), unit);
            case RGBA, RGB -> json.put("color", hex(values, 0, values.size()));
            case RGBA2, RGB2 ->
                json.put("light", hex(values, 0, values.size() - 3))
                        .put("dark", hex(values, values.size() - 3, values.size()));
            case TRANSFORM_MIX, PATH_MIX -> JsonConstraintWriter.mixes(version, values, json);
            case PATH_POSITION -> json.put(channels ? "value" : "position", values.get(0), 0);
            case PATH_SPACING -> json.put(channels ? "value" : "spacing", values.get(0), 0);
            default -> json.put("value", values.get(0), property.target() == Property.Target.BONE ? unit : null);
        }
    }

    private static String hex(Floats channels, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> HexFormat.of().toHexDigits((byte) Color.toByte(channels.get(i))))
                .collect(Collectors.joining());
    }

    private JsonMembers eventKey(Timeline.EventKey key) {
        Event own = rig.events().stream()
                .filter(it -> it.name().equals(key.event().name()))
                .findFirst()
                .orElseThrow();
        return payload(new JsonMembers().put("time", key.seconds(), 0).put("name", own.name()), key.event(), own);
    }

    /** What differs from {@code own}. Readers disagree on the defaults of volume and balance. */
    static JsonMembers payload(JsonMembers json, Event event, Event own) {
        json.put("int", event.intValue(), own.intValue())
                .put("float", event.floatValue(), own.floatValue())
                .put("string", event.text(), own.text());
        return Objects.requireNonNullElse(event.audio(), "").isEmpty()
                ? json
                : json.put("volume", event.volume()).put("balance", event.balance());
    }
}
