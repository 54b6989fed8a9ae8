package dev.kiln.reduce;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Places;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes animations and skins out of a rig, with all that only they used. What nothing in the rig uses stays, since the
 * game may ask for it by name. The rest poses as before.
 */
@Internal
public final class Slimming {
    private final Rig source;
    private final Set<String> droppedSkins;
    private final BitSet droppedConstraints;
    /** The bones that only dropped skins turn on. */
    private final BitSet idleBones;

    private record SlotKey(int slot, @Nullable String key) {}

    private Slimming(Rig source, Set<String> droppedSkins) {
        this.source = source;
        this.droppedSkins = droppedSkins;
        droppedConstraints = listed(true, Skin::constraints);
        droppedConstraints.andNot(listed(false, Skin::constraints));
        retain(droppedConstraints, index -> source.constraints().get(index).skinRequired());
        idleBones = BoneSets.addAncestors(source, listed(true, Skin::bones));
        idleBones.andNot(BoneSets.addAncestors(source, listed(false, Skin::bones)));
        retain(idleBones, bone -> source.bones().get(bone).skinRequired());
    }

    /**
     * An animation that a remaining slider plays stays, whatever is asked.
     *
     * @param places learns where the parts that are made anew were read
     */
    public static Rig without(Rig rig, Set<String> animations, Set<String> skins, Places places) {
        Slimming slimming = new Slimming(rig, skins);
        BitSet droppedAnimations = slimming.droppable(animations);
        Rig pruned = slimming.withoutAttachments(droppedAnimations, places);
        BitSet slots = slimming.unusedSlots(pruned);
        Rig slim = new Renumbering(
                        slimming.withoutLostKeys(pruned, places),
                        slimming.unusedBones(pruned, slots),
                        slots,
                        slimming.droppedConstraints,
                        droppedAnimations,
                        places)
                .rig(slimming.usedEvents(droppedAnimations));
        List<Animation> kept = new ArrayList<>();
        for (int old = droppedAnimations.nextClearBit(0);
                old < rig.animations().size();
                old = droppedAnimations.nextClearBit(old + 1)) {
            Animation whole = rig.animations().get(old);
            kept.add(places.put(withLastKey(slim.animations().get(kept.size()), whole), places.of(whole)));
        }
        return slim.withAnimations(kept);
    }

    /** In Spine's formats an animation ends at its last key, so if that is gone, another one has to hold until then. */
    private static Animation withLastKey(Animation slim, Animation whole) {
        float end = Animation.endingAtLastKey("", whole.timelines()).duration();
        if (Animation.endingAtLastKey("", slim.timelines()).duration() == end) {
            return slim;
        }
        List<Timeline> timelines = new ArrayList<>(slim.timelines());
        for (int i = 0; i < timelines.size(); i++) {
            if (timelines.get(i) instanceof Timeline.Values values) {
                List<Key> keys = new ArrayList<>(values.keys());
                Key last = keys.remove(keys.size() - 1);
                keys.add(new Key(last.seconds(), last.values(), Curve.STEPPED));
                keys.add(new Key(end, last.values(), Curve.LINEAR));
                timelines.set(i, new Timeline.Values(values.property(), values.target(), keys));
                return slim.withTimelines(timelines);
            }
        }
        // No bone is keyed, so this changes nothing.
        timelines.add(new Timeline.Values(Property.TRANSLATE, 0, List.of(new Key(end, Floats.of(0, 0), Curve.LINEAR))));
        return slim.withTimelines(timelines);
    }

    private BitSet listed(boolean dropped, Function<Skin, Ints> parts) {
        BitSet all = new BitSet();
        source.skins().stream()
                .filter(skin -> droppedSkins.contains(skin.name()) == dropped)
                .forEach(skin -> parts.apply(skin).stream().forEach(all::set));
        return all;
    }

    private static void retain(BitSet set, IntPredicate wanted) {
        Arrays.stream(set.stream().toArray()).filter(wanted.negate()).forEach(set::clear);
    }

    private Stream<Constraint> keptConstraints() {
        return IntStream.range(0, source.constraints().size())
                .filter(index -> !droppedConstraints.get(index))
                .mapToObj(source.constraints()::get);
    }

    private BitSet droppable(Set<String> names) {
        BitSet dropped = new BitSet();
        IntStream.range(0, source.animations().size())
                .filter(index -> names.contains(source.animations().get(index).name()))
                .forEach(dropped::set);
        keptConstraints().forEach(it -> {
            if (it instanceof Constraint.Slider slider) {
                dropped.clear(slider.animation());
            }
        });
        return dropped;
    }

    /** What the dropped animations use, and no other does. */
    private <T> Set<T> onlyOf(BitSet droppedAnimations, Function<Animation, Stream<T>> uses) {
        Set<T> dropped = new HashSet<>();
        Set<T> kept = new HashSet<>();
        for (int index = 0; index < source.animations().size(); index++) {
            uses.apply(source.animations().get(index)).forEach((droppedAnimations.get(index) ? dropped : kept)::add);
        }
        dropped.removeAll(kept);
        return dropped;
    }

    private List<Event> usedEvents(BitSet droppedAnimations) {
        Set<String> unused = onlyOf(
                droppedAnimations,
                it -> it.events().stream().map(key -> key.event().name()));
        return source.events().stream()
                .filter(it -> !unused.contains(it.name()))
                .toList();
    }

    private Rig withoutAttachments(BitSet droppedAnimations, Places places) {
        Set<SlotKey> unshown = onlyOf(
                droppedAnimations,
                animation -> animation.timelines().stream()
                        .flatMap(timeline -> timeline instanceof Timeline.Attachments shown
                                ? shown.keys().stream().map(key -> new SlotKey(shown.slot(), key.key()))
                                : Stream.empty()));
        unshown.removeIf(
                it -> Objects.equals(it.key(), source.slots().get(it.slot()).attachment()));
        return new SkinPruning(
                        source,
                        skin -> droppedSkins.contains(skin.name()),
                        entry -> unshown.contains(new SlotKey(entry.slot(), entry.key()))
                                || idleBones.get(
                                        source.slots().get(entry.slot()).bone()),
                        places)
                .rig();
    }

    /** A slot or a key that names an attachment which no skin has any more now names none. */
    private Rig withoutLostKeys(Rig pruned, Places places) {
        Set<SlotKey> lost = entries(source)
                .map(it -> new SlotKey(it.slot(), it.key()))
                .collect(Collectors.toCollection(HashSet::new));
        entries(pruned).forEach(it -> lost.remove(new SlotKey(it.slot(), it.key())));
        List<Slot> slots = new ArrayList<>();
        for (Slot it : pruned.slots()) {
            slots.add(
                    lost.contains(new SlotKey(slots.size(), it.attachment()))
                            ? places.put(
                                    new Slot(it.name(), it.bone(), it.color(), it.dark(), null, it.blend()),
                                    places.of(it))
                            : it);
        }
        List<Animation> animations = pruned.animations().stream()
                .map(it -> places.put(
                        it.withTimelines(it.timelines().stream()
                                .map(old -> places.put(withoutLostKeys(old, lost), places.of(old)))
                                .toList()),
                        places.of(it)))
                .toList();
        return new Rig(
                pruned.origin(),
                pruned.behaviours(),
                pruned.referenceScale(),
                pruned.bones(),
                slots,
                pruned.constraints(),
                pruned.skins(),
                pruned.events(),
                animations);
    }

    private static Timeline withoutLostKeys(Timeline timeline, Set<SlotKey> lost) {
        if (!(timeline instanceof Timeline.Attachments shown)) {
            return timeline;
        }
        return new Timeline.Attachments(
                shown.slot(),
                shown.keys().stream()
                        .map(key -> lost.contains(new SlotKey(shown.slot(), key.key()))
                                ? new Timeline.AttachmentKey(key.seconds(), null)
                                : key)
                        .toList());
    }

    /** Those that have lost all their attachments or their bone, unless a mask ends there or a path lies there. */
    private BitSet unusedSlots(Rig pruned) {
        BitSet unused = new BitSet();
        entries(source).forEach(entry -> unused.set(entry.slot()));
        IntStream.range(0, source.slots().size())
                .filter(slot -> idleBones.get(source.slots().get(slot).bone()))
                .forEach(unused::set);
        entries(pruned).forEach(entry -> {
            unused.clear(entry.slot());
            if (entry.attachment() instanceof Attachment.Clipping mask && mask.endSlot() >= 0) {
                unused.clear(mask.endSlot());
            }
        });
        keptConstraints().forEach(it -> {
            if (it instanceof Constraint.FollowPath path) {
                unused.clear(path.slot());
            }
        });
        return unused;
    }

    /** The idle bones to which nothing that stays refers. */
    private BitSet unusedBones(Rig pruned, BitSet unusedSlots) {
        BitSet used = new BitSet();
        used.set(0, source.bones().size());
        used.andNot(idleBones);
        // A skeleton needs its root.
        used.set(0, Math.min(1, source.bones().size()));
        IntStream.range(0, source.slots().size())
                .filter(slot -> !unusedSlots.get(slot))
                .forEach(slot -> used.set(source.slots().get(slot).bone()));
        entries(pruned).forEach(entry -> {
            if (entry.attachment() instanceof Attachment.Shaped shaped) {
                shaped.vertices().bones().stream().forEach(used::set);
            }
        });
        keptConstraints().forEach(it -> BoneSets.addUsedBy(it, used));
        BoneSets.addAncestors(source, used).flip(0, source.bones().size());
        return used;
    }

    private static Stream<Skin.Entry> entries(Rig rig) {
        return rig.skins().stream().flatMap(skin -> skin.entries().stream());
    }
}
