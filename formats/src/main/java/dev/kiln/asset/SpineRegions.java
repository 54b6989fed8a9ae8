package dev.kiln.asset;

import dev.kiln.Internal;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import dev.kiln.rig.Skin;
import java.util.Set;

/** Matches a skeleton's images with the regions of an atlas. */
@Internal
public final class SpineRegions {
    private SpineRegions() {}

    public static boolean areNeeded(Rig rig) {
        return rig.skins().stream()
                .flatMap(skin -> skin.entries().stream())
                .anyMatch(entry -> entry.attachment() instanceof Attachment.Textured);
    }

    /** One error for each image or sequence frame that has no region. */
    public static void reportMissing(Rig rig, Places places, Textures textures, Diagnostics diagnostics) {
        Set<String> regions = textures.atlas().regionsByName().keySet();
        String atlas = FileNames.name(textures.places().file());
        long frames = 0;
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                if (!(entry.attachment() instanceof Attachment.Textured textured)
                        || !hasSaneNames(textured.picture())) {
                    continue;
                }
                Location where = places.of(textured);
                Picture picture = textured.picture();
                frames += picture.sequence() == null ? 0 : picture.frameCount();
                Limit.FRAMES.check(frames, where);
                for (int frame = 0; frame < picture.frameCount(); frame++) {
                    String name = picture.regionName(frame);
                    if (!regions.contains(name)) {
                        diagnostics.add(
                                Rule.REGION_MISSING,
                                where,
                                user(rig, skin, entry) + " uses \"" + name + "\", which " + atlas + " lacks",
                                remedy(name, regions, diagnostics));
                    }
                }
            }
        }
    }

    /** The rig has not been through {@link RigIntegrity} yet, which will refuse such a sequence. */
    private static boolean hasSaneNames(Picture picture) {
        Picture.Sequence sequence = picture.sequence();
        return sequence == null || (sequence.count() <= Limit.COUNT.most() && sequence.digits() <= Byte.MAX_VALUE);
    }

    private static String user(Rig rig, Skin skin, Skin.Entry entry) {
        return "slot \"" + rig.slots().get(entry.slot()).name() + "\" of skin \"" + skin.name() + "\"";
    }

    private static String remedy(String name, Set<String> regions, Diagnostics diagnostics) {
        if (!name.equals(name.strip()) && regions.contains(name.strip())) {
            return "Did you mean \"" + name.strip() + "\"? An atlas drops the spaces around a name.";
        }
        return diagnostics.didYouMean(name, regions, "Pack the image, or name another atlas with --atlas.");
    }
}
