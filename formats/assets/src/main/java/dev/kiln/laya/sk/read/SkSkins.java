package dev.kiln.laya.sk.read;

import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Places;
import dev.kiln.geometry.Affine;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.laya.sk.SkFile;
import dev.kiln.laya.sk.SkFile.SkAttachment;
import dev.kiln.laya.sk.SkFile.SkSkin;
import dev.kiln.laya.sk.SkFile.SkSlot;
import dev.kiln.laya.sk.SkPages;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Skin;
import dev.kiln.rig.UniqueNames;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The skins of a {@code .sk} as a rig's, and the keys by which its slots choose among their attachments. */
final class SkSkins {
    /** An attachment of the file, and where it went in the rig. */
    record Placed(SkAttachment source, AttachmentRef ref, String key) {}

    private final SkFile file;
    private final SkPages pages;
    private final Places places;
    private final int boneOffset;
    /** For each slot, a skin key for each position in its lists. */
    private final List<List<String>> keysByPosition = new ArrayList<>();

    private final List<List<Placed>> placedBySlot = new ArrayList<>();
    private final List<Skin> skins = new ArrayList<>();

    /** {@code boneOffset} is the rig's index of the file's first bone. */
    SkSkins(SkFile file, SkPages pages, Places places, int boneOffset) {
        this.file = file;
        this.pages = pages;
        this.places = places;
        this.boneOffset = boneOffset;
        for (SkSlot slot : file.slots()) {
            keysByPosition.add(keysByPosition(slot));
            placedBySlot.add(new ArrayList<>());
        }
        UniqueNames names = new UniqueNames();
        for (SkSkin skin : file.skins()) {
            // The first skin is the one that shows when the game chooses none.
            String name = names.unique(skins.isEmpty() ? Skin.DEFAULT : skin.name());
            skins.add(places.put(new Skin(name, entries(skin)), places.of(skin)));
        }
    }

    private List<String> keysByPosition(SkSlot slot) {
        List<String> keys = new ArrayList<>();
        UniqueNames names = new UniqueNames();
        for (SkSkin skin : file.skins()) {
            List<SkAttachment> list = skin.slots().getOrDefault(slot.name(), List.of());
            while (keys.size() < list.size()) {
                String name = list.get(keys.size()).name();
                keys.add(choosesByName() ? name : names.unique(name));
            }
        }
        return keys;
    }

    private boolean choosesByName() {
        return !file.attachmentNames().isEmpty();
    }

    private List<Skin.Entry> entries(SkSkin skin) {
        List<Skin.Entry> entries = new ArrayList<>();
        for (int slot = 0; slot < file.slots().size(); slot++) {
            List<SkAttachment> list =
                    skin.slots().getOrDefault(file.slots().get(slot).name(), List.of());
            Set<String> keys = new HashSet<>();
            for (int i = 0; i < list.size(); i++) {
                SkAttachment source = list.get(i);
                String key = choosesByName()
                        ? source.name()
                        : keysByPosition.get(slot).get(i);
                if (keys.add(key)) {
                    placedBySlot
                            .get(slot)
                            .add(new Placed(source, new AttachmentRef(skins.size(), entries.size()), key));
                    entries.add(new Skin.Entry(slot, key, places.put(attachment(source), places.of(source))));
                }
            }
            // A rig falls back on its default skin and Laya does not, so an undrawn point takes each missing key.
            for (Placed other : placedBySlot.get(slot)) {
                if (other.ref().skin() == 0 && keys.add(other.key())) {
                    entries.add(new Skin.Entry(slot, other.key(), new Attachment.Point(other.key(), 0, 0, 0)));
                }
            }
        }
        return entries;
    }

    private Attachment attachment(SkAttachment source) {
        if (source.kind() == SkAttachment.Kind.PATH) {
            Vertices vertices = vertices(source);
            Floats lengths = Floats.of(Arrays.copyOf(source.lengths().toArray(), vertices.count() / 3));
            return new Attachment.Spline(source.name(), vertices, lengths, false, true);
        }
        Region region = pages.regionOf(source);
        Picture picture = new Picture(region.name());
        if (source.kind() != SkAttachment.Kind.REGION) {
            Floats uvs = pages.withinRegion(source.uvs(), region);
            return new Attachment.Mesh(source.region(), picture, vertices(source), uvs, source.triangles(), 0);
        }
        LocalTransform place =
                file.yUp() ? source.placement() : source.placement().flipped();
        return new Attachment.Quad(
                source.region(),
                picture,
                (float) place.x(),
                (float) place.y(),
                (float) place.rotation(),
                (float) place.scaleX(),
                (float) place.scaleY(),
                source.width() != 0 ? source.width() : region.trim().sourceWidth(),
                source.height() != 0 ? source.height() : region.trim().sourceHeight());
    }

    private Vertices vertices(SkAttachment source) {
        Vertices own = source.vertices();
        Ints bones = Ints.of(own.bones().stream().map(bone -> bone + boneOffset).toArray());
        return new Vertices(inRigSpace(source, own.positions()), own.influenceCounts(), bones, own.weights());
    }

    /** Only a mesh that is not weighted is moved by its own placement. */
    private Floats inRigSpace(SkAttachment source, Floats points) {
        boolean placed =
                source.kind() == SkAttachment.Kind.MESH && !source.vertices().isWeighted();
        Affine own = placed ? source.placement().matrix() : Affine.IDENTITY;
        Affine toRig = file.yUp() ? own : Affine.FLIP_Y.times(own);
        float[] result = new float[points.size()];
        for (int i = 0; i + 1 < result.length; i += 2) {
            Affine.Point point = toRig.apply(points.get(i), points.get(i + 1));
            result[i] = (float) point.x();
            result[i + 1] = (float) point.y();
        }
        return Floats.of(result);
    }

    /** The values of a rig's deform key, from those of the file's. */
    Floats offsets(SkAttachment source, Floats keyed) {
        float[] offsets = inRigSpace(source, keyed).toArray();
        Floats rest = source.vertices().isWeighted()
                ? Floats.EMPTY
                : inRigSpace(source, source.vertices().positions());
        boolean moves = false;
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] -= rest.isEmpty() ? 0 : rest.get(i);
            moves |= offsets[i] != 0;
        }
        return moves ? Floats.of(offsets) : Floats.EMPTY;
    }

    List<Skin> skins() {
        return skins;
    }

    /** A slot's attachments in all skins. */
    List<Placed> of(int slot) {
        return placedBySlot.get(slot);
    }

    @Nullable
    String setupKey(int slot) {
        SkSlot source = file.slots().get(slot);
        if (SkFile.isAbsent(source.attachment())) {
            return keyAt(slot, source.attachmentIndex());
        }
        return keyNamed(slot, source.attachment());
    }

    /** What the attachment value of a slot node shows; null for nothing. */
    @Nullable
    String keyed(int slot, float value) {
        int index = value == (int) value ? (int) value : -1;
        if (!choosesByName()) {
            return keyAt(slot, index);
        }
        List<String> names = file.attachmentNames();
        return index >= 0 && index < names.size() ? keyNamed(slot, names.get(index)) : null;
    }

    private @Nullable String keyAt(int slot, int position) {
        List<String> keys = keysByPosition.get(slot);
        return position >= 0 && position < keys.size() ? keys.get(position) : null;
    }

    private @Nullable String keyNamed(int slot, String name) {
        return of(slot).stream()
                .filter(placed -> placed.source().name().equals(name))
                .map(Placed::key)
                .findFirst()
                .orElse(null);
    }

    /** Whether a key means a region in every skin that has it. */
    boolean isRegion(int slot, String key) {
        return of(slot).stream()
                .filter(placed -> placed.key().equals(key))
                .allMatch(placed -> placed.source().kind() == SkAttachment.Kind.REGION);
    }
}
