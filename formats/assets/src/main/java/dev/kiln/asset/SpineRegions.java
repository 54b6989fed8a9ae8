package dev.kiln.asset;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.NameVariants;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import dev.kiln.rig.Skin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Matches a skeleton's images with the regions of an atlas. */
@Internal
public final class SpineRegions {
    private SpineRegions() {}

    public static boolean areNeeded(Rig rig) {
        return rig.skins().stream()
                .flatMap(skin -> skin.entries().stream())
                .anyMatch(entry -> entry.attachment() instanceof Attachment.Textured);
    }

    /** The names of the regions that a rig shows, without sequences past the limit, which are a fault. */
    public static Set<String> namesIn(Rig rig) {
        Set<String> names = new LinkedHashSet<>();
        long frames = 0;
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                if (entry.attachment() instanceof Attachment.Textured textured && hasSaneNames(textured.picture())) {
                    Picture picture = textured.picture();
                    frames += picture.sequence() == null ? 0 : picture.frameCount();
                    for (int frame = 0; frame < picture.frameCount() && frames <= Limit.FRAMES.most(); frame++) {
                        names.add(picture.regionName(frame));
                    }
                }
            }
        }
        return names;
    }

    /** The textures with each region's name in the Unicode form that the rig asks for it by. */
    public static Textures spelledFor(Rig rig, Textures textures) {
        Atlas atlas = textures.atlas();
        Map<String, Region> byName = atlas.regionsByName();
        NameVariants inAtlas = new NameVariants(byName.keySet());
        Set<String> wanted = namesIn(rig);
        Places places = textures.places();
        List<Region> added = new ArrayList<>();
        Set<String> replaced = new HashSet<>();
        for (String name : wanted) {
            Region region = byName.get(inAtlas.of(name));
            if (region != null && !region.name().equals(name)) {
                added.add(places.put(region.withName(name), places.of(region)));
                replaced.add(region.name());
            }
        }
        if (added.isEmpty()) {
            return textures;
        }
        replaced.removeAll(wanted);
        List<Region> regions = Stream.concat(
                        atlas.regions().stream().filter(region -> !replaced.contains(region.name())), added.stream())
                .toList();
        return new Textures(new Atlas(atlas.pages(), regions, atlas.animations()), textures.images(), places);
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
