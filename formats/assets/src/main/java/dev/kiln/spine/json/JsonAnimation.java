package dev.kiln.spine.json;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.json.Json;
import dev.kiln.rig.Animation;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Event;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Property;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.draft.RigDraft;
import dev.kiln.spine.version.TimelineType;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one animation of a JSON export. Each timeline is read by itself, so that a fault in one hides no other. */
final class JsonAnimation {
    private final JsonScope scope;
    private final RigDraft draft;
    private final JsonKeys keys;
    private final List<Timeline> timelines = new ArrayList<>();

    private JsonAnimation(JsonScope scope) {
        this.scope = scope;
        draft = scope.draft;
        keys = new JsonKeys(scope);
    }

    static Animation read(JsonScope scope, Json json) {
        JsonAnimation reader = new JsonAnimation(scope);
        scope.attempt(() -> reader.groups(new JsonFields(json)));
        return scope.draft.places.put(Animation.endingAtLastKey(json.key(), reader.timelines), json.location());
    }

    private void groups(JsonFields fields) {
        fields.ignore("color");
        scope.forEachMember(fields.get("slots"), this::slot);
        scope.forEachMember(fields.get("bones"), this::bone);
        for (ConstraintKind kind : draft.version.constraintKinds()) {
            String group = kind == ConstraintKind.PATH && !scope.has(VersionTrait.TERSE_KEYS) ? "paths" : kind.key();
            scope.forEachMember(fields.get(group), owner -> constraint(kind, owner));
        }
        String bySkin = scope.has(VersionTrait.SEQUENCES) ? "attachments" : scope.spelling(fields, "deform", "ffd");
        scope.forEachMember(fields.get(bySkin), this::skin);
        Json order = fields.get("drawOrder");
        if (order.isAbsent() && !scope.has(VersionTrait.CHANNELS)) {
            order = fields.get("draworder");
        }
        add(order, json -> drawOrder(Ints.EMPTY, json));
        if (scope.has(VersionTrait.ORDER_FOLDERS)) {
            fields.get("drawOrderFolder").elements().forEach(folder -> scope.attempt(() -> folder(folder)));
        }
        add(fields.get("events"), json -> new Timeline.Events(keys.plain(json, "an event key", this::eventKey)));
        scope.warnOfUnasked(fields, "an animation");
    }

    /** Adds the timeline that an array of keys makes, unless it is empty or faulty. */
    private void add(Json array, Function<Json, Timeline> timeline) {
        scope.attempt(() -> {
            if (!array.elements().isEmpty()) {
                scope.ifSound(() -> draft.places.put(timeline.apply(array), array.location()))
                        .ifPresent(timelines::add);
            }
        });
    }

    /** The timelines of a missing or faulty owner are still read, for the faults of their own, but not kept. */
    private void keepIf(boolean ownerIsSound, Runnable reading) {
        int before = timelines.size();
        reading.run();
        if (!ownerIsSound) {
            timelines.subList(before, timelines.size()).clear();
        }
    }

    /** The timelines of one bone, slot or constraint; {@code uncurved} reads the type that has no property. */
    private void typed(Json owner, int target, List<TimelineType> types, Function<Json, Timeline> uncurved) {
        scope.forEachMember(owner, array -> {
            Property property = types.stream()
                    .filter(type -> type.name().equals(array.key()))
                    .findFirst()
                    .orElseThrow(() -> unknownTimeline(
                            array, types.stream().map(TimelineType::name).toList()))
                    .property();
            add(array, property == null ? uncurved : json -> keys.values(property, target, json));
        });
    }

    private AssetException unknownTimeline(Json array, List<String> known) {
        return array.fault(
                Rule.FEATURE_UNSUPPORTED,
                "Spine " + draft.version + " has no \"" + array.key() + "\" timeline at "
                        + array.location().pointer(),
                "It has " + String.join(", ", known) + "; check the version that the file declares.");
    }

    private void slot(Json owner) {
        int slot = scope.slots.ofKey(owner);
        BiFunction<Float, JsonFields, Timeline.AttachmentKey> key =
                (time, fields) -> new Timeline.AttachmentKey(time, attachmentName(fields.get("name")));
        Function<Json, Timeline> attachments =
                json -> new Timeline.Attachments(slot, keys.plain(json, "an attachment key", key));
        keepIf(slot >= 0, () -> typed(owner, slot, TimelineType.ofSlots(draft.version), attachments));
    }

    /** DragonBones writes "" for none. */
    private @Nullable String attachmentName(Json name) {
        return !scope.has(VersionTrait.STRICT_JSON) && name.asString("").isEmpty() ? null : name.asStringOrNull();
    }

    private void bone(Json owner) {
        int bone = scope.bones.ofKey(owner);
        BiFunction<Float, JsonFields, Timeline.InheritKey> key =
                (time, fields) -> new Timeline.InheritKey(time, fields.choice("inherit", Inherit.NORMAL));
        Function<Json, Timeline> inherits =
                json -> new Timeline.Inherits(bone, keys.plain(json, "an inherit key", key));
        keepIf(bone >= 0, () -> typed(owner, bone, TimelineType.ofBones(draft.version), inherits));
    }

    private void constraint(ConstraintKind kind, Json owner) {
        boolean global = kind == ConstraintKind.PHYSICS && owner.key().isEmpty();
        int index = global ? Timeline.ALL_PHYSICS : scope.constraints(kind).ofKey(owner);
        boolean sound = global
                || (index >= 0
                        && ConstraintKind.of(draft.constraints.inRunningOrder().get(index)) == kind);
        keepIf(sound, () -> constraintTimelines(kind, index, owner));
    }

    private void constraintTimelines(ConstraintKind kind, int index, Json owner) {
        switch (kind) {
            case IK -> add(owner, json -> keys.ik(index, json));
            case TRANSFORM -> add(owner, json -> keys.values(Property.TRANSFORM_MIX, index, json));
            case PATH, PHYSICS, SLIDER -> typed(owner, index, TimelineType.of(kind), json -> resets(index, json));
        }
    }

    private Timeline resets(int constraint, Json json) {
        return new Timeline.PhysicsResets(
                constraint, keys.plain(json, "a reset key", (time, fields) -> new Timeline.Moment(time)));
    }

    private void skin(Json bySlot) {
        String user = "an attachment timeline";
        boolean unnamed = bySlot.key().isEmpty() && !scope.has(VersionTrait.STRICT_JSON);
        int skin = draft.skins.named(unnamed ? Skin.DEFAULT : bySlot.key(), user, bySlot.location());
        scope.forEachMember(bySlot, byKey -> {
            int slot = scope.slots.ofKey(byKey);
            scope.forEachMember(byKey, owner -> {
                AttachmentRef attachment = draft.skins.find(skin, slot, owner.key(), user, owner.location());
                if (attachment != null && draft.skins.isSound(attachment)) {
                    attachment(attachment, owner);
                }
            });
        });
    }

    private void attachment(AttachmentRef attachment, Json owner) {
        if (!scope.has(VersionTrait.SEQUENCES)) {
            deform(attachment, owner);
            return;
        }
        scope.forEachMember(owner, array -> {
            switch (array.key()) {
                case "deform" -> deform(attachment, array);
                case "sequence" -> add(array, json -> keys.frames(attachment, json));
                default -> throw unknownTimeline(array, List.of("deform", "sequence"));
            }
        });
    }

    private void deform(AttachmentRef attachment, Json array) {
        int size = array.elements().isEmpty() ? -1 : draft.skins.deformSize(attachment, array.location());
        if (size >= 0) {
            add(array, json -> keys.deform(attachment, size, json));
        }
    }

    private void folder(Json json) {
        JsonFields fields = new JsonFields(json);
        Ints slots = scope.slots.ofElements(fields.get("slots"));
        Json array = fields.get("keys");
        if (!slots.isEmpty() && slots.stream().allMatch(slot -> slot >= 0)) {
            add(array, it -> drawOrder(slots, it));
        }
        scope.warnOfUnasked(fields, "a draw order folder");
    }

    private Timeline drawOrder(Ints folder, Json json) {
        Map<Integer, Integer> positions = new HashMap<>();
        folder.stream().forEach(slot -> positions.putIfAbsent(slot, positions.size()));
        return new Timeline.DrawOrder(folder, keys.plain(json, "a draw order key", (time, fields) -> {
            List<Json> moves = fields.get("offsets").elements();
            int[] moved = moves.stream()
                    .mapToInt(move -> position(move.get("slot"), positions))
                    .toArray();
            int[] offsets =
                    moves.stream().mapToInt(move -> move.get("offset").asInt()).toArray();
            if (Arrays.stream(moved).anyMatch(position -> position < 0)) {
                return new Timeline.OrderKey(time, Ints.EMPTY);
            }
            return new Timeline.OrderKey(time, draft.drawOrder(folder, moved, offsets, fields.location()));
        }));
    }

    /** Where a slot stands in its folder, or among all slots if there is no folder. */
    private int position(Json name, Map<Integer, Integer> inFolder) {
        int slot = scope.slots.ofValue(name);
        if (slot < 0 || inFolder.isEmpty()) {
            return slot;
        }
        Integer position = inFolder.get(slot);
        if (position == null) {
            throw name.fault(
                    Rule.DRAW_ORDER_INVALID,
                    "a draw order key moves slot \"" + name.asString() + "\", which is not in its folder",
                    "Add it to the folder's slots.");
        }
        return position;
    }

    private Timeline.EventKey eventKey(float time, JsonFields fields) {
        int event = scope.events.ofValue(fields.get("name"));
        return new Timeline.EventKey(
                time, JsonSkeleton.payload(event < 0 ? new Event("") : draft.events.get(event), fields));
    }
}
