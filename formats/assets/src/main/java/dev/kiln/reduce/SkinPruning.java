package dev.kiln.reduce;

import dev.kiln.diagnostic.Places;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Removes skins and attachments with their timelines. A linked mesh that loses its source takes over the geometry. */
final class SkinPruning {
    private final Rig source;
    private final Places places;
    private final List<Integer> keptSkins = new ArrayList<>();
    /** For each attachment that stays, in order, where it now is. */
    private final Map<AttachmentRef, AttachmentRef> moved = new LinkedHashMap<>();
    /** The links that have lost their source, each with the one among its kin that becomes a mesh. */
    private final Map<AttachmentRef, AttachmentRef> heirs = new HashMap<>();
    /** For an attachment, the new meshes that used to inherit its timelines. */
    private final Map<AttachmentRef, List<AttachmentRef>> inheritors = new HashMap<>();

    /**
     * Links that are alike in all this can share one new mesh. {@code alone} sets apart a link with keys of its own.
     */
    private record Kin(
            AttachmentRef source,
            int slot,
            boolean inherits,
            boolean sequence,
            @Nullable AttachmentRef alone) {}

    SkinPruning(Rig source, Predicate<Skin> dropsSkin, Predicate<Skin.Entry> dropsEntry, Places places) {
        this.source = source;
        this.places = places;
        for (int skin = 0; skin < source.skins().size(); skin++) {
            if (!dropsSkin.test(source.skins().get(skin))) {
                List<Skin.Entry> entries = source.skins().get(skin).entries();
                int kept = 0;
                for (int entry = 0; entry < entries.size(); entry++) {
                    if (!dropsEntry.test(entries.get(entry))) {
                        moved.put(new AttachmentRef(skin, entry), new AttachmentRef(keptSkins.size(), kept++));
                    }
                }
                keptSkins.add(skin);
            }
        }
        findHeirs();
    }

    private void findHeirs() {
        Set<AttachmentRef> keyed = source.animations().stream()
                .flatMap(animation -> animation.timelines().stream())
                .flatMap(it -> it instanceof Timeline.OfAttachment own ? Stream.of(own.attachment()) : Stream.empty())
                .collect(Collectors.toSet());
        Map<Kin, AttachmentRef> byKin = new HashMap<>();
        for (AttachmentRef ref : moved.keySet()) {
            if (source.entry(ref).attachment() instanceof Attachment.LinkedMesh link && isOrphan(link)) {
                boolean inherits = link.inheritsTimelines();
                Kin kin = new Kin(
                        link.source(),
                        source.entry(ref).slot(),
                        inherits,
                        link.picture().sequence() != null,
                        inherits && keyed.contains(ref) ? ref : null);
                if (byKin.putIfAbsent(kin, ref) == null && inherits) {
                    inheritors
                            .computeIfAbsent(link.source(), unused -> new ArrayList<>())
                            .add(ref);
                }
                heirs.put(ref, byKin.getOrDefault(kin, ref));
            }
        }
    }

    private boolean isOrphan(Attachment start) {
        Attachment next = start;
        while (next instanceof Attachment.LinkedMesh link) {
            if (!moved.containsKey(link.source())) {
                return true;
            }
            next = source.entry(link.source()).attachment();
        }
        return false;
    }

    /** The animations keep their durations, though their last keys may be gone. */
    Rig rig() {
        List<List<Skin.Entry>> entries = keptSkins.stream()
                .<List<Skin.Entry>>map(it -> new ArrayList<>())
                .toList();
        moved.forEach((old, now) -> {
            Skin.Entry entry = source.entry(old);
            Attachment attachment = places.put(relinked(old, entry.attachment()), places.of(entry.attachment()));
            entries.get(now.skin())
                    .add(places.put(new Skin.Entry(entry.slot(), entry.key(), attachment), places.of(entry)));
        });
        List<Skin> skins = new ArrayList<>();
        for (int index : keptSkins) {
            Skin old = source.skins().get(index);
            skins.add(places.put(
                    new Skin(old.name(), entries.get(skins.size()), old.bones(), old.constraints()), places.of(old)));
        }
        return source.withSkins(skins)
                .withAnimations(source.animations().stream()
                        .map(it -> places.put(
                                it.withTimelines(it.timelines().stream()
                                        .flatMap(this::retargeted)
                                        .toList()),
                                places.of(it)))
                        .toList());
    }

    private Attachment relinked(AttachmentRef ref, Attachment attachment) {
        if (!(attachment instanceof Attachment.LinkedMesh link)) {
            return attachment;
        }
        if (ref.equals(heirs.get(ref))) {
            Attachment.Mesh mesh = source.geometryOf(link);
            return new Attachment.Mesh(
                    link.name(), link.picture(), mesh.vertices(), mesh.uvs(), mesh.triangles(), mesh.hull());
        }
        AttachmentRef target = Objects.requireNonNull(moved.get(heirs.getOrDefault(ref, link.source())));
        return new Attachment.LinkedMesh(link.name(), link.picture(), target, link.inheritsTimelines());
    }

    /** A timeline for each attachment that now has to name it. */
    private Stream<Timeline> retargeted(Timeline timeline) {
        if (!(timeline instanceof Timeline.OfAttachment own)) {
            return Stream.of(timeline);
        }
        AttachmentRef named = own.attachment();
        boolean deform = timeline instanceof Timeline.Deform;
        // A link that inherits ignores its own keys in most versions, and would start to obey them as a mesh.
        boolean ignored = heirs.containsKey(named)
                && source.entry(named).attachment() instanceof Attachment.LinkedMesh link
                && link.inheritsTimelines()
                && !source.has(
                        deform ? Behaviour.LINKED_MESH_KEEPS_OWN_DEFORM : Behaviour.LINKED_MESH_KEEPS_OWN_SEQUENCE);
        Stream<AttachmentRef> successors = inheritors.getOrDefault(named, List.of()).stream()
                .filter(ref -> deform
                        || ((Attachment.Textured) source.entry(ref).attachment())
                                        .picture()
                                        .sequence()
                                != null);
        return Stream.concat(ignored ? Stream.empty() : Stream.of(named), successors)
                .map(moved::get)
                .filter(Objects::nonNull)
                .map(ref -> timeline instanceof Timeline.Deform it
                        ? new Timeline.Deform(ref, it.keys())
                        : new Timeline.Frames(ref, ((Timeline.Frames) timeline).keys()))
                .map(it -> places.put(it, places.of(timeline)));
    }
}
