package dev.kiln.laya.sk.read;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.geometry.Affine;
import dev.kiln.image.ImageSize;
import dev.kiln.io.Source;
import dev.kiln.laya.LayaAsset;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.keys.BoneKeys;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.laya.keys.WorkBudget;
import dev.kiln.laya.sk.SkBeziers;
import dev.kiln.laya.sk.SkFile;
import dev.kiln.laya.sk.SkFile.SkBone;
import dev.kiln.laya.sk.SkFile.SkClip;
import dev.kiln.laya.sk.SkFile.SkSlot;
import dev.kiln.laya.sk.SkPages;
import dev.kiln.laya.sk.SkParser;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Event;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.UniqueNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads a Laya skeleton as a rig that shows what Laya's engine shows at its 30 frames a second. The engine's
 * constraints are its own, so their results become keys and the rig has none.
 */
@Internal
public final class SkReader {
    private final SkFile file;
    private final float rate;
    private final LayaContext context;
    private final WorkBudget budget;
    /** Bones whose world transform is not their parent's times their own. They hang from a fixed bone instead. */
    private final BitSet detached = new BitSet();

    private final List<Bone> bones = new ArrayList<>();
    private final SkBeziers beziers = new SkBeziers();
    private final int boneOffset;

    private SkReader(SkFile file, float rate, LayaContext context) {
        this.rate = rate;
        this.file = file;
        this.context = context;
        budget = new WorkBudget(Location.of(context.places().file()));
        findDetached();
        boneOffset = detached.isEmpty() ? 0 : 1;
    }

    /** Whether a file starts as a {@code .sk} does. */
    public static boolean recognizes(Source head) {
        return head.hasSignature(Short.BYTES, SkFile.SIGNATURE);
    }

    /**
     * Throws {@link AssetException}.
     *
     * @param pagesNeeded whether a missing page image is an error
     */
    public static LayaAsset read(Source source, LayaContext context, boolean pagesNeeded) {
        SkFile file = SkParser.parse(source, context.places());
        SkPages pages = new SkPages(file, context, pagesNeeded, null);
        Rig rig = new SkReader(file, SkFile.FRAME_RATE, context).rig(pages);
        return new LayaAsset(rig, pages.textures());
    }

    /** What the engine shows, at some frames a second, of a file that is not on disk yet. */
    public static Rig readBack(Source source, ImageSize page, float rate) {
        LayaContext context = new LayaContext(new Inputs(), new Diagnostics(), new Places(source.file()), null);
        SkFile file = SkParser.parse(source, context.places());
        return new SkReader(file, rate, context).rig(new SkPages(file, context, false, page));
    }

    private void findDetached() {
        BitSet leavesChildren = new BitSet();
        file.paths().forEach(path -> path.bones().stream().forEach(leavesChildren::set));
        file.transforms().forEach(constraint -> constraint.bones().stream().forEach(leavesChildren::set));
        detached.or(leavesChildren);
        if (file.dragonBones()) {
            file.iks().forEach(ik -> ik.bones().stream().forEach(detached::set));
        }
        for (int i = 0; i < file.bones().size(); i++) {
            SkBone bone = file.bones().get(i);
            if (bone.parent() < 0 ? i > 0 : bone.noRotation() || bone.noScale() || leavesChildren.get(bone.parent())) {
                detached.set(i);
            }
        }
    }

    private Rig rig(SkPages pages) {
        addBones();
        warnOfIdlePaths();
        Places places = context.places();
        SkSkins skins = new SkSkins(file, pages, places, boneOffset);
        List<Slot> slots = new ArrayList<>();
        UniqueNames slotNames = new UniqueNames();
        for (SkSlot source : file.slots()) {
            Slot slot =
                    new Slot(slotNames.unique(source.name()), source.bone() + boneOffset, skins.setupKey(slots.size()));
            slots.add(places.put(slot, places.of(source)));
        }
        Map<String, Event> events = new LinkedHashMap<>();
        List<Animation> animations = new ArrayList<>();
        UniqueNames clipNames = new UniqueNames();
        for (SkClip clip : file.clips()) {
            List<Timeline> timelines = boneTimelines(clip);
            new SkSlotKeys(file, clip, rate, skins, context, budget).addTo(timelines, beziers);
            addEvents(timelines, clip, events);
            String name = clipNames.unique(clip.name());
            Animation animation = new Animation(name, clip.duration() / 1000, rate, timelines);
            animations.add(places.put(animation, places.of(clip)));
        }
        Origin origin = new Origin("laya-sk", file.version());
        return new Rig(origin, bones, slots, skins.skins(), List.copyOf(events.values()), animations);
    }

    private void addBones() {
        UniqueNames names = new UniqueNames();
        List<String> own =
                file.bones().stream().map(bone -> names.unique(bone.name())).toList();
        if (boneOffset > 0) {
            bones.add(new Bone(names.unique("stage"), -1, Bone.Local.IDENTITY));
        }
        SkSkeleton setup = new SkSkeleton(file);
        for (int i = 0; i < own.size(); i++) {
            SkBone source = file.bones().get(i);
            int parent = detached.get(i) ? 0 : source.parent() + boneOffset;
            Bone.Local local = BoneKeys.asSetup(localOf(setup, i, LocalTransform.IDENTITY));
            Bone bone = new Bone(own.get(i), parent, source.length(), local, Inherit.NORMAL, false);
            bones.add(context.places().put(bone, context.places().of(source)));
        }
    }

    /** A bone's transform within its parent in the rig, where y is up in every space. */
    private LocalTransform localOf(SkSkeleton skeleton, int bone, LocalTransform before) {
        if (!detached.get(bone)) {
            return file.yUp() ? skeleton.local(bone) : skeleton.local(bone).flipped();
        }
        Affine world = Affine.FLIP_Y.times(skeleton.world(bone));
        return LocalTransform.of(file.yUp() ? world : world.times(Affine.FLIP_Y), before);
    }

    private void warnOfIdlePaths() {
        for (SkFile.SkPath path : file.paths()) {
            if (SkPathSolver.of(file, path).isEmpty()) {
                context.diagnostics()
                        .warn(
                                Rule.CONSTRAINT_INVALID,
                                context.places().of(path),
                                "path constraint \"" + path.name()
                                        + "\" does nothing in Laya, which looks for its path in a"
                                        + " slot of the same name",
                                "Name it after its slot \"" + path.target() + "\", or convert with --to laya-sk.");
            }
        }
    }

    private List<Timeline> boneTimelines(SkClip clip) {
        int count = file.bones().size();
        long constrained = file.iks().size() * (long) count
                + file.transforms().stream().mapToLong(it -> it.bones().size()).sum()
                + file.paths().stream().mapToLong(it -> it.bones().size()).sum();
        // An IK constraint poses only the bones below it again, which is seldom more than a tenth of them.
        long parts = count + clip.slots().size() + constrained / 10;
        budget.spendFrames(clip.frameCount(rate), parts, context.places().of(clip));
        List<BoneKeys> keys =
                Stream.generate(() -> new BoneKeys(budget)).limit(count).toList();
        LocalTransform[] latest = new LocalTransform[count];
        Arrays.fill(latest, LocalTransform.IDENTITY);
        SkPlayer player = new SkPlayer(file, clip, rate, beziers);
        for (int frame = 0; frame < clip.frameCount(rate); frame++) {
            SkSkeleton skeleton = player.pose(frame);
            for (int bone = 0; bone < count; bone++) {
                latest[bone] = localOf(skeleton, bone, latest[bone]);
                keys.get(bone).add(latest[bone]);
            }
        }
        List<Timeline> timelines = new ArrayList<>();
        for (int bone = 0; bone < count; bone++) {
            int index = bone + boneOffset;
            keys.get(bone).at(rate).addTo(timelines, index, bones.get(index).setup());
        }
        return timelines;
    }

    private static void addEvents(List<Timeline> timelines, SkClip clip, Map<String, Event> events) {
        List<Timeline.EventKey> keys = new ArrayList<>();
        for (SkFile.SkEvent keyed : clip.events()) {
            Event own = keyed.event();
            Event first = events.computeIfAbsent(own.name(), name -> new Event(name, 0, 0, "", own.audio(), 1, 0));
            Event event = new Event(own.name(), own.intValue(), own.floatValue(), own.text(), first.audio(), 1, 0);
            keys.add(new Timeline.EventKey(Math.max(0, keyed.time() / 1000), event));
        }
        keys.sort(Comparator.comparingDouble(Timeline.EventKey::seconds));
        if (!keys.isEmpty()) {
            timelines.add(new Timeline.Events(keys));
        }
    }
}
