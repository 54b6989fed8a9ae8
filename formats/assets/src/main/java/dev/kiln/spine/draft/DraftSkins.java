package dev.kiln.spine.draft;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Limit;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The skins of a file while they are read. A linked mesh may name a mesh that comes later, so links wait. */
@Internal
public final class DraftSkins {
    /** Holds the place of an attachment that is faulty or not linked yet. Nothing more is reported about it. */
    public static final Attachment STAND_IN = new Attachment.Point("", 0, 0, 0);

    private final List<Slot> slots;
    private final Diagnostics diagnostics;
    private final Places places;
    private final List<SkinDraft> skins = new ArrayList<>();
    private final Map<String, Integer> skinsByName = new LinkedHashMap<>();
    private final Map<Address, AttachmentRef> refs = new HashMap<>();
    private final Map<AttachmentRef, Link> links = new LinkedHashMap<>();
    private final Map<AttachmentRef, Attachment> geometries = new HashMap<>();

    private record SkinDraft(String name, List<Skin.Entry> entries, Ints bones, Ints constraints, Location where) {}

    private record Address(int skin, int slot, String key) {
        // Written out for the reason that AttachmentRef gives.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Address that && skin == that.skin && slot == that.slot && key.equals(that.key);
        }

        @Override
        public int hashCode() {
            return (skin * 8191 + slot) * 31 + key.hashCode();
        }
    }

    /**
     * A linked mesh as the file gives it.
     *
     * @param skin asked for once all skins are read; -1, as {@code slot} may be, after a fault that was reported
     */
    public record Link(
            String name,
            Picture picture,
            IntSupplier skin,
            int slot,
            String key,
            boolean inheritsTimelines,
            Location where) {}

    DraftSkins(List<Slot> slots, Diagnostics diagnostics, Places places) {
        this.slots = slots;
        this.diagnostics = diagnostics;
        this.places = places;
    }

    public int count() {
        return skins.size();
    }

    /** Starts the skin to which the next attachments belong. */
    public void begin(String name, Ints bones, Ints constraints, Location where) {
        Limit.COUNT.check(skins.size() + 1L, where);
        skinsByName.putIfAbsent(name, skins.size());
        skins.add(new SkinDraft(name, new ArrayList<>(), bones, constraints, where));
    }

    /** Of two attachments with one slot and key, the last counts. */
    public AttachmentRef add(int slot, String key, Attachment attachment, Location where) {
        int skin = skins.size() - 1;
        List<Skin.Entry> entries = skins.get(skin).entries();
        AttachmentRef ref =
                refs.computeIfAbsent(new Address(skin, slot, key), address -> new AttachmentRef(skin, entries.size()));
        if (ref.entry() == entries.size()) {
            entries.add(new Skin.Entry(slot, key, attachment));
        }
        links.remove(ref);
        set(ref, attachment, where);
        return ref;
    }

    public void addLink(int slot, String key, Link link) {
        links.put(add(slot, key, STAND_IN, link.where()), link);
    }

    private void set(AttachmentRef ref, Attachment attachment, Location where) {
        Skin.Entry old = entry(ref);
        Skin.Entry entry = new Skin.Entry(old.slot(), old.key(), places.put(attachment, where));
        skins.get(ref.skin()).entries().set(ref.entry(), places.put(entry, where));
    }

    private Skin.Entry entry(AttachmentRef ref) {
        return skins.get(ref.skin()).entries().get(ref.entry());
    }

    /** The index of a skin, or -1 once its absence is reported. */
    public int named(String name, String user, Location where) {
        Integer index = skinsByName.get(name);
        if (index == null) {
            diagnostics.add(
                    Rule.REFERENCE_MISSING,
                    where,
                    user + " names skin \"" + name + "\", which does not exist",
                    diagnostics.didYouMean(name, skinsByName.keySet(), "Add it or correct the name."));
            return -1;
        }
        return index;
    }

    /** An attachment that must exist. Null once a fault is reported, by this call or by the one that gave a -1. */
    public @Nullable AttachmentRef find(int skin, int slot, String key, String user, Location where) {
        AttachmentRef ref = refs.get(new Address(skin, slot, key));
        if (ref == null && skin >= 0 && slot >= 0) {
            List<String> keys = skins.get(skin).entries().stream()
                    .filter(entry -> entry.slot() == slot)
                    .map(Skin.Entry::key)
                    .toList();
            diagnostics.add(
                    Rule.REFERENCE_MISSING,
                    where,
                    user + " names attachment \"" + key + "\", which skin \""
                            + skins.get(skin).name() + "\" lacks for slot \""
                            + slots.get(slot).name() + "\"",
                    diagnostics.didYouMean(key, keys, "Add it or correct the name."));
        }
        return ref;
    }

    /** Call once all skins are read. */
    public void resolveLinks() {
        Map<AttachmentRef, AttachmentRef> sources = new LinkedHashMap<>();
        links.forEach((ref, link) -> {
            String user = "linked mesh \"" + link.name() + "\"";
            AttachmentRef source = find(link.skin().getAsInt(), link.slot(), link.key(), user, link.where());
            if (source != null) {
                sources.put(ref, source);
            }
        });
        sources.keySet().forEach(ref -> followChain(ref, sources));
        links.forEach((ref, link) -> {
            AttachmentRef source = sources.get(ref);
            if (source != null && geometries.get(ref) instanceof Attachment.Mesh) {
                set(
                        ref,
                        new Attachment.LinkedMesh(link.name(), link.picture(), source, link.inheritsTimelines()),
                        link.where());
            }
        });
    }

    /** Notes the mesh at the end of the chain for every link on it, or the stand-in if there is none. */
    private void followChain(AttachmentRef start, Map<AttachmentRef, AttachmentRef> sources) {
        Set<AttachmentRef> chain = new HashSet<>();
        AttachmentRef end = start;
        while (!geometries.containsKey(end) && sources.containsKey(end) && chain.add(end)) {
            end = sources.getOrDefault(end, end);
        }
        Attachment geometry = geometryOf(end);
        Location where = Objects.requireNonNull(links.get(start)).where();
        String user = "linked mesh \"" + entry(start).key() + "\"";
        if (chain.contains(end)) {
            diagnostics.add(
                    Rule.HIERARCHY_INVALID,
                    where,
                    user + " leads into a cycle of links",
                    "Link it to a mesh that has vertices of its own.");
        } else if (!(geometry instanceof Attachment.Mesh) && !isStandIn(geometry)) {
            diagnostics.add(
                    Rule.MESH_INVALID,
                    where,
                    user + " is linked to \"" + entry(end).key() + "\", which is not a mesh",
                    "Link it to a mesh.");
        }
        chain.forEach(ref -> geometries.put(ref, geometry instanceof Attachment.Mesh ? geometry : STAND_IN));
    }

    private Attachment geometryOf(AttachmentRef ref) {
        return geometries.getOrDefault(ref, entry(ref).attachment());
    }

    @SuppressWarnings("ReferenceEquality") // A real point may have the same values.
    private static boolean isStandIn(Attachment attachment) {
        return attachment == STAND_IN;
    }

    public boolean isSound(AttachmentRef ref) {
        return !isStandIn(entry(ref).attachment());
    }

    /** How many numbers a deform key of this attachment has, or -1 once a fault is reported. */
    public int deformSize(AttachmentRef ref, Location where) {
        Attachment geometry = geometryOf(ref);
        if (geometry instanceof Attachment.Shaped shaped) {
            return shaped.vertices().positions().size();
        }
        if (!isStandIn(geometry)) {
            diagnostics.add(
                    Rule.DEFORM_OUT_OF_RANGE,
                    where,
                    "attachment \"" + entry(ref).key() + "\" has deform keys but no vertices",
                    "Remove the keys, or make it a mesh.");
        }
        return -1;
    }

    List<Skin> finished() {
        return skins.stream()
                .map(it -> places.put(new Skin(it.name(), it.entries(), it.bones(), it.constraints()), it.where()))
                .toList();
    }
}
