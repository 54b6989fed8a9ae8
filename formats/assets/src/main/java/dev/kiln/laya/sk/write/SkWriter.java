package dev.kiln.laya.sk.write;

import dev.kiln.Internal;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Textures;
import dev.kiln.bake.Losses;
import dev.kiln.bake.PagePatch;
import dev.kiln.compare.PoseComparison;
import dev.kiln.compare.PoseErrors;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.ImageSize;
import dev.kiln.io.Source;
import dev.kiln.laya.keys.BoneKeys;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.laya.sk.SkEncoder;
import dev.kiln.laya.sk.SkFile;
import dev.kiln.laya.sk.SkFile.SkBone;
import dev.kiln.laya.sk.SkFile.SkClip;
import dev.kiln.laya.sk.SkFile.SkEvent;
import dev.kiln.laya.sk.SkFile.SkNode;
import dev.kiln.laya.sk.SkFile.SkSkin;
import dev.kiln.laya.sk.SkFile.SkSlot;
import dev.kiln.laya.sk.read.SkReader;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Slot;
import dev.kiln.rig.UniqueNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Writes any rig as a Laya skeleton. Laya's constraints and inheritance do not give the results of other engines, so
 * the file uses neither: every bone hangs from one fixed root and is keyed with its world transform.
 */
@Internal
public final class SkWriter {
    /** The rate at which LayaAir 3 plays a skeleton. LayaAir 2 shows every second one of these frames. */
    public static final double DEFAULT_FPS = 60;

    /** In units. */
    public static final double DEFAULT_TOLERANCE = 0.05;

    /** Laya draws nothing until an animation plays, so a rig with none gets this one. */
    private static final String STILL = "setup";

    private final Rig rig;
    private final Textures textures;
    private final Places places;
    private final Diagnostics diagnostics;
    private final Location where;
    private final SkBakeContext bake;
    private final Losses losses;
    private final double fps;
    private final BakedClip setup;
    private final Map<String, Integer> attachmentNames = new LinkedHashMap<>();

    /** An animation with the nodes of its slots, which decide how many bones there is room for. */
    private record PendingClip(Animation animation, BakedClip baked, SkKeyer keyer, List<SkNode> slots) {}

    /**
     * A written skeleton.
     *
     * @param page a PNG, to be stored beside it under its own name
     * @param worstError in units, over all vertices, skins and baked frames, as measured on the written bytes
     * @param worstPlayedError the same at {@link #DEFAULT_FPS}, which may fall between the baked frames
     */
    public record Skeleton(byte[] bytes, byte[] page, double worstError, double worstPlayedError) {}

    private SkWriter(Rig rig, Textures textures, double fps, double tolerance, Places places, Diagnostics diagnostics) {
        this.rig = rig;
        this.textures = textures;
        this.fps = fps;
        this.places = places;
        this.diagnostics = diagnostics;
        where = Location.of(places.file());
        bake = new SkBakeContext(rig, textures, tolerance, where);
        losses = new Losses(rig, places, diagnostics);
        setup = new BakedClip(bake, null, fps, losses, where);
    }

    /**
     * Bakes a rig, and plays the result against it. A loss that shows is an error, and any other a warning. Throws an
     * {@link AssetException} past the format's limits.
     *
     * @param name of the file, without {@code .sk}
     * @param fps how often the rig is sampled
     * @param tolerance in units: keys are dropped as long as no vertex moves further than this at any sample
     * @param places where the rig's parts were read
     */
    public static Skeleton write(
            Rig rig,
            Textures textures,
            String name,
            double fps,
            double tolerance,
            Places places,
            Diagnostics diagnostics) {
        return new SkWriter(rig, textures, fps, tolerance, places, diagnostics).write(name + ".png");
    }

    private Skeleton write(String pageFile) {
        List<Animation> animations =
                rig.animations().isEmpty() ? List.of(new Animation(STILL, 0, 0, List.of())) : rig.animations();
        List<PendingClip> pendingClips = animations.stream().map(this::pending).toList();
        int mostSlots = pendingClips.stream()
                .mapToInt(pending -> pending.slots.size())
                .max()
                .orElse(0);
        int room = SkEncoder.MOST_IN_BYTE - 1 - mostSlots;
        SkBoneTable boneTable = new SkBoneTable(
                bake, pendingClips.stream().map(PendingClip::baked).toList(), room, losses);
        int errorsBefore = diagnostics.errorCount();
        SkSkinBuilder skinBuilder = new SkSkinBuilder(bake, textures.atlas(), boneTable, places, diagnostics);
        boolean hasAllImages = diagnostics.errorCount() == errorsBefore;
        List<PagePatch> patches = skinBuilder.patches();
        if (patches.isEmpty()) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED, where, "this asset shows no image, and Laya cannot load such a .sk", "");
        }
        SkTexture texture = new SkTexture(textures, patches, pageFile);
        Source file =
                new Source(places.file(), SkEncoder.encode(file(pendingClips, boneTable, skinBuilder, texture), where));
        losses.addSlots(SkLosses.OF_SLOTS, bake.visibility);
        bake.tints.addTo(losses);
        SkLosses.addOfRig(losses, rig);
        losses.report();

        PoseErrors errors = play(file, texture.page(), fps);
        if (hasAllImages) {
            errors.faults(Math.max(bake.tolerance, PoseComparison.BAKED_TOLERANCE), where)
                    .forEach(diagnostics::add);
        }
        PoseErrors played = fps == DEFAULT_FPS ? errors : play(file, texture.page(), DEFAULT_FPS);
        return new Skeleton(file.bytes(), texture.png(), worstVertex(errors), worstVertex(played));
    }

    private PoseErrors play(Source file, Page page, double rate) {
        return PoseComparison.ofBake(
                rig, SkReader.readBack(file, new ImageSize(page.width(), page.height()), (float) rate));
    }

    private static double worstVertex(PoseErrors errors) {
        return errors.worst(PoseErrors.Measure.VERTEX).error();
    }

    private SkFile file(
            List<PendingClip> pendingClips, SkBoneTable boneTable, SkSkinBuilder skinBuilder, SkTexture texture) {
        List<SkSkin> skins = skinBuilder.skins(texture);
        List<SkBone> bones = bones(boneTable);
        List<SkSlot> slots = new ArrayList<>();
        for (Slot slot : rig.slots()) {
            String shown = Objects.requireNonNullElse(setup.shown[slots.size()][0], SkFile.NO_TEXT);
            slots.add(new SkSlot(slot.name(), boneTable.indexOf(slot.bone()), shown, -1));
        }
        List<SkClip> clips = pendingClips.stream()
                .map(pending -> clip(pending, boneTable, bones, skins))
                .toList();
        // The older version plays in more engines, and lacks only sounds.
        boolean sounds = clips.stream()
                .flatMap(clip -> clip.events().stream())
                .anyMatch(it -> it.event().audio() != null);
        return new SkFile(
                sounds ? SkFile.AUDIO_VERSION : SkFile.BASE_VERSION,
                false,
                true,
                skinBuilder.regions(),
                bones,
                List.of(),
                List.of(),
                List.of(),
                List.copyOf(attachmentNames.keySet()),
                slots,
                skins,
                clips);
    }

    private PendingClip pending(Animation animation) {
        BakedClip baked = new BakedClip(bake, animation, fps, losses, places.of(animation));
        SkKeyer keyer = new SkKeyer(bake, baked);
        List<SkNode> slots = IntStream.range(0, rig.slots().size())
                .mapToObj(slot -> keyer.slot(
                        slot,
                        setup.shown[slot][0],
                        name -> attachmentNames.computeIfAbsent(name, unused -> attachmentNames.size())))
                .flatMap(Optional::stream)
                .toList();
        return new PendingClip(animation, baked, keyer, slots);
    }

    private List<SkBone> bones(SkBoneTable boneTable) {
        UniqueNames names = new UniqueNames();
        rig.bones().forEach(bone -> names.unique(bone.name()));
        List<SkBone> bones = new ArrayList<>();
        bones.add(new SkBone(names.unique("stage"), -1, 0, false, false, LocalTransform.IDENTITY, 0));
        for (SkBoneTable.SkinBone part : boneTable.parts()) {
            Bone bone = rig.bones().get(part.bone());
            String name = boneTable.indexOf(part.bone()) == bones.size() ? bone.name() : names.unique(bone.name());
            Bone.Local it = BoneKeys.asSetup(setup.framesOf(part)[0]);
            LocalTransform world =
                    new LocalTransform(it.x(), it.y(), it.rotation(), it.scaleX(), it.scaleY(), 0, it.shearY());
            bones.add(new SkBone(name, 0, bone.length(), false, false, world, it.rotation()));
        }
        return bones;
    }

    private static SkClip clip(PendingClip pending, SkBoneTable boneTable, List<SkBone> bones, List<SkSkin> skins) {
        List<SkNode> boneNodes =
                new ArrayList<>(List.of(pending.keyer.restingBone(bones.get(0).name())));
        for (int i = 0; i < boneTable.parts().size(); i++) {
            boneNodes.add(pending.keyer.bone(boneTable.parts().get(i), bones.get(i + 1)));
        }
        List<SkEvent> events = pending.animation.events().stream()
                .map(key -> new SkEvent(1000 * key.seconds(), key.event()))
                .toList();
        return new SkClip(
                pending.animation.name(),
                1000 * pending.animation.duration(),
                boneNodes,
                pending.slots,
                List.of(),
                List.of(),
                pending.keyer.deforms(skins),
                pending.keyer.orders(),
                events);
    }
}
