package dev.kiln.laya.sk;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.ByteWriter;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.laya.sk.SkFile.SkAttachment;
import dev.kiln.laya.sk.SkFile.SkBone;
import dev.kiln.laya.sk.SkFile.SkClip;
import dev.kiln.laya.sk.SkFile.SkDeform;
import dev.kiln.laya.sk.SkFile.SkDeformKey;
import dev.kiln.laya.sk.SkFile.SkEvent;
import dev.kiln.laya.sk.SkFile.SkNode;
import dev.kiln.laya.sk.SkFile.SkRegion;
import dev.kiln.laya.sk.SkFile.SkSkin;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.UniqueNames;
import dev.kiln.rig.Vertices;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a baked {@code .sk}: one with no constraints, whose nodes each have one set of interpolation methods. Refuses
 * a count that its field cannot hold.
 */
@Internal
public final class SkEncoder {
    public static final int MOST_IN_BYTE = 0xff;

    private static final int MOST_SIGNED = Short.MAX_VALUE;
    private static final int MOST_UNSIGNED = 0xffff;
    private static final int SHARED_METHODS = 1;

    private final SkFile file;
    private final Location where;
    private final ByteWriter formats = new ByteWriter(ByteOrder.LITTLE_ENDIAN);
    private final Map<Floats, Integer> formatOffsets = new HashMap<>();
    private final Map<String, Integer> nameIndexes = new LinkedHashMap<>();
    private ByteWriter out = new ByteWriter(ByteOrder.LITTLE_ENDIAN);

    private SkEncoder(SkFile file, Location where) {
        this.file = file;
        this.where = where;
    }

    /** Throws an {@link AssetException} at {@code where} for what is past the format's limits. */
    public static byte[] encode(SkFile file, Location where) {
        return new SkEncoder(file, where).parts();
    }

    private byte[] parts() {
        int clipCount = fit(file.clips().size(), MOST_IN_BYTE, "animations");
        byte[] keys = part(() -> file.clips().forEach(this::clipKeys));
        byte[] skeleton = part(this::skeleton);
        return part(() -> {
            text(SkFile.SIGNATURE + file.version());
            // What the IDE writes for Spine art.
            text("DragonBone");
            names(List.copyOf(nameIndexes.keySet()), "the names of animations, bones and slots");
            out.u8(clipCount);
            int formatsAt = out.size() + 2 * Integer.BYTES + 1 + keys.length;
            out.i32(formatsAt).i32(formatsAt + formats.size()).u8(0);
            out.bytes(keys).bytes(formats.toByteArray()).bytes(skeleton);
        });
    }

    private byte[] part(Runnable content) {
        out = new ByteWriter(ByteOrder.LITTLE_ENDIAN);
        content.run();
        return out.toByteArray();
    }

    private int fit(int count, int most, String what) {
        if (count > most) {
            throw new AssetException(
                    Rule.LIMIT_EXCEEDED,
                    where,
                    "a .sk holds at most " + most + " " + what + ", and this one needs " + count,
                    "Simplify or split the asset, or play it with one of the Spine runtimes that ship with Laya.");
        }
        return count;
    }

    private void text(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.u16(fit(bytes.length, MOST_UNSIGNED, "bytes in a text")).bytes(bytes);
    }

    private void names(List<String> names, String what) {
        for (String name : names) {
            if (name.contains("\n")) {
                throw new AssetException(
                        Rule.NAME_INVALID,
                        where,
                        "a .sk cannot hold the name \"" + name.replace("\n", "\\n") + "\", which has a line break",
                        "Rename it.");
            }
        }
        String joined = String.join("\n", names);
        fit(joined.getBytes(StandardCharsets.UTF_8).length, MOST_UNSIGNED, "bytes in " + what);
        text(joined);
    }

    private void nameIndex(String name) {
        out.u16(fit(nameIndexes.computeIfAbsent(name, unused -> nameIndexes.size()), MOST_SIGNED, "names"));
    }

    private <T> void list(List<T> items, String what, Consumer<T> item) {
        out.u16(fit(items.size(), MOST_SIGNED, what));
        items.forEach(item);
    }

    private void shorts(Ints values, int most, String what) {
        out.u16(fit(values.size(), most, what));
        values.stream().forEach(out::u16);
    }

    private void floats(Floats values, int most, String what) {
        out.u16(fit(values.size(), most, what)).floats(values.toArray());
    }

    private void numbers(double... values) {
        Arrays.stream(values).forEach(value -> out.f32((float) value));
    }

    private void clipKeys(SkClip clip) {
        List<SkNode> nodes =
                Stream.concat(clip.bones().stream(), clip.slots().stream()).toList();
        nameIndex(clip.name());
        out.f32(clip.duration());
        out.u8(fit(nodes.size(), MOST_IN_BYTE, "bones and keyed slots in an animation (\"" + clip.name() + "\")"));
        nodes.forEach(this::node);
    }

    private void node(SkNode node) {
        nameIndex(node.name());
        out.u16(-1).u8(SHARED_METHODS);
        out.i32(formatOffsets.computeIfAbsent(node.keys().get(0).curves(), this::addFormat));
        out.u16(0); // no extra bytes
        out.u16(fit(node.keys().size(), MOST_UNSIGNED, "keys for one bone or slot"));
        node.keys().forEach(key -> out.f32(key.span()).floats(key.values().toArray()));
    }

    private int addFormat(Floats methods) {
        int offset = formats.size();
        formats.u16(methods.size());
        IntStream.range(0, methods.size()).forEach(i -> formats.u8((int) methods.get(i)));
        return offset;
    }

    private void skeleton() {
        out.i32(file.regions().size());
        names(
                file.regions().stream()
                        .flatMap(it -> Stream.of(it.page(), it.name()))
                        .toList(),
                "the names of regions");
        for (SkRegion it : file.regions()) {
            out.floats(it.x(), it.y(), it.width(), it.height());
            out.floats(it.offsetX(), it.offsetY(), it.sourceWidth(), it.sourceHeight());
        }
        list(
                file.clips(),
                "animations",
                clip -> out.u16(clip.bones().size())
                        .u16(clip.slots().size())
                        .u16(0)
                        .u16(0));
        bones();
        out.u16(0).u16(0).u16(0); // no IK, transform or path constraints
        list(file.clips(), "animations", clip -> deforms(clip.deforms()));
        list(
                file.clips(),
                "animations",
                clip -> list(clip.orders(), "draw order keys", order -> {
                    out.f32(order.time());
                    shorts(order.slots(), MOST_SIGNED, "slots");
                }));
        list(file.clips(), "animations", clip -> list(clip.events(), "events in an animation", this::event));
        list(file.attachmentNames(), "attachment names", this::text);
        list(file.slots(), "slots", slot -> {
            List.of(slot.name(), boneName(slot.bone()), slot.attachment()).forEach(this::text);
            out.u16(slot.attachmentIndex());
        });
        skins();
        out.bool(file.yUp());
    }

    /** The root's parent must be a name, and that of no bone. */
    private String boneName(int bone) {
        if (bone >= 0) {
            return file.bones().get(bone).name();
        }
        UniqueNames names = new UniqueNames();
        file.bones().forEach(it -> names.unique(it.name()));
        return names.unique("undefined");
    }

    private void bones() {
        list(file.bones(), "bones", bone -> {
            text(bone.name());
            text(boneName(bone.parent()));
            out.f32(bone.length()).bool(bone.noRotation()).bool(bone.noScale());
        });
        out.u16(SkFile.BONE_CHANNELS);
        out.u16(fit(file.bones().size(), MOST_UNSIGNED / SkFile.BONE_CHANNELS, "bones") * SkFile.BONE_CHANNELS);
        for (SkBone bone : file.bones()) {
            LocalTransform it = bone.setup();
            numbers(it.scaleX(), it.rotation(), bone.secondRotation(), it.scaleY());
            numbers(it.x(), it.y(), it.shearX(), it.shearY());
        }
    }

    private void deforms(List<SkDeform> deforms) {
        Map<String, List<SkDeform>> bySkin = deforms.stream()
                .collect(Collectors.groupingBy(SkDeform::skin, LinkedHashMap::new, Collectors.toList()));
        out.u8(fit(bySkin.size(), MOST_IN_BYTE, "skins"));
        bySkin.forEach((skin, ofSkin) -> {
            text(skin);
            // The engine does not mind which group a timeline is in, so there is one.
            out.u16(1);
            list(ofSkin, "deformed meshes", deform -> {
                out.u16(deform.slot());
                text(deform.attachment());
                list(deform.keys(), "deform keys for one mesh", key -> deformKey(key, deform.attachment()));
            });
        });
    }

    private void deformKey(SkDeformKey key, String mesh) {
        out.bool(key.linear()).f32(key.time());
        floats(key.vertices(), MOST_SIGNED, "numbers in a deform key (\"" + mesh + "\")");
    }

    private void event(SkEvent keyed) {
        Event event = keyed.event();
        text(event.name());
        if (file.version().equals(SkFile.AUDIO_VERSION)) {
            text(Objects.requireNonNullElse(event.audio(), SkFile.NO_TEXT));
        }
        out.i32(event.intValue()).f32(event.floatValue());
        text(event.text());
        out.f32(keyed.time());
    }

    private void skins() {
        List<String> names = new ArrayList<>();
        for (SkSkin skin : file.skins()) {
            names.add(skin.name());
            skin.slots().forEach((slot, attachments) -> {
                names.add(slot);
                attachments.forEach(it -> names.addAll(List.of(it.region(), it.name())));
            });
        }
        names(names, "the names of skins and their attachments");
        out.u8(fit(file.skins().size(), MOST_IN_BYTE, "skins"));
        for (SkSkin skin : file.skins()) {
            out.u8(fit(skin.slots().size(), MOST_IN_BYTE, "slots in a skin (\"" + skin.name() + "\")"));
            skin.slots().forEach((slot, attachments) -> {
                out.u8(fit(attachments.size(), MOST_IN_BYTE, "attachments in a slot (\"" + slot + "\")"));
                attachments.forEach(this::attachment);
            });
        }
    }

    private void attachment(SkAttachment attachment) {
        LocalTransform it = attachment.placement();
        numbers(it.scaleX(), it.rotation(), it.rotation(), it.scaleY(), it.x(), it.y());
        out.floats(attachment.width(), attachment.height()).u8(attachment.kind().ordinal());
        out.u16(0); // only a path counts its numbers here
        String what = "numbers in an array of a mesh (\"" + attachment.name() + "\")";
        Vertices vertices = attachment.vertices();
        IntStream.Builder bones = IntStream.builder();
        float[] weighted = new float[3 * vertices.weights().size()];
        int influence = 0;
        for (int count : vertices.influenceCounts().toArray()) {
            bones.add(count);
            for (int end = influence + count; influence < end; influence++) {
                bones.add(vertices.bones().get(influence));
                weighted[3 * influence] = vertices.positions().get(2 * influence);
                weighted[3 * influence + 1] = vertices.positions().get(2 * influence + 1);
                weighted[3 * influence + 2] = vertices.weights().get(influence);
            }
        }
        shorts(Ints.of(bones.build().toArray()), MOST_UNSIGNED, what);
        floats(attachment.uvs(), MOST_UNSIGNED, what);
        floats(vertices.isWeighted() ? Floats.of(weighted) : vertices.positions(), MOST_UNSIGNED, what);
        shorts(attachment.triangles(), MOST_UNSIGNED, what);
        out.u16(0).u16(0); // an unused array, and a path's lengths
    }
}
