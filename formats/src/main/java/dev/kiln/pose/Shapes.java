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
final class Shapes {
    /** The key number of nothing, and of a key that no skin has. */
    static final int NO_KEY = 0;

    final List<Shape> all = new ArrayList<>();
    /** For each slot, the most numbers that a deform of one of its attachments has. */
    final int[] deformSizes;

    final int mostPoints;

    private final int[] firstOfSkin;
    private final List<Map<String, Integer>> keysOfSlot = new ArrayList<>();
    private final Map<Integer, List<Shape>> heirs = new HashMap<>();
    private int keyCount = 1;

    Shapes(Rig rig) {
        deformSizes = new int[rig.slots().size()];
        firstOfSkin = new int[rig.skins().size()];
        rig.slots().forEach(slot -> keysOfSlot.add(new HashMap<>()));
        IdentityHashMap<Vertices, Geometry> shared = new IdentityHashMap<>();
        int most = 0;
        for (int skin = 0; skin < firstOfSkin.length; skin++) {
            firstOfSkin[skin] = all.size();
            for (Skin.Entry entry : rig.skins().get(skin).entries()) {
                Attachment attachment = entry.attachment();
                Vertices vertices = rig.verticesOf(attachment);
                Geometry geometry =
                        vertices == null ? rigidGeometry(attachment) : shared.computeIfAbsent(vertices, Geometry::new);
                int key = keysOfSlot.get(entry.slot()).computeIfAbsent(entry.key(), name -> keyCount++);
                Picture picture = attachment instanceof Attachment.Textured drawn ? drawn.picture() : null;
                AttachmentRef ref = new AttachmentRef(skin, all.size() - firstOfSkin[skin]);
                all.add(new Shape(all.size(), ref, entry.slot(), key, attachment, geometry, picture));
                deformSizes[entry.slot()] = Math.max(deformSizes[entry.slot()], geometry.deformSize());
                most = Math.max(most, geometry.count);
            }
        }
        mostPoints = most;
        for (Shape shape : all) {
            if (shape.attachment() instanceof Attachment.LinkedMesh link && link.inheritsTimelines()) {
                heirs.computeIfAbsent(get(link.source()).id(), id -> new ArrayList<>())
                        .add(shape);
            }
        }
    }

    private static Geometry rigidGeometry(Attachment attachment) {
        if (attachment instanceof Attachment.Point point) {
            return new Geometry(Vertices.plain(Floats.of(point.x(), point.y())));
        }
        return Geometry.ofQuad((Attachment.Quad) attachment, 0, 0, 1, 1);
    }

    Shape get(AttachmentRef ref) {
        return all.get(firstOfSkin[ref.skin()] + ref.entry());
    }

    int keyCount() {
        return keyCount;
    }

    int keyNumber(int slot, @Nullable String key) {
        return key == null ? NO_KEY : keysOfSlot.get(slot).getOrDefault(key, NO_KEY);
    }

    /** The shapes that obey a timeline of this attachment: itself and the linked meshes that inherit from it. */
    Shape[] drivenBy(AttachmentRef ref, boolean heirsKeepTheirOwn) {
        Shape named = get(ref);
        List<Shape> driven = new ArrayList<>(heirs.getOrDefault(named.id(), List.of()));
        boolean isHeir = named.attachment() instanceof Attachment.LinkedMesh link && link.inheritsTimelines();
        if (!isHeir || heirsKeepTheirOwn) {
            driven.add(named);
        }
        return driven.toArray(new Shape[0]);
    }
}
