package dev.kiln.reduce;

import dev.kiln.diagnostic.Places;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Event;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Removes bones, slots, constraints and animations that nothing else needs, with their timelines, and closes the gaps.
 */
final class Renumbering {
    private static final int GONE = -2;

    private final Rig source;
    private final Places places;
    // For each old index, the new one.
    private final IntUnaryOperator bone;
    private final IntUnaryOperator slot;
    private final IntUnaryOperator constraint;
    private final IntUnaryOperator animation;

    Renumbering(Rig source, BitSet bones, BitSet slots, BitSet constraints, BitSet animations, Places places) {
        this.source = source;
        this.places = places;
        bone = numbers(source.bones().size(), bones);
        slot = numbers(source.slots().size(), slots);
        constraint = numbers(source.constraints().size(), constraints);
        animation = numbers(source.animations().size(), animations);
    }

    /** A -1, which stands for none or for all, stays. */
    private static IntUnaryOperator numbers(int count, BitSet dropped) {
        int[] numbers = new int[count];
        int next = 0;
        for (int old = 0; old < count; old++) {
            numbers[old] = dropped.get(old) ? GONE : next++;
        }
        return old -> old < 0 ? old : numbers[old];
    }

    Rig rig(List<Event> events) {
        return new Rig(
                source.origin(),
                source.behaviours(),
                source.referenceScale(),
                kept(
                        source.bones(),
                        bone,
                        it -> new Bone(
                                it.name(),
                                bone.applyAsInt(it.parent()),
                                it.length(),
                                it.setup(),
                                it.inherit(),
                                it.skinRequired())),
                kept(
                        source.slots(),
                        slot,
                        it -> new Slot(
                                it.name(),
                                bone.applyAsInt(it.bone()),
                                it.color(),
                                it.dark(),
                                it.attachment(),
                                it.blend())),
                kept(source.constraints(), constraint, it -> ConstraintIndexes.renumbered(it, bone, slot, animation)),
                all(
                        source.skins(),
                        it -> new Skin(
                                it.name(),
                                all(it.entries(), this::entry),
                                kept(it.bones(), bone),
                                kept(it.constraints(), constraint))),
                events,
                kept(source.animations(), animation, this::animation));
    }

    private <T> List<T> kept(List<T> parts, IntUnaryOperator number, UnaryOperator<T> change) {
        return all(
                IntStream.range(0, parts.size())
                        .filter(old -> number.applyAsInt(old) != GONE)
                        .mapToObj(parts::get)
                        .toList(),
                change);
    }

    private <T> List<T> all(List<T> parts, UnaryOperator<T> change) {
        return parts.stream()
                .map(it -> places.put(change.apply(it), places.of(it)))
                .toList();
    }

    private static Ints kept(Ints indexes, IntUnaryOperator number) {
        return Ints.of(indexes.stream().map(number).filter(it -> it != GONE).toArray());
    }

    private Skin.Entry entry(Skin.Entry entry) {
        Attachment attachment = places.put(attachment(entry.attachment()), places.of(entry.attachment()));
        return new Skin.Entry(slot.applyAsInt(entry.slot()), entry.key(), attachment);
    }

    private Attachment attachment(Attachment attachment) {
        if (!(attachment instanceof Attachment.Shaped shaped)) {
            return attachment;
        }
        Vertices old = shaped.vertices();
        Vertices vertices =
                new Vertices(old.positions(), old.influenceCounts(), kept(old.bones(), bone), old.weights());
        if (attachment instanceof Attachment.Mesh it) {
            return new Attachment.Mesh(it.name(), it.picture(), vertices, it.uvs(), it.triangles(), it.hull());
        } else if (attachment instanceof Attachment.Spline it) {
            return new Attachment.Spline(it.name(), vertices, it.lengths(), it.closed(), it.constantSpeed());
        } else if (attachment instanceof Attachment.Clipping it) {
            return new Attachment.Clipping(
                    it.name(), vertices, slot.applyAsInt(it.endSlot()), it.convex(), it.inverse());
        }
        return new Attachment.BoundingBox(attachment.name(), vertices);
    }

    private Animation animation(Animation old) {
        List<Timeline> timelines = new ArrayList<>();
        for (Timeline timeline : old.timelines()) {
            timeline(timeline).ifPresent(it -> timelines.add(places.put(it, places.of(timeline))));
        }
        return old.withTimelines(timelines);
    }

    private Optional<Timeline> timeline(Timeline timeline) {
        if (timeline instanceof Timeline.Values it) {
            IntUnaryOperator number =
                    switch (it.property().target()) {
                        case BONE -> bone;
                        case SLOT -> slot;
                        case CONSTRAINT -> constraint;
                    };
            return ifKept(number, it.target(), now -> new Timeline.Values(it.property(), now, it.keys()));
        } else if (timeline instanceof Timeline.IkValues it) {
            return ifKept(constraint, it.constraint(), now -> new Timeline.IkValues(now, it.keys(), it.flags()));
        } else if (timeline instanceof Timeline.PhysicsResets it) {
            return ifKept(constraint, it.constraint(), now -> new Timeline.PhysicsResets(now, it.keys()));
        } else if (timeline instanceof Timeline.Attachments it) {
            return ifKept(slot, it.slot(), now -> new Timeline.Attachments(now, it.keys()));
        } else if (timeline instanceof Timeline.Inherits it) {
            return ifKept(bone, it.bone(), now -> new Timeline.Inherits(now, it.keys()));
        } else if (timeline instanceof Timeline.DrawOrder it) {
            Ints folder = kept(it.folder(), slot);
            List<Timeline.OrderKey> keys = it.keys().stream()
                    .map(key -> new Timeline.OrderKey(key.seconds(), order(key.slots(), folder)))
                    .toList();
            return folder.isEmpty() == it.folder().isEmpty()
                    ? Optional.of(new Timeline.DrawOrder(folder, keys))
                    : Optional.empty();
        }
        return Optional.of(timeline);
    }

    /** Empty if the slots that are left stand in their setup order. */
    private Ints order(Ints old, Ints folder) {
        Ints order = kept(old, slot);
        boolean setup =
                IntStream.range(0, order.size()).allMatch(i -> order.get(i) == (folder.isEmpty() ? i : folder.get(i)));
        return setup ? Ints.EMPTY : order;
    }

    private static Optional<Timeline> ifKept(IntUnaryOperator number, int old, IntFunction<Timeline> timeline) {
        int now = number.applyAsInt(old);
        return now == GONE ? Optional.empty() : Optional.of(timeline.apply(now));
    }
}
