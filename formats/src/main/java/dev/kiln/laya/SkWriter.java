package dev.kiln.laya;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.laya.SkFile.SkBone;
import dev.kiln.laya.SkFile.SkClip;
import dev.kiln.laya.SkFile.SkEvent;
import dev.kiln.laya.SkFile.SkNode;
import dev.kiln.laya.SkFile.SkSkin;
import dev.kiln.laya.SkFile.SkSlot;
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
    /** The rate at which Laya plays a skeleton, unless the game chooses another. */
    public static final double DEFAULT_FPS = SkFile.FRAME_RATE;

    /** In units. */
    public static final double DEFAULT_TOLERANCE = 0.05;

    /** Laya draws nothing until an animation plays, so a rig with none gets this one. */
    private static final String STILL = "setup";

    private final Rig rig;
    private final Places places;
    private final Location where;
    private final SkCast cast;
    private final SkLosses losses;
    private final double fps;
    private final BakedClip setup;
    private final Map<String, Integer> attachmentNames = new LinkedHashMap<>();

    /** An animation with the nodes of its slots, which decide how many bones there is room for. */
    private record Draft(Animation animation, BakedClip baked, SkKeyer keyer, List<SkNode> slots) {}

    private SkWriter(Rig rig, double fps, double tolerance, Places places) {
        this.rig = rig;
        this.fps = fps;
        this.places = places;
        where = Location.of(places.file());
        cast = new SkCast(rig, tolerance, where);
        losses = new SkLosses(places);
        setup = new BakedClip(cast, null, fps, losses, where);
    }

    /**
     * The bytes of the file. What it cannot hold is named in warnings. Throws an {@link AssetException} past the
     * format's limits.
     *
     * @param atlas its pages must be PNG or JPEG files with straight alpha, named relative to the {@code .sk}
     * @param fps how often the rig is sampled
     * @param tolerance in units: keys are dropped as long as no vertex moves further than this at any sample
     * @param places where the rig's parts were read
     */
    public static byte[] write(
            Rig rig, Atlas atlas, double fps, double tolerance, Places places, Diagnostics diagnostics) {
        SkWriter writer = new SkWriter(rig, fps, tolerance, places);
        byte[] bytes = SkEncoder.encode(writer.file(atlas, diagnostics), writer.where);
        writer.losses.addFromSetup(rig);
        writer.losses.report(rig, diagnostics);
        return bytes;
    }

    private SkFile file(Atlas atlas, Diagnostics diagnostics) {
        List<Animation> animations =
                rig.animations().isEmpty() ? List.of(new Animation(STILL, 0, 0, List.of())) : rig.animations();
        List<Draft> drafts = animations.stream().map(this::draft).toList();
        int mostSlots =
                drafts.stream().mapToInt(draft -> draft.slots.size()).max().orElse(0);
        int room = SkEncoder.MOST_IN_BYTE - 1 - mostSlots;
        SkRoster roster = new SkRoster(cast, drafts.stream().map(Draft::baked).toList(), room, losses);
        SkWardrobe wardrobe = new SkWardrobe(rig, atlas, roster, places, diagnostics);
        List<SkSkin> skins = wardrobe.skins(cast.outfits);
        if (skins.stream().allMatch(skin -> skin.slots().isEmpty())) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED, where, "this asset shows no image, and Laya cannot load such a .sk", "");
        }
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

    private List<SkBone> bones(SkRoster roster) {
        UniqueNames names = new UniqueNames();
        rig.bones().forEach(bone -> names.unique(bone.name()));
        List<SkBone> bones = new ArrayList<>();
        bones.add(new SkBone(names.unique("stage"), -1, 0, false, false, Placement.IDENTITY, 0));
        for (SkRoster.Part part : roster.parts()) {
            Bone bone = rig.bones().get(part.bone());
            String name = roster.indexOf(part.bone()) == bones.size() ? bone.name() : names.unique(bone.name());
            Bone.Local it = BoneKeys.asSetup(setup.framesOf(part)[0]);
            Placement world = new Placement(it.x(), it.y(), it.rotation(), it.scaleX(), it.scaleY(), 0, it.shearY());
            bones.add(new SkBone(name, 0, bone.length(), false, false, world, it.rotation()));
        }
        return bones;
    }

    private static SkClip clip(Draft draft, SkRoster roster, List<SkBone> bones, List<SkSkin> skins) {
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
