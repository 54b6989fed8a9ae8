package dev.kiln.laya.sk.write;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.bake.PagePatch;
import dev.kiln.bake.SlotTint;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.laya.sk.SkEncoder;
import dev.kiln.laya.sk.SkFile;
import dev.kiln.laya.sk.SkFile.SkAttachment;
import dev.kiln.laya.sk.SkFile.SkRegion;
import dev.kiln.laya.sk.SkFile.SkSkin;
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

/** A rig's skins and atlas as those of a {@code .sk}. Each frame of a sequence becomes an attachment of its own. */
final class SkSkinBuilder {
    /** One frame of an attachment, with its region in the source and what is copied for it. */
    private record Image(Attachment.Textured source, String name, Region region, PagePatch patch) {}

    private final SkBakeContext bake;
    private final Rig rig;
    private final Atlas atlas;
    private final Map<String, Region> regionsByName;
    private final Places places;
    private final Diagnostics diagnostics;
    private final SkBoneTable boneTable;
    private final UniqueNames regionNames = new UniqueNames();
    private final Map<List<Object>, SkRegion> table = new LinkedHashMap<>();
    /** By skin, then by the slot's name. */
    private final List<Map<String, List<Image>>> images = new ArrayList<>();

    SkSkinBuilder(SkBakeContext bake, Atlas atlas, SkBoneTable boneTable, Places places, Diagnostics diagnostics) {
        this.bake = bake;
        this.rig = bake.rig;
        this.atlas = atlas;
        this.regionsByName = atlas.regionsByName();
        this.boneTable = boneTable;
        this.places = places;
        this.diagnostics = diagnostics;
        findImages();
    }

    /** The name under which the file has one frame of what a skin key shows. */
    static String nameOf(String key, int frame) {
        // The engine reads "null" and "undefined" as no attachment.
        return frame == 0 && !SkFile.isAbsent(key) ? key : key + "#" + frame;
    }

    /** One timeline serves all skins, so each has as many frames under a key as the longest sequence there. */
    private void findImages() {
        Map<List<Object>, Integer> frameCounts = new HashMap<>();
        bake.mergedSkins.forEach(merged -> merged.entries()
                .forEach((slot, byKey) -> byKey.forEach((key, attachment) -> frameCounts.merge(
                        List.of(slot, key), attachment.picture().frameCount(), Math::max))));
        for (MergedSkin merged : bake.mergedSkins) {
            Map<String, List<Image>> slots = new LinkedHashMap<>();
            merged.entries().forEach((slot, byKey) -> {
                List<Image> ofSlot = new ArrayList<>();
                byKey.forEach((key, attachment) -> {
                    SlotTint tint = bake.tints.paintOf(slot, key, attachment);
                    // One more than fits is enough to be refused.
                    int count = Math.min(frameCounts.getOrDefault(List.of(slot, key), 1), SkEncoder.MOST_IN_BYTE + 1);
                    for (int frame = 0; frame < count; frame++) {
                        image(attachment, nameOf(key, frame), frame, tint).ifPresent(ofSlot::add);
                    }
                });
                slots.put(rig.slots().get(slot).name(), ofSlot);
            });
            images.add(slots);
        }
    }

    /** What the page must hold. */
    List<PagePatch> patches() {
        return images.stream()
                .flatMap(slots -> slots.values().stream())
                .flatMap(List::stream)
                .map(Image::patch)
                .distinct()
                .toList();
    }

    List<SkSkin> skins(SkTexture texture) {
        List<SkSkin> skins = new ArrayList<>();
        for (MergedSkin merged : bake.mergedSkins) {
            int index = skins.size();
            Map<String, List<SkAttachment>> slots = new LinkedHashMap<>();
            images.get(index)
                    .forEach((slot, ofSlot) -> slots.put(
                            slot,
                            ofSlot.stream()
                                    .map(it -> attachment(it, texture, index))
                                    .toList()));
            skins.add(new SkSkin(merged.name(), slots));
        }
        return skins;
    }

    /** The regions that the skins use. */
    List<SkRegion> regions() {
        return List.copyOf(table.values());
    }

    private Optional<Image> image(Attachment.Textured source, String name, int frame, SlotTint tint) {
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
        Page page = atlas.pages().get(region.page());
        return Optional.of(new Image(source, name, region, SkTexture.patchOf(rig, source, region, page, tint)));
    }

    private SkAttachment attachment(Image image, SkTexture texture, int skinIndex) {
        Attachment.Textured source = image.source;
        Region region = texture.place(image.region, image.patch);
        Page page = texture.page();
        // Games and tools see an attachment under its region's name, so that is the name which the source gave it.
        String label = source.picture().sequence() == null ? source.name() : region.name();
        String regionName = table.computeIfAbsent(
                        List.of(label, region), unused -> entry(regionNames.unique(label), region, page))
                .name();
        return source instanceof Attachment.Quad quad
                ? quad(quad, image.name, regionName, region, page)
                : mesh(rig.geometryOf(source), image.name, regionName, region, page, skinIndex);
    }

    /** The engine swaps the sizes of a region that is turned by 90 degrees, and cuts a rectangle back to its page. */
    private static SkRegion entry(String name, Region region, Page page) {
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

    private static SkAttachment quad(Attachment.Quad quad, String name, String regionName, Region region, Page page) {
        float[] corners = {0, 1, 1, 1, 1, 0, 0, 0};
        Floats uvs = Floats.of(region.withoutTrim().pageUvs(corners, page));
        // The engine draws nothing at a negative size, and takes a size of 0 for the image's own.
        LocalTransform placement = new LocalTransform(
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
                Vertices.plain(Floats.EMPTY),
                uvs,
                Ints.EMPTY,
                Floats.EMPTY);
    }

    private SkAttachment mesh(
            Attachment.Mesh mesh, String name, String regionName, Region region, Page page, int skinIndex) {
        Region mapped = rig.has(Behaviour.MESH_IGNORES_TRIM) ? region.withoutTrim() : region;
        Vertices vertices = mesh.vertices();
        Ints bones = Ints.of(vertices.bones().stream()
                .map(bone -> boneTable.indexOf(bone, skinIndex))
                .toArray());
        return new SkAttachment(
                regionName,
                name,
                SkAttachment.Kind.MESH,
                LocalTransform.IDENTITY,
                mapped.trim().sourceWidth(),
                mapped.trim().sourceHeight(),
                new Vertices(vertices.positions(), vertices.influenceCounts(), bones, vertices.weights()),
                Floats.of(mapped.pageUvs(mesh.uvs().toArray(), page)),
                mesh.triangles(),
                Floats.EMPTY);
    }
}
