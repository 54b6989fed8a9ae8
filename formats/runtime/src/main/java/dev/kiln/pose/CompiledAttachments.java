package dev.kiln.pose;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All the attachments of a rig, with their keys turned into numbers. */
final class CompiledAttachments {
    /** The key number of nothing, and of a key that no skin has. */
    static final int NO_KEY = 0;

    final List<CompiledAttachment> all = new ArrayList<>();
    /** By skin name. Of two skins with one name the first counts. */
    final Map<String, List<CompiledAttachment>> bySkin = new HashMap<>();
    /** For each slot, the most numbers that a deform of one of its attachments has. */
    final int[] deformSizes;

    final int mostPoints;

    private final int[] firstOfSkin;

    private final List<Map<String, Integer>> keysOfSlot = new ArrayList<>();
    private final Map<Integer, List<CompiledAttachment>> inheritingLinks = new HashMap<>();
    private int keyCount = 1;

    CompiledAttachments(Rig rig) {
        deformSizes = new int[rig.slots().size()];
        firstOfSkin = new int[rig.skins().size()];
        rig.slots().forEach(slot -> keysOfSlot.add(new HashMap<>()));
        IdentityHashMap<Vertices, AttachmentPoints> shared = new IdentityHashMap<>();
        int most = 0;
        for (int skin = 0; skin < firstOfSkin.length; skin++) {
            firstOfSkin[skin] = all.size();
            for (Skin.Entry entry : rig.skins().get(skin).entries()) {
                Attachment attachment = entry.attachment();
                Vertices vertices = rig.verticesOf(attachment);
                AttachmentPoints geometry = vertices == null
                        ? rigidGeometry(attachment)
                        : shared.computeIfAbsent(vertices, AttachmentPoints::new);
                int key = keysOfSlot.get(entry.slot()).computeIfAbsent(entry.key(), name -> keyCount++);
                Picture picture = attachment instanceof Attachment.Textured drawn ? drawn.picture() : null;
                AttachmentRef ref = new AttachmentRef(skin, all.size() - firstOfSkin[skin]);
                all.add(new CompiledAttachment(all.size(), ref, entry.slot(), key, attachment, geometry, picture));
                deformSizes[entry.slot()] = Math.max(deformSizes[entry.slot()], geometry.deformSize());
                most = Math.max(most, geometry.count);
            }
            bySkin.putIfAbsent(rig.skins().get(skin).name(), List.copyOf(all.subList(firstOfSkin[skin], all.size())));
        }
        mostPoints = most;
        for (CompiledAttachment entry : all) {
            if (entry.attachment() instanceof Attachment.LinkedMesh link && link.inheritsTimelines()) {
                inheritingLinks
                        .computeIfAbsent(get(link.source()).id(), id -> new ArrayList<>())
                        .add(entry);
            }
        }
    }

    private static AttachmentPoints rigidGeometry(Attachment attachment) {
        if (attachment instanceof Attachment.Point point) {
            return new AttachmentPoints(Vertices.plain(Floats.of(point.x(), point.y())));
        }
        return AttachmentPoints.ofQuad((Attachment.Quad) attachment, 0, 0, 1, 1);
    }

    CompiledAttachment get(AttachmentRef ref) {
        return all.get(firstOfSkin[ref.skin()] + ref.entry());
    }

    int keyCount() {
        return keyCount;
    }

    int keyNumber(int slot, @Nullable String key) {
        return key == null ? NO_KEY : keysOfSlot.get(slot).getOrDefault(key, NO_KEY);
    }

    /** The attachments that obey a timeline of this attachment: itself and the linked meshes that inherit from it. */
    CompiledAttachment[] drivenBy(AttachmentRef ref, boolean linksKeepTheirOwn) {
        CompiledAttachment named = get(ref);
        List<CompiledAttachment> driven = new ArrayList<>(inheritingLinks.getOrDefault(named.id(), List.of()));
        boolean inherits = named.attachment() instanceof Attachment.LinkedMesh link && link.inheritsTimelines();
        if (!inherits || linksKeepTheirOwn) {
            driven.add(named);
        }
        return driven.toArray(new CompiledAttachment[0]);
    }
}
