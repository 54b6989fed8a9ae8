package dev.kiln.laya;

import dev.kiln.diagnostic.Location;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.laya.sk.SkEncoder;
import dev.kiln.laya.sk.SkFile;
import dev.kiln.laya.sk.SkFile.SkAttachment;
import dev.kiln.laya.sk.SkFile.SkBone;
import dev.kiln.laya.sk.SkFile.SkClip;
import dev.kiln.laya.sk.SkFile.SkDeform;
import dev.kiln.laya.sk.SkFile.SkDeformKey;
import dev.kiln.laya.sk.SkFile.SkEvent;
import dev.kiln.laya.sk.SkFile.SkIk;
import dev.kiln.laya.sk.SkFile.SkKey;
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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Two skeletons, one as if from Spine and one as if from DragonBones, that use all that a {@code .sk} can hold. */
public final class SkSamples {
    private static final float DURATION = 200;
    private static final Floats LINEAR = Floats.of(SkKey.ALL_LINEAR);

    private final boolean dragonBones;
    private final Random random = new Random(7);
    private final List<SkBone> bones = new ArrayList<>();
    private final List<SkIk> iks = new ArrayList<>();
    private final List<SkTransform> transforms = new ArrayList<>();
    private final List<SkPath> paths = new ArrayList<>();
    private final List<SkSlot> slots = new ArrayList<>();
    private final Map<String, List<SkAttachment>> skin = new LinkedHashMap<>();

    private SkSamples(boolean dragonBones) {
        this.dragonBones = dragonBones;
    }

    public static void main(String[] folder) throws IOException {
        write(Path.of(folder[0]), "spine");
        write(Path.of(folder[0]), "dragonbones");
    }

    /** Writes {@code <kind>.sk} and its page. */
    public static Path write(Path folder, String kind) throws IOException {
        Path page = Fixtures.path("laya/game/res/atlas/parts.png");
        Files.copy(page, folder.resolve("parts.png"), StandardCopyOption.REPLACE_EXISTING);
        Path file = folder.resolve(kind + ".sk");
        return Files.write(file, SkEncoder.encode(new SkSamples(kind.equals("dragonbones")).file(), Location.of(file)));
    }

    private SkFile file() {
        bone(-1, 1, 1, false, false);
        slot("face", 0, region("face", "leaf"), region("wink", "bud"));
        slot("plain", 0, mesh("sheet", Ints.EMPTY, Floats.of(0, 0, 30, 0, 0, 20)));
        slot("bound", 0, mesh("web", Ints.of(1, 0, 2, 0, 1, 1, 2), Floats.of(0, 0, 1, 9, 0, .5f, 4, 4, .5f, 0, 8, 1)));
        int scaled = bone(0, 1.5, 0.75, false, false);
        bone(scaled, 1, 1, true, false);
        bone(scaled, 1, 1, false, true);
        bone(scaled, -1, 1, false, true);
        addConstraints();
        List<SkRegion> regions = List.of(
                new SkRegion("parts.png", "leaf", 0, 0, 16, 16, dragonBones ? -2 : 2, dragonBones ? -4 : 4, 20, 24),
                new SkRegion("parts.png", "bud", 16, 0, 16, 16, Float.NaN, Float.NaN, Float.NaN, Float.NaN));
        Map<String, List<SkAttachment>> other = new LinkedHashMap<>(skin);
        other.remove("plain");
        other.put("face", List.of(region("face", "bud"), region("wink", "leaf")));
        return new SkFile(
                dragonBones ? SkFile.BASE_VERSION : SkFile.AUDIO_VERSION,
                dragonBones,
                !dragonBones,
                regions,
                bones,
                iks,
                transforms,
                paths,
                dragonBones ? List.of() : List.of("face", "wink", "null"),
                slots,
                List.of(new SkSkin(dragonBones ? "" : "default", skin), new SkSkin("other", other)),
                List.of(clip()));
    }

    private void addConstraints() {
        int target = bone(0, 1, 1, false, false);
        iks.add(new SkIk("aim", Ints.of(bone(0, 1, 1, false, false)), target, 1, 0.6f));
        for (double[] scale : new double[][] {{1, 1}, {-1, 1}, {1.4, 0.6}, {0.5, -1.5}}) {
            int upper = bone(0, scale[0], scale[1], false, false);
            int lower = bone(upper, iks.size() == 2 ? -1 : 1, 1, false, false);
            bone(lower, 1, 1, false, false);
            iks.add(new SkIk("limb" + iks.size(), Ints.of(upper, lower), target, iks.size() % 2 * 2 - 1, 0.9f));
        }
        for (float translate : new float[] {0.5f, 0}) {
            int follower = bone(0, 1.2, 0.8, false, false);
            bone(follower, 1, 1, false, false);
            SkTransform.Mixes mixes = new SkTransform.Mixes(0.7f, translate, 0.4f, 0.3f);
            transforms.add(new SkTransform(
                    "follow" + translate,
                    Ints.of(follower),
                    target,
                    mixes,
                    new LocalTransform(3, 4, 20, 0.1, 0.2, 0, 15)));
        }
        addPath("tangent", "percent", "percent", 0.1f, 0.3f, false);
        addPath("chain", "fixed", "length", -6, 2, true);
        addPath("chainScale", "fixed", "fixed", 20, 45, true);
    }

    private void addPath(String mode, String positionMode, String spacingMode, float at, float gap, boolean weighted) {
        float[] points = {-10, 0, 0, 0, 10, 5, 20, 20, 30, 20, 40, 20, 50, 0, 60, -10, 70, -20};
        float[] influences = new float[points.length / 2 * 3];
        int[] boneList = new int[points.length];
        for (int i = 0; i < points.length / 2; i++) {
            System.arraycopy(new float[] {points[2 * i], points[2 * i + 1], 1}, 0, influences, 3 * i, 3);
            System.arraycopy(new int[] {1, i / 6}, 0, boneList, 2 * i, 2);
        }
        Ints bound = weighted ? Ints.of(boneList) : Ints.EMPTY;
        Floats shape = Floats.of(weighted ? influences : points);
        slot(mode, 1, attachment("bud", "rail", SkAttachment.Kind.PATH, bound, Floats.EMPTY, shape, Ints.EMPTY));
        int first = bone(0, 1, 1, false, false);
        int second = bone(first, 1, 1, false, false);
        bone(second, 1, 1, false, false);
        float rotation = mode.equals("tangent") ? 10 : 0;
        paths.add(new SkPath(
                mode, Ints.of(first, second), mode, positionMode, spacingMode, mode, rotation, at, gap, 0.2f, 0.8f));
    }

    /** Each bone gets a slot, so that the recorded pictures show where it is. */
    private int bone(int parent, double scaleX, double scaleY, boolean noRotation, boolean noScale) {
        int index = bones.size();
        LocalTransform setup = new LocalTransform(upTo(30), upTo(30), upTo(170), scaleX, scaleY, upTo(8), upTo(8));
        bones.add(new SkBone("bone" + index, parent, 25, noRotation, noScale, setup, (float) setup.rotation()));
        if (index > 0) {
            slot("on" + index, index, region("mark", "bud"));
        }
        return index;
    }

    private float upTo(int most) {
        return random.nextInt(2 * most + 1) - most;
    }

    private void slot(String name, int bone, SkAttachment... attachments) {
        slots.add(new SkSlot(name, bone, dragonBones ? "undefined" : attachments[0].name(), 0));
        skin.put(name, List.of(attachments));
    }

    private SkAttachment region(String name, String region) {
        Floats turned = Floats.of(1, 1, 1, 0, 0.5f, 0, 0.5f, 1);
        Floats uvs = region.equals("bud") ? turned : Floats.of(0, 1, 0.5f, 1, 0.5f, 0, 0, 0);
        Floats corners = dragonBones ? Floats.EMPTY : uvs;
        return attachment(region, name, SkAttachment.Kind.REGION, Ints.EMPTY, corners, Floats.EMPTY, Ints.EMPTY);
    }

    private static SkAttachment mesh(String name, Ints bones, Floats points) {
        Floats uvs = Floats.of(0.5f, 0, 1, 0, 0.5f, 1);
        return attachment("bud", name, SkAttachment.Kind.MESH, bones, uvs, points, Ints.of(0, 1, 2));
    }

    private static SkAttachment attachment(
            String region, String name, SkAttachment.Kind kind, Ints bones, Floats uvs, Floats points, Ints triangles) {
        LocalTransform placement = new LocalTransform(4, -2, 30, 1.5, 1, 0, 0);
        return new SkAttachment(region, name, kind, placement, 20, 24, bones, uvs, points, triangles, Floats.EMPTY);
    }

    private SkClip clip() {
        Floats mixed = Floats.of(0, 6, .25f, 0, .75f, 1, 5, 0, 7, .5f, 0, .5f, 1, 2, 9, .05f, .3f, 0, 0, 0);
        List<Floats> curves = List.of(LINEAR, mixed, Floats.of(SkKey.ALL_HELD));
        List<SkNode> boneNodes = bones.stream()
                .map(bone -> node(bone.name(), 0, curves.get(bones.indexOf(bone) % 3), pose(), pose(), pose()))
                .toList();
        Floats held = Floats.of(5, 0, 0, 0, 0, 0);
        List<SkNode> slotNodes = List.of(
                node("face", 0, held, six(-2, 0), six(1, 1), six(2, 0.5f)),
                node("plain", 0, held, six(-2, 1), six(-2, 0), six(-1, 0)));
        List<SkNode> ikNodes = List.of(node("limb1", 0, held, six(1, 0), six(-1, 1), six(1, 0.5f)));
        List<SkNode> pathNodes = List.of(
                node("chain", SkNode.POSITION, LINEAR, Floats.of(-6), Floats.of(10), Floats.of(50)),
                node("chain", SkNode.SPACING, LINEAR, Floats.of(2), Floats.of(-40), Floats.of(5)),
                node("tangent", SkNode.MIXES, LINEAR, Floats.of(0, 1), Floats.of(1, 0.5f), Floats.of(1, 0)));
        float[] rail = skin.get("tangent").get(0).points().toArray();
        rail[9] += 15;
        List<SkDeform> deforms = List.of(
                deform("plain", "sheet", true, Floats.of(0, 0, 30, 0, 0, 20), Floats.of(5, 5, 40, 0, 0, 30)),
                deform("bound", "web", false, Floats.of(1, 2, 3, 4, 5, 6, 7, 8), Floats.of(new float[8])),
                deform("tangent", "rail", true, skin.get("tangent").get(0).points(), Floats.of(rail)));
        Ints reversed = Ints.of(
                IntStream.range(0, slots.size()).map(i -> slots.size() - 1 - i).toArray());
        List<SkEvent> events = List.of(new SkEvent(120, new Event("step", 3, 0.5f, "left", "step.ogg", 1, 0)));
        return new SkClip(
                "wave",
                DURATION,
                boneNodes,
                slotNodes,
                ikNodes,
                pathNodes,
                deforms,
                List.of(new SkOrder(90, reversed)),
                events);
    }

    private SkDeform deform(String slotName, String attachment, boolean linear, Floats from, Floats to) {
        int slot = slots.stream().map(SkSlot::name).toList().indexOf(slotName);
        List<SkDeformKey> keys = List.of(new SkDeformKey(linear, 20, from), new SkDeformKey(true, 150, to));
        return new SkDeform("default", slot, attachment, keys);
    }

    private Floats pose() {
        float turn = upTo(60);
        return Floats.of(1 + upTo(3) / 10f, turn, turn, 1 + upTo(3) / 10f, upTo(9), upTo(9), upTo(5), upTo(5));
    }

    private static Floats six(float first, float second) {
        return Floats.of(first, second, 0, 0, 0, 0);
    }

    private static SkNode node(String name, int role, Floats curves, Floats first, Floats middle, Floats last) {
        List<SkKey> keys = List.of(
                new SkKey(90, curves, first), new SkKey(DURATION - 90, curves, middle), new SkKey(0, curves, last));
        return new SkNode(name, role, keys);
    }
}
