package dev.kiln.spine.draft;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Decimals;
import dev.kiln.io.Limit;
import dev.kiln.rig.Animation;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Key;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.version.LegacyKeys;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A rig while it is being read. It settles whatever does not depend on the encoding. */
@Internal
public final class RigDraft {
    public final SpineVersion version;
    public final Diagnostics diagnostics;
    public final Places places;
    public final List<Bone> bones = new ArrayList<>();
    public final List<Slot> slots = new ArrayList<>();
    public final DraftConstraints constraints;
    public final DraftSkins skins;
    public final List<Event> events = new ArrayList<>();
    public final List<Animation> animations = new ArrayList<>();

    private long keyCount;
    private long expandedValueCount;

    public RigDraft(SpineVersion version, Diagnostics diagnostics, Places places) {
        this.version = version;
        this.diagnostics = diagnostics;
        this.places = places;
        constraints = new DraftConstraints(version, bones, diagnostics, places);
        skins = new DraftSkins(slots, diagnostics, places);
    }

    public Rig finish(String versionText, Floats bounds, float referenceScale) {
        List<Skin> finishedSkins = skins.finished();
        requireDistinct("bones", bones, Bone::name);
        requireDistinct("slots", slots, Slot::name);
        requireDistinct("skins", finishedSkins, Skin::name);
        requireDistinct("animations", animations, Animation::name);
        return new Rig(
                new Origin(
                        SpineVersion.FORMAT, versionText, bounds.equals(Floats.of(0, 0, 0, 0)) ? Floats.EMPTY : bounds),
                EarlyBehaviours.of(version, bones, constraints.inRunningOrder()),
                referenceScale,
                bones,
                slots,
                constraints.inRunningOrder(),
                finishedSkins,
                events,
                animations);
    }

    private <T> void requireDistinct(String plural, List<T> parts, Function<T, String> nameOf) {
        Set<String> seen = new HashSet<>();
        for (T part : parts) {
            String name = nameOf.apply(part);
            if (!name.isEmpty() && !seen.add(name)) {
                diagnostics.add(
                        Rule.NAME_DUPLICATE,
                        places.of(part),
                        "two " + plural + " are named \"" + name + "\"",
                        "Only the first can be found by name: rename one.");
            }
        }
    }

    public void countKeys(int count, Location where) {
        keyCount += count;
        Limit.KEYS.check(keyCount, where);
    }

    /** Deform and draw order keys are stored sparsely, so a small file can ask for much memory. */
    private void countExpandedValues(int count, Location where) {
        expandedValueCount += count;
        Limit.DEFORM_VALUES.check(expandedValueCount, where);
        Limit.checkHeap(Float.BYTES * expandedValueCount, where);
    }

    /** Keys as the file has them, made into the model's. */
    public Timeline values(Property property, int target, List<Key> stored) {
        List<Key> keys = stored;
        if (property == Property.ROTATE && !version.has(VersionTrait.CHANNELS)) {
            keys = version.has(VersionTrait.CLOCKWISE_TIES)
                    ? LegacyKeys.unwrapped(stored)
                    : LegacyKeys.unwrappedKeepingTies(stored, constraints.hasIkOn(target));
        }
        return new Timeline.Values(property, target, curved(keys));
    }

    /** A bone's setup pose; a plain one for the -1 that stands for a missing bone. */
    public Bone.Local setupOf(int bone) {
        return bone < 0 ? Bone.Local.IDENTITY : bones.get(bone).setup();
    }

    public Timeline ikValues(int constraint, List<Key> stored, List<Constraint.IkFlags> flags) {
        return new Timeline.IkValues(constraint, curved(stored), flags);
    }

    public Timeline deform(AttachmentRef attachment, List<Key> stored) {
        return new Timeline.Deform(
                attachment, version.has(VersionTrait.CHANNELS) ? stored : LegacyKeys.withProgressCurves(stored));
    }

    private List<Key> curved(List<Key> stored) {
        return version.has(VersionTrait.CHANNELS) ? stored : LegacyKeys.withValueCurves(stored);
    }

    /** All {@code size} offsets of a deform key that stores a run of them from {@code start}; none if all are 0. */
    public Floats deformOffsets(int size, int start, float[] run, Location where) {
        if (start < 0 || (long) start + run.length > size) {
            diagnostics.add(
                    Rule.DEFORM_OUT_OF_RANGE,
                    where,
                    "a deform key has " + Decimals.count(run.length, "number") + " from index " + start
                            + ", but its attachment takes " + size,
                    "The mesh changed after the key was made: export the skeleton again.");
            return Floats.EMPTY;
        }
        if (IntStream.range(0, run.length).allMatch(i -> run[i] == 0)) {
            return Floats.EMPTY;
        }
        countExpandedValues(size, where);
        float[] offsets = new float[size];
        System.arraycopy(run, 0, offsets, start, run.length);
        return Floats.of(offsets);
    }

    /**
     * The order that a draw order key describes.
     *
     * @param folder the slots concerned; empty for all
     * @param moved positions among the slots concerned, each of which moves by its entry in {@code offsets}
     */
    public Ints drawOrder(Ints folder, int[] moved, int[] offsets, Location where) {
        if (Arrays.stream(offsets).allMatch(offset -> offset == 0)) {
            return Ints.EMPTY;
        }
        int size = folder.isEmpty() ? slots.size() : folder.size();
        countExpandedValues(size, where);
        IntUnaryOperator slotAt = position -> folder.isEmpty() ? position : folder.get(position);
        int[] order = new int[size];
        boolean[] taken = new boolean[size];
        boolean[] placed = new boolean[size];
        for (int i = 0; i < moved.length; i++) {
            long to = (long) moved[i] + offsets[i];
            boolean outside = to < 0 || to >= size;
            if (outside || taken[(int) to] || placed[moved[i]]) {
                String name = slots.get(slotAt.applyAsInt(moved[i])).name();
                String fault = outside
                        ? "to position " + to + ", outside the " + Decimals.count(size, "slot")
                        : placed[moved[i]] ? "twice" : "to position " + to + ", which another slot takes";
                diagnostics.add(
                        Rule.DRAW_ORDER_INVALID,
                        where,
                        "a draw order key moves slot \"" + name + "\" " + fault,
                        "Slots changed after the key was made: export the skeleton again.");
                return Ints.EMPTY;
            }
            order[(int) to] = slotAt.applyAsInt(moved[i]);
            taken[(int) to] = true;
            placed[moved[i]] = true;
        }
        int free = 0;
        for (int position = 0; position < size; position++) {
            if (!placed[position]) {
                while (taken[free]) {
                    free++;
                }
                order[free++] = slotAt.applyAsInt(position);
            }
        }
        return Ints.of(order);
    }
}
