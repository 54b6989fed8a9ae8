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

    /** A skin's entry that shows an image. */
    record Use(Skin skin, int slot, Attachment.Textured attachment) {}

    static List<Use> usesIn(Rig rig) {
        List<Use> uses = new ArrayList<>();
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                if (entry.attachment() instanceof Attachment.Textured textured) {
                    uses.add(new Use(skin, entry.slot(), textured));
                }
            }
        }
        return uses;
    }

    public static boolean areNeeded(Rig rig) {
        return !usesIn(rig).isEmpty();
    }

    /** The names of the regions that a rig shows, without sequences past the limit, which are a fault. */
    public static Set<String> namesIn(Rig rig) {
        Set<String> names = new LinkedHashSet<>();
        long frames = 0;
        for (Use use : usesIn(rig)) {
            Picture picture = use.attachment.picture();
            frames += picture.sequence() == null ? 0 : frameCount(picture);
            for (int frame = 0; frame < frameCount(picture) && frames <= Limit.FRAMES.most(); frame++) {
                names.add(picture.regionName(frame));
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
        for (Use use : usesIn(rig)) {
            Location where = places.of(use.attachment);
            Picture picture = use.attachment.picture();
            frames += picture.sequence() == null ? 0 : frameCount(picture);
            Limit.FRAMES.check(frames, where);
            for (int frame = 0; frame < frameCount(picture); frame++) {
                String name = picture.regionName(frame);
                if (!regions.contains(name)) {
                    String user =
                            "slot \"" + rig.slots().get(use.slot).name() + "\" of skin \"" + use.skin.name() + "\"";
                    String problem = user + " uses \"" + name + "\", which " + atlas + " lacks";
                    diagnostics.add(Rule.REGION_MISSING, where, problem, remedy(name, regions, diagnostics));
                }
            }
        }
    }

    /** 0 for an absurd sequence. The rig has not been through {@link RigIntegrity} yet, which will refuse it. */
    private static int frameCount(Picture picture) {
        Picture.Sequence sequence = picture.sequence();
        boolean absurd =
                sequence != null && (sequence.count() > Limit.COUNT.most() || sequence.digits() > Byte.MAX_VALUE);
        return absurd ? 0 : picture.frameCount();
    }

    private static String remedy(String name, Set<String> regions, Diagnostics diagnostics) {
        if (!name.equals(name.strip()) && regions.contains(name.strip())) {
            return "Did you mean \"" + name.strip() + "\"? An atlas drops the spaces around a name.";
        }
        return diagnostics.didYouMean(name, regions, "Pack the image, or name another atlas with --atlas.");
    }
}
