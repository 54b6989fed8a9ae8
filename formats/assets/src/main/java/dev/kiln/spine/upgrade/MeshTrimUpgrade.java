package dev.kiln.spine.upgrade;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Region;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigEdits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Spine 3.6 spreads a mesh over the stored rectangle of its region, whatever was trimmed from it. Later versions do
 * the same only for a region that says it was not trimmed, so such meshes get a second region that says so.
 *
 * @param rig with those meshes naming the new regions
 * @param atlas with the new regions, on the same pixels as the old
 */
@Internal
public record MeshTrimUpgrade(Rig rig, Atlas atlas) {
    private static final String SUFFIX = "-mesh";

    /** Changes nothing unless the rig has {@link Behaviour#MESH_IGNORES_TRIM} and a mesh on a trimmed region. */
    public static MeshTrimUpgrade of(Rig rig, Atlas atlas) {
        if (!rig.has(Behaviour.MESH_IGNORES_TRIM)) {
            return new MeshTrimUpgrade(rig, atlas);
        }
        Map<String, Region> byName = atlas.regionsByName();
        Map<String, Region> twins = new LinkedHashMap<>();
        UnaryOperator<Picture> untrimmed = picture -> {
            Region region = byName.get(picture.path());
            if (region == null || !region.isTrimmed()) {
                return picture;
            }
            Region twin = twins.computeIfAbsent(region.name(), name -> twin(region, byName));
            return new Picture(twin.name(), picture.color(), null);
        };
        Rig changed = RigEdits.withAttachments(rig, (ref, attachment) -> {
            if (attachment instanceof Attachment.Mesh it) {
                return new Attachment.Mesh(
                        it.name(), untrimmed.apply(it.picture()), it.vertices(), it.uvs(), it.triangles(), it.hull());
            }
            return attachment instanceof Attachment.LinkedMesh it
                    ? new Attachment.LinkedMesh(
                            it.name(), untrimmed.apply(it.picture()), it.source(), it.inheritsTimelines())
                    : attachment;
        });
        List<Region> regions = new ArrayList<>(atlas.regions());
        regions.addAll(twins.values());
        return new MeshTrimUpgrade(changed, new Atlas(atlas.pages(), regions, atlas.animations()));
    }

    private static Region twin(Region it, Map<String, Region> byName) {
        String name = it.name() + SUFFIX;
        while (byName.containsKey(name)) {
            name += SUFFIX;
        }
        Region twin = new Region(
                name,
                it.page(),
                it.x(),
                it.y(),
                it.width(),
                it.height(),
                it.degrees(),
                it.withoutTrim().trim());
        byName.put(name, twin);
        return twin;
    }
}
