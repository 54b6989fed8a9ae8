package dev.kiln.compact;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Color;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Event;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The {@code RIGD} chunk: all of a rig that its {@link KilnContents} do not give. */
final class RigCodec {
    static final Rig BLANK = new Rig(new Origin("", ""), List.of(), List.of(), List.of(), List.of(), List.of());

    private static final Behaviour[] BEHAVIOURS = Behaviour.values();
    private static final Inherit[] INHERITS = Inherit.values();
    private static final Blend[] BLENDS = Blend.values();

    private RigCodec() {}

    static Rig code(Coder coder, KilnContents contents, Rig given) {
        NameCodec.Pool names = new NameCodec.Pool(coder);
        Set<Behaviour> behaviours = behaviours(coder, given.behaviours());
        float referenceScale = new DecimalFloat(coder, Rig.DEFAULT_REFERENCE_SCALE).code(given.referenceScale());
        List<Bone> bones = bones(coder, names, contents.bones(), given.bones());
        List<Slot> slots = slots(coder, names, contents.slots(), given.slots(), bones);
        List<Constraint> constraints = coder.items(
                contents.constraints(),
                given.constraints(),
                ConstraintCodec.BLANK,
                new ConstraintCodec(coder, names, bones)::code);
        SlotKeys keys = new SlotKeys(coder, names, slots);
        SkinCodec skinCodec = new SkinCodec(coder, names, keys);
        List<Skin> skins = new ArrayList<>();
        for (String name : contents.skins()) {
            skins.add(skinCodec.code(coder.isWriting() ? given.skins().get(skins.size()) : new Skin(name, List.of())));
        }
        EventCodec eventCodec = new EventCodec(coder, names);
        List<Event> events = eventCodec.definitions(given.events());
        TimelineCodec timelines = new TimelineCodec(coder, keys, eventCodec);
        List<Animation> animations = new ArrayList<>();
        for (KilnContents.Clip clip : contents.animations()) {
            List<Timeline> own = coder.isWriting()
                    ? given.animations().get(animations.size()).timelines()
                    : List.of();
            animations.add(new Animation(clip.name(), clip.duration(), clip.frameRate(), timelines.code(clip, own)));
        }
        return new Rig(
                contents.origin(), behaviours, referenceScale, bones, slots, constraints, skins, events, animations);
    }

    private static Set<Behaviour> behaviours(Coder coder, Set<Behaviour> given) {
        Ints ordinals = Ints.of(given.stream().mapToInt(Behaviour::ordinal).toArray());
        Set<Behaviour> behaviours = EnumSet.noneOf(Behaviour.class);
        for (int ordinal : new IndexListCodec(coder).code(ordinals).toArray()) {
            behaviours.add(BEHAVIOURS[coder.index(ordinal, BEHAVIOURS.length)]);
        }
        return behaviours;
    }

    private static List<Bone> bones(Coder coder, NameCodec.Pool names, int count, List<Bone> given) {
        NameCodec name = names.name();
        SymbolContext parent = coder.field();
        DecimalFloat length = new DecimalFloat(coder, 0);
        DecimalFloat x = new DecimalFloat(coder, 0);
        DecimalFloat y = new DecimalFloat(coder, 0);
        DecimalFloat rotation = new DecimalFloat(coder, 0);
        DecimalFloat scale = new DecimalFloat(coder, 1);
        DecimalFloat shear = new DecimalFloat(coder, 0);
        SymbolContext inherit = coder.field();
        SymbolContext skinRequired = coder.field();
        coder.reserve(count, 2 * Coder.RECORD_BYTES);
        List<Bone> bones = new ArrayList<>();
        Bone blank = new Bone("", -1, Bone.Local.IDENTITY);
        for (int index = 0; index < count; index++) {
            Bone bone = coder.isWriting() ? given.get(index) : blank;
            Bone.Local setup = bone.setup();
            String boneName = name.code(bone.name());
            int parentIndex = index - 1 - coder.index(parent.natural(index - 1 - bone.parent()), index + 1);
            float ownLength = length.code(bone.length());
            Bone.Local local = new Bone.Local(
                    x.code(
                            setup.x(),
                            parentIndex < 0 ? 0 : bones.get(parentIndex).length()),
                    y.code(setup.y()),
                    rotation.code(setup.rotation()),
                    scale.code(setup.scaleX()),
                    scale.code(setup.scaleY()),
                    shear.code(setup.shearX()),
                    shear.code(setup.shearY()));
            Inherit mode = inherit.choice(bone.inherit(), INHERITS);
            bones.add(new Bone(boneName, parentIndex, ownLength, local, mode, skinRequired.flag(bone.skinRequired())));
        }
        return bones;
    }

    private static List<Slot> slots(Coder coder, NameCodec.Pool names, int count, List<Slot> given, List<Bone> bones) {
        SymbolContext bone = coder.field();
        NameCodec name = names.name();
        ColorCodec color = new ColorCodec(coder);
        SymbolContext hasDark = coder.field();
        NameCodec attachment = names.name();
        SymbolContext blend = coder.field();
        coder.reserve(count, Coder.RECORD_BYTES);
        List<Slot> slots = new ArrayList<>();
        Slot blank = new Slot("", 0, null);
        int boneIndex = 0;
        for (int index = 0; index < count; index++) {
            Slot slot = coder.isWriting() ? given.get(index) : blank;
            boneIndex = coder.index(bone.near(slot.bone(), boneIndex), bones.size());
            String slotName = name.code(slot.name(), bones.get(boneIndex).name());
            slots.add(new Slot(
                    slotName,
                    boneIndex,
                    color.code(slot.color()),
                    hasDark.flag(slot.dark() != null)
                            ? color.code(Objects.requireNonNullElse(slot.dark(), Color.WHITE))
                            : null,
                    attachment.optional(slot.attachment(), slotName),
                    blend.choice(slot.blend(), BLENDS)));
        }
        return slots;
    }
}
