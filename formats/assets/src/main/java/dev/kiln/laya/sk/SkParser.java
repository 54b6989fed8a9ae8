package dev.kiln.laya.sk;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Source;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.laya.sk.SkFile.SkAttachment;
import dev.kiln.laya.sk.SkFile.SkBone;
import dev.kiln.laya.sk.SkFile.SkClip;
import dev.kiln.laya.sk.SkFile.SkDeform;
import dev.kiln.laya.sk.SkFile.SkDeformKey;
import dev.kiln.laya.sk.SkFile.SkEvent;
import dev.kiln.laya.sk.SkFile.SkIk;
import dev.kiln.laya.sk.SkFile.SkNode;
import dev.kiln.laya.sk.SkFile.SkOrder;
import dev.kiln.laya.sk.SkFile.SkPath;
import dev.kiln.laya.sk.SkFile.SkRegion;
import dev.kiln.laya.sk.SkFile.SkSkin;
import dev.kiln.laya.sk.SkFile.SkSlot;
import dev.kiln.laya.sk.SkFile.SkTransform;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads the bytes of a {@code .sk} file. Every bone index and every array size in the result has been checked. */
@Internal
public final class SkParser {
    private static final int BONE_CHANNELS_WITHOUT_SHEAR = 6;

    private final SkBytes in;
    private final Places places;
    private final Map<String, Integer> boneIndexes = new HashMap<>();
    private int boneCount;

    private SkParser(Source source, Places places) {
        this.in = new SkBytes(source);
        this.places = places;
    }

    /** Throws an {@link AssetException} at the first fault, since nothing after one can be found. */
    public static SkFile parse(Source source, Places places) {
        if (!source.hasSignature(Short.BYTES, SkFile.SIGNATURE)) {
            throw new AssetException(
                    Rule.HEADER_INVALID,
                    Location.atByte(source.file(), 0),
                    "the file does not begin with \"" + SkFile.SIGNATURE + "\", so it is no Laya skeleton",
                    "Convert it again.");
        }
        return new SkParser(source, places).file();
    }

    private SkFile file() {
        String version = version();
        boolean dragonBones = in.text().equals("Dragon");
        List<String> names = in.names();
        int clipCount = in.u8();
        SkKeysParser keysParser = new SkKeysParser(in, names, in.u32());
        long skeletonAt = in.u32();
        in.skip(1);
        List<SkKeysParser.Keyed> keyed = in.list(clipCount, keysParser::animation);

        in.seek(skeletonAt);
        List<SkRegion> regions = regions();
        List<Ints> runs = nodeCounts(clipCount);
        List<SkBone> bones = bones();
        List<SkIk> iks = placed(in.u16(), this::ik);
        List<SkTransform> transforms = placed(in.u16(), this::transform);
        List<SkPath> paths = placed(in.u16(), this::path);
        List<List<SkDeform>> deforms = in.list(in.i16(), this::deforms);
        List<List<SkOrder>> orders = in.list(in.i16(), () -> placed(in.i16(), this::order));
        boolean audio = version.equals(SkFile.AUDIO_VERSION);
        List<List<SkEvent>> events = in.list(in.i16(), () -> in.list(in.i16(), () -> event(audio)));
        List<String> attachmentNames = in.list(in.i16(), in::text);
        List<SkSlot> slots = placed(in.i16(), this::slot);
        Iterator<String> skinNames = in.names().iterator();
        List<SkSkin> skins = placed(in.u8(), () -> skin(skinNames));
        boolean yUp = in.u8() == 1;

        List<SkClip> clips = new ArrayList<>();
        for (int i = 0; i < clipCount; i++) {
            clips.add(clip(keyed.get(i), runs.get(i), orNone(deforms, i), orNone(orders, i), orNone(events, i)));
        }
        return new SkFile(
                version,
                dragonBones,
                yUp,
                regions,
                bones,
                iks,
                transforms,
                paths,
                attachmentNames,
                slots,
                skins,
                clips);
    }

    private String version() {
        String header = in.text();
        String version = header.substring(Math.min(header.length(), SkFile.SIGNATURE.length()));
        if (!version.equals(SkFile.BASE_VERSION) && !version.equals(SkFile.AUDIO_VERSION)) {
            throw new AssetException(
                    Rule.VERSION_UNSUPPORTED,
                    Location.atByte(places.file(), 0),
                    "this is a Laya skeleton of version \"" + version + "\"; Kiln reads 1.6.0 and 1.7.0",
                    "Convert its Spine or DragonBones source again.");
        }
        return version;
    }

    private static <T> List<T> orNone(List<List<T>> lists, int index) {
        return index < lists.size() ? lists.get(index) : List.of();
    }

    /** For each animation, how many of its nodes are bones, slots, IK constraints and paths. */
    private List<Ints> nodeCounts(int clipCount) {
        int count = in.u16();
        if (count < clipCount) {
            throw in.fault(Rule.MALFORMED_FILE, "a table covers " + count + " of the " + clipCount + " animations");
        }
        return in.list(count, () -> Ints.of(in.u16(), in.u16(), in.u16(), in.u16()));
    }

    private <T> List<T> placed(int count, Supplier<T> item) {
        return in.list(count, () -> {
            Location where = in.location();
            return places.put(item.get(), where);
        });
    }

    private SkClip clip(
            SkKeysParser.Keyed keyed, Ints runs, List<SkDeform> deforms, List<SkOrder> orders, List<SkEvent> events) {
        if (runs.stream().sum() > keyed.nodes().size()) {
            throw new AssetException(
                    Rule.MALFORMED_FILE,
                    keyed.where(),
                    "animation \"" + keyed.name() + "\" has " + keyed.nodes().size() + " of its "
                            + runs.stream().sum() + " nodes",
                    "A .sk holds at most 255 bones, keyed slots and keyed constraints. Remove some and convert again.");
        }
        List<List<SkNode>> sorted = new ArrayList<>();
        int start = 0;
        for (int length : runs.toArray()) {
            sorted.add(keyed.nodes().subList(start, start + length));
            start += length;
        }
        SkClip clip = new SkClip(
                keyed.name(),
                keyed.duration(),
                sorted.get(0),
                sorted.get(1),
                sorted.get(2),
                sorted.get(3),
                deforms,
                orders,
                events);
        return places.put(clip, keyed.where());
    }

    private List<SkRegion> regions() {
        int count = in.i32();
        Iterator<String> names = in.names().iterator();
        return placed(count, () -> {
            String page = next(names);
            String name = next(names);
            float x = in.numberOr(0);
            float y = in.numberOr(0);
            float w = in.numberOr(0);
            float h = in.numberOr(0);
            return new SkRegion(page, name, x, y, w, h, in.numberOr(0), in.numberOr(0), in.numberOr(w), in.numberOr(h));
        });
    }

    private String next(Iterator<String> names) {
        if (!names.hasNext()) {
            throw in.fault(Rule.MALFORMED_FILE, "a list of names ends early");
        }
        return names.next();
    }

    private List<SkBone> bones() {
        List<SkBone> unposed = placed(in.i16(), () -> {
            String name = in.text();
            int parent = boneIndexes.getOrDefault(in.text(), -1);
            boneIndexes.put(name, boneCount++);
            return new SkBone(name, parent, in.numberOr(0), in.u8() == 1, in.u8() == 1, LocalTransform.IDENTITY, 0);
        });
        int width = in.u16();
        int floats = in.u16();
        if ((width != SkFile.BONE_CHANNELS && width != BONE_CHANNELS_WITHOUT_SHEAR) || floats != width * boneCount) {
            throw in.fault(
                    Rule.MALFORMED_FILE,
                    "the setup pose has " + floats + " numbers, " + width + " to a bone, for " + boneCount + " bones");
        }
        List<SkBone> bones = new ArrayList<>();
        for (SkBone header : unposed) {
            float[] pose = Arrays.copyOf(in.numbers(width).toArray(), SkFile.BONE_CHANNELS);
            LocalTransform setup = new LocalTransform(pose[4], pose[5], pose[1], pose[0], pose[3], pose[6], pose[7]);
            SkBone bone = new SkBone(
                    header.name(),
                    header.parent(),
                    header.length(),
                    header.noRotation(),
                    header.noScale(),
                    setup,
                    pose[2]);
            bones.add(places.put(bone, places.of(header)));
        }
        return bones;
    }

    private int bone() {
        return in.index(in.i16(), boneCount, "bone");
    }

    private int namedBone() {
        in.skip(in.u16());
        return bone();
    }

    private Ints boneList(Supplier<Integer> bone) {
        return Ints.of(in.list(in.u16(), bone).stream().mapToInt(it -> it).toArray());
    }

    private SkIk ik() {
        Ints bones = boneList(this::namedBone);
        return new SkIk(in.text(), bones, namedBone(), in.numberOr(1), in.numberOr(1));
    }

    private SkTransform transform() {
        Ints bones = boneList(this::bone);
        String name = in.text();
        int target = bone();
        SkTransform.Mixes mixes = new SkTransform.Mixes(in.numberOr(0), in.numberOr(0), in.numberOr(0), in.numberOr(0));
        float rotation = in.numberOr(0);
        LocalTransform offsets = new LocalTransform(
                in.numberOr(0), in.numberOr(0), rotation, in.numberOr(0), in.numberOr(0), 0, in.numberOr(0));
        return new SkTransform(name, bones, target, mixes, offsets);
    }

    private SkPath path() {
        String name = in.text();
        Ints bones = boneList(this::bone);
        List<String> texts = in.list(4, in::text);
        float rotation = in.numberOr(0);
        float position = in.numberOr(0);
        float spacing = in.numberOr(0);
        in.skip(Float.BYTES); // the rotate mix, which the engine never reads
        return new SkPath(
                name,
                bones,
                texts.get(0),
                texts.get(1),
                texts.get(2),
                texts.get(3),
                rotation,
                position,
                spacing,
                in.numberOr(1));
    }

    private List<SkDeform> deforms() {
        List<SkDeform> deforms = new ArrayList<>();
        for (int skins = in.u8(); skins > 0; skins--) {
            String skin = in.text();
            for (int slots = in.count(in.i16(), Short.BYTES); slots > 0; slots--) {
                deforms.addAll(placed(
                        in.i16(), () -> new SkDeform(skin, in.i16(), in.text(), in.list(in.i16(), this::deformKey))));
            }
        }
        return deforms;
    }

    private SkDeformKey deformKey() {
        return new SkDeformKey(in.u8() == 1, in.number(), in.numbers(in.i16()));
    }

    private SkOrder order() {
        return new SkOrder(in.number(), in.shorts());
    }

    private SkEvent event(boolean hasAudio) {
        String name = in.text();
        String audio = hasAudio ? in.text() : "";
        int intValue = in.i32();
        float floatValue = in.numberOr(0);
        String text = in.text();
        Event event = new Event(
                name,
                intValue,
                floatValue,
                SkFile.isAbsent(text) ? "" : text,
                audio.isEmpty() || SkFile.isAbsent(audio) ? null : audio,
                1,
                0);
        return new SkEvent(in.numberOr(0), event);
    }

    private SkSlot slot() {
        String name = in.text();
        String boneName = in.text();
        Integer bone = boneIndexes.get(boneName);
        if (bone == null) {
            throw in.fault(
                    Rule.REFERENCE_MISSING,
                    "slot \"" + name + "\" is on bone \"" + boneName + "\", which is not there");
        }
        return new SkSlot(name, bone, in.text(), in.i16());
    }

    private SkSkin skin(Iterator<String> names) {
        String name = next(names);
        Map<String, List<SkAttachment>> slots = new LinkedHashMap<>();
        for (int count = in.u8(); count > 0; count--) {
            slots.put(next(names), placed(in.u8(), () -> attachment(next(names), next(names))));
        }
        return new SkSkin(name, slots);
    }

    private SkAttachment attachment(String region, String name) {
        float scaleX = in.numberOr(1);
        float rotation = in.numberOr(0);
        in.skip(Float.BYTES); // the rotation again
        float scaleY = in.numberOr(1);
        LocalTransform placement = new LocalTransform(in.numberOr(0), in.numberOr(0), rotation, scaleX, scaleY, 0, 0);
        float width = in.numberOr(0);
        float height = in.numberOr(0);
        int type = in.u8();
        if (type >= SkAttachment.Kind.values().length) {
            throw in.fault(Rule.MALFORMED_FILE, "attachment \"" + name + "\" has the unknown type " + type);
        }
        in.skip(Short.BYTES); // twice a path's vertex count
        Ints bones = in.shorts();
        Floats uvs = in.numbers(in.u16());
        Floats points = in.numbers(in.u16());
        Ints triangles = in.shorts();
        in.skip((long) in.u16() * Float.BYTES);
        Floats lengths = in.numbers(in.u16());
        Vertices vertices = vertices(name, bones, points);
        SkAttachment.Kind kind = SkAttachment.Kind.values()[type];
        return new SkAttachment(region, name, kind, placement, width, height, vertices, uvs, triangles, lengths);
    }

    /**
     * A weighted vertex has a count and that many bones in {@code bones}, and x, y, weight for each in {@code points}.
     */
    private Vertices vertices(String name, Ints bones, Floats points) {
        IntStream.Builder counts = IntStream.builder();
        IntStream.Builder indexes = IntStream.builder();
        int at = 0;
        for (; at < bones.size(); at += bones.get(at) + 1) {
            counts.add(bones.get(at));
            for (int i = at + 1; i <= at + bones.get(at) && i < bones.size(); i++) {
                indexes.add(in.index(bones.get(i), boneCount, "bone"));
            }
        }
        Ints influences = Ints.of(indexes.build().toArray());
        boolean agree = bones.isEmpty() ? points.size() % 2 == 0 : points.size() == 3 * influences.size();
        if (at != bones.size() || !agree) {
            throw in.fault(Rule.MESH_INVALID, "the bones and the vertices of \"" + name + "\" do not agree");
        }
        if (bones.isEmpty()) {
            return Vertices.plain(points);
        }
        float[] weights = new float[influences.size()];
        float[] positions = new float[2 * weights.length];
        for (int i = 0; i < weights.length; i++) {
            positions[2 * i] = points.get(3 * i);
            positions[2 * i + 1] = points.get(3 * i + 1);
            weights[i] = points.get(3 * i + 2);
        }
        return new Vertices(Floats.of(positions), Ints.of(counts.build().toArray()), influences, Floats.of(weights));
    }
}
