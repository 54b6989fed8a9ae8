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
    private final SkBakeContext cast;
    private final Losses losses;
    private final double fps;
    private final BakedClip setup;
    private final Map<String, Integer> attachmentNames = new LinkedHashMap<>();

    /** An animation with the nodes of its slots, which decide how many bones there is room for. */
    private record Draft(Animation animation, BakedClip baked, SkKeyer keyer, List<SkNode> slots) {}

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
        cast = new SkBakeContext(rig, textures, tolerance, where);
        losses = new Losses(rig, places, diagnostics);
        setup = new BakedClip(cast, null, fps, losses, where);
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
        List<Draft> drafts = animations.stream().map(this::draft).toList();
        int mostSlots =
                drafts.stream().mapToInt(draft -> draft.slots.size()).max().orElse(0);
        int room = SkEncoder.MOST_IN_BYTE - 1 - mostSlots;
        SkBoneTable roster =
                new SkBoneTable(cast, drafts.stream().map(Draft::baked).toList(), room, losses);
        int errorsBefore = diagnostics.errorCount();
        SkSkinBuilder wardrobe = new SkSkinBuilder(cast, textures.atlas(), roster, places, diagnostics);
        boolean hasAllImages = diagnostics.errorCount() == errorsBefore;
        List<PagePatch> patches = wardrobe.patches();
        if (patches.isEmpty()) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED, where, "this asset shows no image, and Laya cannot load such a .sk", "");
        }
        SkTexture texture = new SkTexture(textures, patches, pageFile);
        Source file = new Source(places.file(), SkEncoder.encode(file(drafts, roster, wardrobe, texture), where));
        losses.addSlots(SkLosses.OF_SLOTS, cast.visibility);
        cast.tints.addTo(losses);
        SkLosses.addOfRig(losses, rig);
        losses.report();

        PoseErrors errors = play(file, texture.page(), fps);
        if (hasAllImages) {
            errors.faults(Math.max(cast.tolerance, PoseComparison.BAKED_TOLERANCE), where)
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

    private SkFile file(List<Draft> drafts, SkBoneTable roster, SkSkinBuilder wardrobe, SkTexture texture) {
        List<SkSkin> skins = wardrobe.skins(texture);
        List<SkBone> bones = bones(roster);
        List<SkSlot> slots = new ArrayList<>();
        for (Slot slot : rig.slots()) {
            String shown = Objects.requireNonNullElse(setup.shown[slots.size()][0], SkFile.NO_TEXT);
            slots.add(new SkSlot(slot.name(), roster.indexOf(slot.bone()), shown, -1));
        }
        List<SkClip> clips =
                drafts.stream().map(draft -> clip(draft, roster, bones, skins)).toList();
        // The older version plays in more engines, and lacks only sounds.
        boolean sounds = clips.stream()
                .flatMap(clip -> clip.events().stream())
                .anyMatch(it -> it.event().audio() != null);
        return new SkFile(
                sounds ? SkFile.AUDIO_VERSION : SkFile.BASE_VERSION,
                false,
                true,
                wardrobe.regions(),
                bones,
                List.of(),
                List.of(),
                List.of(),
                List.copyOf(attachmentNames.keySet()),
                slots,
                skins,
                clips);
    }

    private Draft draft(Animation animation) {
        BakedClip baked = new BakedClip(cast, animation, fps, losses, places.of(animation));
        SkKeyer keyer = new SkKeyer(cast, baked);
        List<SkNode> slots = IntStream.range(0, rig.slots().size())
                .mapToObj(slot -> keyer.slot(
                        slot,
                        setup.shown[slot][0],
                        name -> attachmentNames.computeIfAbsent(name, unused -> attachmentNames.size())))
                .flatMap(Optional::stream)
                .toList();
        return new Draft(animation, baked, keyer, slots);
    }

    private List<SkBone> bones(SkBoneTable roster) {
        UniqueNames names = new UniqueNames();
        rig.bones().forEach(bone -> names.unique(bone.name()));
        List<SkBone> bones = new ArrayList<>();
        bones.add(new SkBone(names.unique("stage"), -1, 0, false, false, LocalTransform.IDENTITY, 0));
        for (SkBoneTable.Part part : roster.parts()) {
            Bone bone = rig.bones().get(part.bone());
            String name = roster.indexOf(part.bone()) == bones.size() ? bone.name() : names.unique(bone.name());
            Bone.Local it = BoneKeys.asSetup(setup.framesOf(part)[0]);
            LocalTransform world =
                    new LocalTransform(it.x(), it.y(), it.rotation(), it.scaleX(), it.scaleY(), 0, it.shearY());
            bones.add(new SkBone(name, 0, bone.length(), false, false, world, it.rotation()));
        }
        return bones;
    }

    private static SkClip clip(Draft draft, SkBoneTable roster, List<SkBone> bones, List<SkSkin> skins) {
        List<SkNode> boneNodes =
                new ArrayList<>(List.of(draft.keyer.restingBone(bones.get(0).name())));
        for (int i = 0; i < roster.parts().size(); i++) {
            boneNodes.add(draft.keyer.bone(roster.parts().get(i), bones.get(i + 1)));
        }
        List<SkEvent> events = draft.animation.events().stream()
                .map(key -> new SkEvent(1000 * key.seconds(), key.event()))
                .toList();
        return new SkClip(
                draft.animation.name(),
                1000 * draft.animation.duration(),
                boneNodes,
                draft.slots,
                List.of(),
                List.of(),
                draft.keyer.deforms(skins),
                draft.keyer.orders(),
                events);
    }
}
