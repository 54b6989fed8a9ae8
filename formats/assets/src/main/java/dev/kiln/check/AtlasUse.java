package dev.kiln.check;

import dev.kiln.atlas.Region;
import dev.kiln.files.NameVariants;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.spine.version.SpineVersion;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the checked skeletons take from one atlas. */
final class AtlasUse {
    /** In the composed Unicode form, as are {@link #meshRegions}. */
    final Set<String> regions = new HashSet<>();

    final Set<String> meshRegions = new HashSet<>();

    /** False once a skeleton could not be read in full, so that more may be in use. */
    boolean complete = true;

    boolean hasUsers;

    /** The oldest version among the skeletons. */
    @Nullable
    SpineVersion oldest;

    /** What a rig without faults uses. */
    static AtlasUse by(Rig rig) {
        AtlasUse use = new AtlasUse();
        use.hasUsers = true;
        use.oldest = SpineVersion.of(rig).orElse(null);
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                if (entry.attachment() instanceof Attachment.Textured textured) {
                    use.add(textured);
                }
            }
        }
        return use;
    }

    /** What a skeleton with faults uses. */
    static AtlasUse unknown() {
        AtlasUse use = new AtlasUse();
        use.hasUsers = true;
        use.complete = false;
        return use;
    }

    private void add(Attachment.Textured attachment) {
        for (int frame = 0; frame < attachment.picture().frameCount(); frame++) {
            String name = NameVariants.composed(attachment.picture().regionName(frame));
            regions.add(name);
            if (!(attachment instanceof Attachment.Quad)) {
                meshRegions.add(name);
            }
        }
    }

    void add(AtlasUse other) {
        regions.addAll(other.regions);
        meshRegions.addAll(other.meshRegions);
        complete &= other.complete;
        hasUsers |= other.hasUsers;
        if (oldest == null || (other.oldest != null && other.oldest.isBefore(oldest))) {
            oldest = other.oldest;
        }
    }

    /** Whether the region may be drawn only inside a mesh's outline, so that others can be packed into its corners. */
    boolean mayBeMesh(Region region) {
        return region.degrees() >= 180
                || meshRegions.contains(NameVariants.composed(region.name()))
                || (hasUsers && !includes(region));
    }

    boolean includes(Region region) {
        return regions.contains(NameVariants.composed(region.name()));
    }
}
