package dev.kiln.laya;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.laya.SkFile.SkAttachment;
import dev.kiln.laya.SkFile.SkRegion;
import dev.kiln.laya.SkFile.SkSkin;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.UniqueNames;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A rig's skins and atlas as those of a {@code .sk}. Each frame of a sequence becomes an attachment of its own. */
final class SkWardrobe {
    private final Rig rig;
    private final Atlas atlas;
    private final Map<String, Region> regionsByName;
    private final Places places;
    private final Diagnostics diagnostics;
    private final SkRoster roster;
    private final UniqueNames regionNames = new UniqueNames();
    private final Map<List<String>, SkRegion> table = new LinkedHashMap<>();

    SkWardrobe(Rig rig, Atlas atlas, SkRoster roster, Places places, Diagnostics diagnostics) {
        this.rig = rig;
        this.atlas = atlas;
        this.regionsByName = atlas.regionsByName();
        this.roster = roster;
        this.places = places;
        this.diagnostics = diagnostics;
    }

    /** The name under which the file has one frame of what a skin key shows. */
    static String nameOf(String key, int frame) {
        // The engine takes two words for "none".
        return frame == 0 && !SkFile.isAbsent(key) ? key : key + "#" + frame;
    }

    /** One timeline serves all skins, so each has as many frames under a key as the longest sequence there. */
    List<SkSkin> skins(List<Outfit> outfits) {
        Map<List<Object>, Integer> frameCounts = new HashMap<>();
        outfits.forEach(outfit -> outfit.entries()
                .forEach((slot, byKey) -> byKey.forEach((key, attachment) -> frameCounts.merge(
                        List.of(slot, key), attachment.picture().frameCount(), Math::max))));
        List<SkSkin> skins = new ArrayList<>();
        for (Outfit outfit : outfits) {
            Map<String, List<SkAttachment>> slots = new LinkedHashMap<>();
            outfit.entries().forEach((slot, byKey) -> {
                List<SkAttachment> attachments = new ArrayList<>();
                byKey.forEach((key, attachment) -> {
                    // One more than fits is enough to be refused.
                    int count = Math.min(frameCounts.getOrDefault(List.of(slot, key), 1), SkEncoder.MOST_IN_BYTE + 1);
                    for (int frame = 0; frame < count; frame++) {
                        attachment(attachment, nameOf(key, frame), frame, skins.size())
                                .ifPresent(attachments::add);
                    }
                });
                slots.put(rig.slots().get(slot).name(), attachments);
            });
            skins.add(new SkSkin(outfit.name(), slots));
        }
        return skins;
    }

    /** The regions that the skins use. */
    List<SkRegion> regions() {
        return List.copyOf(table.values());
    }

    private Optional<SkAttachment> attachment(Attachment.Textured source, String name, int frame, int outfit) {
        Picture picture = source.picture();
        String path = picture.regionName(Math.min(frame, picture.frameCount() - 1));
        Region region = regionsByName.get(path);
        if (region == null) {
            diagnostics.add(
                    Rule.REGION_MISSING,
                    places.of(source),
                    "attachment \"" + source.name() + "\" uses \"" + path + "\", which the atlas lacks",
                    diagnostics.didYouMean(path, regionsByName.keySet(), "Give the right atlas with --atlas."));
            return Optional.empty();
        }
        // Games and tools see an attachment under its region's name, so that is the name which the source gave it.
        String label = picture.sequence() == null ? source.name() : path;
        String regionName = table.computeIfAbsent(
                        List.of(label, path), unused -> entry(regionNames.unique(label), region))
                .name();
        return Optional.of(
                source instanceof Attachment.Quad quad
                        ? quad(quad, name, regionName, region)
                        : mesh(rig.geometryOf(source), name, regionName, region, outfit));
    }

    /** The engine swaps the sizes of a region that is turned by 90 degrees, and cuts a rectangle back to its page. */
    private SkRegion entry(String name, Region region) {
        Page page = atlas.pages().get(region.page());
        Region.Trim trim = region.trim();
        boolean swapped = region.degrees() == 90;
        int width = swapped ? region.height() : region.width();
        int height = swapped ? region.width() : region.height();
        return new SkRegion(
                page.file(),
                name,
                Math.min(region.x(), page.width() - width),
                Math.min(region.y(), page.height() - height),
                width,
                height,
                trim.left(),
                trim.sourceHeight() - region.height() - trim.top(),
                swapped ? trim.sourceHeight() : trim.sourceWidth(),
                swapped ? trim.sourceWidth() : trim.sourceHeight());
    }

    private SkAttachment quad(Attachment.Quad quad, String name, String regionName, Region region) {
        float[] corners = {0, 1, 1, 1, 1, 0, 0, 0};
        Floats uvs =
                Floats.of(region.withoutTrim().pageUvs(corners, atlas.pages().get(region.page())));
        // The engine draws nothing at a negative size, and takes a size of 0 for the image's own.
        Placement placement = new Placement(
                quad.x(),
                quad.y(),
                quad.rotation(),
                quad.scaleX() * Math.signum(quad.width()),
                quad.scaleY() * Math.signum(quad.height()),
                0,
                0);
        return new SkAttachment(
                regionName,
                name,
                SkAttachment.Kind.REGION,
                placement,
                Math.abs(quad.width()),
                Math.abs(quad.height()),
                Ints.EMPTY,
                uvs,
                Floats.EMPTY,
                Ints.EMPTY,
                Floats.EMPTY);
    }

    private SkAttachment mesh(Attachment.Mesh mesh, String name, String regionName, Region region, int outfit) {
        Region mapped = rig.has(Behaviour.MESH_IGNORES_TRIM) ? region.withoutTrim() : region;
        Vertices vertices = mesh.vertices();
        IntStream.Builder bones = IntStream.builder();
        float[] weighted = new float[3 * vertices.weights().size()];
        int influence = 0;
        for (int count : vertices.influenceCounts().toArray()) {
            bones.add(count);
            for (int end = influence + count; influence < end; influence++) {
                bones.add(roster.indexOf(vertices.bones().get(influence), outfit));
                weighted[3 * influence] = vertices.positions().get(2 * influence);
                weighted[3 * influence + 1] = vertices.positions().get(2 * influence + 1);
                weighted[3 * influence + 2] = vertices.weights().get(influence);
            }
        }
        return new SkAttachment(
                regionName,
                name,
                SkAttachment.Kind.MESH,
                Placement.IDENTITY,
                mapped.trim().sourceWidth(),
                mapped.trim().sourceHeight(),
                Ints.of(bones.build().toArray()),
                Floats.of(mapped.pageUvs(mesh.uvs().toArray(), atlas.pages().get(region.page()))),
                vertices.isWeighted() ? Floats.of(weighted) : vertices.positions(),
                mesh.triangles(),
                Floats.EMPTY);
    }
}
