package dev.kiln.diff;

import dev.kiln.io.Decimals;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Color;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigEdits;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes one edit to a rig, and says what a diff must find. A seed always gives the same one. */
final class RandomEdits {
    /** {@code fields} are some of those that the change must have. */
    record Edit(Rig before, Rig after, PartKind part, String name, Change.Kind kind, Map<String, Object> fields) {
        /** Taking a part out, backwards, adds it. */
        Edit reversed() {
            return new Edit(after, before, part, name, Change.Kind.ADDED, fields);
        }
    }

    private static final String NEW_NAME = "a new name";

    private final Rig rig;
    private final Random random;

    RandomEdits(Rig rig, long seed) {
        this.rig = rig;
        random = new Random(new Random(seed).nextLong());
    }

    Edit next() {
        Edit edit =
                switch (random.nextInt(10)) {
                    case 0, 1, 2 -> changeKey();
                    case 3 -> editAnimation();
                    case 4 -> editBone();
                    case 5 -> editSlot();
                    case 6 -> editAttachment();
                    case 7 -> editEvent();
                    case 8 -> editConstraint();
                    default -> editSkin();
                };
        // An edit that does not apply to the part that was drawn leaves the rig as it is.
        if (edit.after.equals(rig)) {
            return next();
        }
        return edit.kind == Change.Kind.REMOVED && random.nextBoolean() ? edit.reversed() : edit;
    }

    private <T> T any(List<T> parts) {
        return parts.get(random.nextInt(parts.size()));
    }

    private float amount() {
        return (random.nextBoolean() ? 1 : -1) * (0.05f + 10 * random.nextFloat() * random.nextFloat());
    }

    /** A copy of a record with one component replaced. */
    @SuppressWarnings("unchecked")
    private static <T> T with(T part, String component, UnaryOperator<Object> change) {
        try {
            RecordComponent[] components = part.getClass().getRecordComponents();
            Object[] values = new Object[components.length];
            Class<?>[] types = new Class<?>[components.length];
            for (int at = 0; at < values.length; at++) {
                Object value = components[at].getAccessor().invoke(part);
                values[at] = components[at].getName().equals(component) ? change.apply(value) : value;
                types[at] = components[at].getType();
            }
            return (T) part.getClass().getConstructor(types).newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    /** With any one of its floats changed, or of its flags. */
    private <T> T nudged(T part) {
        List<String> names = Arrays.stream(part.getClass().getRecordComponents())
                .filter(it -> it.getType() == float.class || it.getType() == boolean.class)
                .map(RecordComponent::getName)
                .toList();
        return names.isEmpty()
                ? part
                : with(
                        part,
                        any(names),
                        it -> it instanceof Float number ? (Object) (number + amount()) : !(Boolean) it);
    }

    /** With null, the part is left out. */
    private static <T> List<T> replaced(List<T> parts, T part, T other) {
        return parts.stream()
                .map(it -> it == part ? other : it)
                .filter(Objects::nonNull)
                .toList();
    }

    private <T> Edit replace(
            PartKind kind, String list, List<T> parts, T part, T other, String name, Change.Kind change) {
        return new Edit(rig, with(rig, list, it -> replaced(parts, part, other)), kind, name, change, Map.of());
    }

    private <T> Edit renameOr(T changed, PartKind kind, String list, List<T> parts, T part, String name) {
        return changed == null
                ? replace(kind, list, parts, part, with(part, "name", it -> NEW_NAME), NEW_NAME, Change.Kind.RENAMED)
                : replace(kind, list, parts, part, changed, name, Change.Kind.CHANGED);
    }

    private Edit changeKey() {
        Animation animation = any(rig.animations());
        Timeline timeline = any(animation.timelines());
        Timeline changed = timeline;
        Map<String, Object> fields = new HashMap<>();
        if (timeline instanceof Timeline.Curved curved) {
            Key key = any(curved.keys());
            float[] values = key.values().toArray();
            if (values.length > 0) {
                values[random.nextInt(values.length)] += amount();
            }
            changed = with(
                    timeline,
                    "keys",
                    it -> replaced(curved.keys(), key, new Key(key.seconds(), Floats.of(values), key.toNext())));
            fields.put("time", new BigDecimal(Decimals.format(key.seconds(), 4)));
        } else if (timeline instanceof Timeline.Events events) {
            Timeline.EventKey key = any(events.keys());
            changed = new Timeline.Events(replaced(
                    events.keys(), key, with(key, "event", it -> with(it, "intValue", n -> 77))));
        } else if (timeline instanceof Timeline.Attachments) {
            changed = null;
        }
        if (timeline instanceof Timeline.Values values && values.property().target() == Property.Target.BONE) {
            fields.put("bone", rig.bones().get(values.target()).name());
        }
        Animation edited = animation.withTimelines(replaced(animation.timelines(), timeline, changed));
        return new Edit(
                rig,
                rig.withAnimations(replaced(rig.animations(), animation, edited)),
                PartKind.ANIMATION,
                animation.name(),
                Change.Kind.CHANGED,
                fields);
    }

    private Edit editAnimation() {
        Animation animation = any(rig.animations());
        boolean indexed = rig.constraints().stream().anyMatch(Constraint.Slider.class::isInstance);
        return indexed || random.nextBoolean()
                ? renameOr(null, PartKind.ANIMATION, "animations", rig.animations(), animation, "")
                : replace(
                        PartKind.ANIMATION,
                        "animations",
                        rig.animations(),
                        animation,
                        null,
                        animation.name(),
                        Change.Kind.REMOVED);
    }

    private Edit editBone() {
        Bone bone = any(rig.bones());
        if (random.nextInt(4) == 0) {
            List<Bone> more = Stream.concat(rig.bones().stream(), Stream.of(with(bone, "name", it -> NEW_NAME)))
                    .toList();
            return new Edit(
                    with(rig, "bones", it -> more), rig, PartKind.BONE, NEW_NAME, Change.Kind.REMOVED, Map.of());
        }
        return renameOr(
                random.nextBoolean() ? null : with(bone, "setup", this::nudged),
                PartKind.BONE,
                "bones",
                rig.bones(),
                bone,
                bone.name());
    }

    private Edit editSlot() {
        Slot slot = any(rig.slots());
        Slot changed = random.nextBoolean()
                ? with(slot, "color", it -> Color.ofRgba(random.nextInt()))
                : with(slot, "blend", it -> any(List.of(Blend.values())));
        return renameOr(random.nextBoolean() ? null : changed, PartKind.SLOT, "slots", rig.slots(), slot, slot.name());
    }

    private Edit editConstraint() {
        Constraint constraint = any(rig.constraints());
        return renameOr(
                random.nextBoolean() ? null : nudged(constraint),
                PartKind.CONSTRAINT,
                "constraints",
                rig.constraints(),
                constraint,
                constraint.name());
    }

    private Edit editSkin() {
        Skin skin = any(rig.skins());
        boolean last = skin == rig.skins().get(rig.skins().size() - 1)
                && !isKeyed(rig.skins().size() - 1);
        if (skin.name().equals(Skin.DEFAULT)) {
            return editAttachment();
        }
        return last && random.nextBoolean()
                ? replace(PartKind.SKIN, "skins", rig.skins(), skin, null, skin.name(), Change.Kind.REMOVED)
                : renameOr(null, PartKind.SKIN, "skins", rig.skins(), skin, "");
    }

    private boolean isKeyed(int skin) {
        return rig.animations().stream()
                .flatMap(it -> it.timelines().stream())
                .anyMatch(it -> it instanceof Timeline.OfAttachment keyed
                        && keyed.attachment().skin() == skin);
    }

    private Edit editAttachment() {
        Skin skin = any(rig.skins());
        Skin.Entry entry = any(skin.entries());
        if (random.nextInt(3) == 0) {
            return renameKey(entry.slot(), entry.key());
        }
        Attachment changed = entry.attachment() instanceof Attachment.Shaped shaped
                ? with(shaped, "vertices", it -> with(it, "positions", this::withOneMoved))
                : nudged(entry.attachment());
        Skin edited = with(
                skin,
                "entries",
                it -> replaced(skin.entries(), entry, new Skin.Entry(entry.slot(), entry.key(), changed)));
        Map<String, Object> fields = Map.of(
                "skin", skin.name(), "slot", rig.slots().get(entry.slot()).name());
        return new Edit(
                rig,
                rig.withSkins(replaced(rig.skins(), skin, edited)),
                PartKind.ATTACHMENT,
                entry.key(),
                Change.Kind.CHANGED,
                fields);
    }

    private Object withOneMoved(Object positions) {
        float[] values = ((Floats) positions).toArray();
        values[random.nextInt(values.length)] += amount();
        return Floats.of(values);
    }

    /** As an editor does it: in every skin, in the setup pose and in every key. */
    private Edit renameKey(int slot, String key) {
        UnaryOperator<Object> rename = it -> key.equals(it) ? NEW_NAME : it;
        List<Skin> skins = rig.skins().stream()
                .map(skin -> with(
                        skin,
                        "entries",
                        all -> skin.entries().stream()
                                .map(it -> it.slot() == slot ? with(it, "key", rename) : it)
                                .toList()))
                .toList();
        Rig edited = RigEdits.withTimelines(
                rig.withSkins(skins),
                timeline -> timeline instanceof Timeline.Attachments shown && shown.slot() == slot
                        ? new Timeline.Attachments(
                                slot,
                                shown.keys().stream()
                                        .map(it -> with(it, "key", rename))
                                        .toList())
                        : timeline);
        Slot setup = rig.slots().get(slot);
        edited = with(edited, "slots", it -> replaced(rig.slots(), setup, with(setup, "attachment", rename)));
        return new Edit(rig, edited, PartKind.ATTACHMENT, NEW_NAME, Change.Kind.RENAMED, Map.of("slot", setup.name()));
    }

    /** Its keys follow. */
    private Edit editEvent() {
        Event event = any(rig.events());
        Change.Kind kind = any(List.of(Change.Kind.RENAMED, Change.Kind.CHANGED, Change.Kind.REMOVED));
        UnaryOperator<Event> change = it -> !it.name().equals(event.name())
                ? it
                : switch (kind) {
                    case RENAMED -> with(it, "name", name -> NEW_NAME);
                    case CHANGED -> it.intValue() == event.intValue() ? with(it, "intValue", value -> 1234) : it;
                    default -> null;
                };
        Rig edited = RigEdits.withTimelines(
                rig,
                timeline -> timeline instanceof Timeline.Events events
                        ? new Timeline.Events(events.keys().stream()
                                .map(key -> new Timeline.EventKey(key.seconds(), change.apply(key.event())))
                                .filter(key -> key.event() != null)
                                .toList())
                        : timeline);
        edited = with(edited, "events", it -> replaced(rig.events(), event, change.apply(event)));
        return new Edit(
                rig, edited, PartKind.EVENT, kind == Change.Kind.RENAMED ? NEW_NAME : event.name(), kind, Map.of());
    }
}
