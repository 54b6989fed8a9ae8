package dev.kiln.spine.skel;

import dev.kiln.diagnostic.Location;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.spine.draft.DraftConstraints;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads the constraints of a binary export. */
final class SkelConstraints {
    static final List<ConstraintKind> KINDS_BY_CODE = List.of(
            ConstraintKind.IK,
            ConstraintKind.PATH,
            ConstraintKind.TRANSFORM,
            ConstraintKind.PHYSICS,
            ConstraintKind.SLIDER);

    private static final int PARTS = Constraint.Part.values().length;

    private final SkelInput in;
    private final DraftConstraints constraints;
    private final boolean packed;

    SkelConstraints(SkelInput in) {
        this.in = in;
        constraints = in.draft.constraints;
        packed = in.has(VersionTrait.PACKED_RECORDS);
    }

    void readAll() {
        if (in.has(VersionTrait.CONSTRAINT_LIST)) {
            in.repeat(() -> {
                Location where = in.location();
                String name = in.string();
                ConstraintKind kind = kind(in.u8());
                constraints.add(kind, constraints.count(), body(kind, name), where);
            });
        } else {
            for (ConstraintKind kind : in.draft.version.constraintKinds()) {
                in.repeat(() -> {
                    Location where = in.location();
                    String name = in.string();
                    int order = in.has(VersionTrait.CONSTRAINT_ORDER) ? in.varint() : 0;
                    constraints.add(kind, order, body(kind, name), where);
                });
            }
        }
        constraints.sort();
    }

    /** They come last in the file, after the animations that they name. */
    void readSliderAnimations() {
        for (int index : constraints.indicesOf(ConstraintKind.SLIDER)) {
            Constraint.Slider it =
                    (Constraint.Slider) constraints.inRunningOrder().get(index);
            int animation = in.index(in.draft.animations.size(), "animation");
            constraints.replace(
                    index,
                    new Constraint.Slider(
                            it.name(),
                            it.skinRequired(),
                            animation,
                            it.mix(),
                            it.additive(),
                            it.loop(),
                            it.time(),
                            it.driver()));
        }
    }

    private ConstraintKind kind(int code) {
        if (code < 0 || code >= KINDS_BY_CODE.size()) {
            throw in.damaged(code + " is no known kind of constraint");
        }
        return KINDS_BY_CODE.get(code);
    }

    private Constraint body(ConstraintKind kind, String name) {
        return switch (kind) {
            case IK -> packed ? packedIk(name) : ik(name);
            case TRANSFORM ->
                in.has(VersionTrait.MAPPINGS) ? mapping(name) : packed ? packedTransform(name) : transform(name);
            case PATH -> packed ? packedPath(name) : path(name);
            case PHYSICS -> physics(name);
            case SLIDER -> slider(name);
        };
    }

    private boolean skinSwitch() {
        return in.has(VersionTrait.SKIN_PARTS) && in.bool();
    }

    private Ints bones() {
        return in.ints(in::bone);
    }

    private Constraint ik(String name) {
        return new Constraint.Ik(
                name,
                skinSwitch(),
                bones(),
                in.bone(),
                in.f32(),
                in.f32If(in.has(VersionTrait.IK_SOFTNESS), 0),
                ikFlags(in),
                uniformIf(in.has(VersionTrait.IK_STRETCH) && in.bool()));
    }

    /** As a byte each, in a constraint or a key. */
    static Constraint.IkFlags ikFlags(SkelInput in) {
        boolean stretchy = in.has(VersionTrait.IK_STRETCH);
        return new Constraint.IkFlags((byte) in.u8() >= 0, stretchy && in.bool(), stretchy && in.bool());
    }

    private static Constraint.ScaleYMode uniformIf(boolean uniform) {
        return uniform ? Constraint.ScaleYMode.UNIFORM : Constraint.ScaleYMode.NONE;
    }

    private Constraint packedIk(String name) {
        Ints bones = bones();
        int target = in.bone();
        SkelFlags flags = in.flags();
        Constraint.IkFlags switches;
        Constraint.ScaleYMode scaleY;
        if (in.has(VersionTrait.SCALE_Y_MODES)) {
            switches = new Constraint.IkFlags(!flags.has(2), flags.has(3), flags.has(4));
            scaleY = in.constant(Constraint.ScaleYMode.values(), flags.has(1) ? in.u8() : 0, "scale mode");
        } else {
            switches = new Constraint.IkFlags(flags.has(1), flags.has(2), flags.has(3));
            scaleY = uniformIf(flags.has(4));
        }
        return new Constraint.Ik(
                name, flags.has(0), bones, target, in.mix(flags, 5), in.f32If(flags.has(7), 0), switches, scaleY);
    }

    private Constraint transform(String name) {
        boolean skin = skinSwitch();
        Ints bones = in.has(VersionTrait.PATHS) ? bones() : Ints.of(in.bone());
        int source = in.bone();
        if (!in.has(VersionTrait.SHEAR)) {
            float mix = in.f32();
            Floats offsets = Floats.of(0, in.f32(), in.f32(), 0, 0, 0);
            return new Constraint.Transform(
                    name, skin, bones, source, false, false, offsets, Floats.of(0, mix, mix, 0, 0, 0));
        }
        boolean modes = in.has(VersionTrait.TRANSFORM_MODES);
        return new Constraint.Transform(
                name,
                skin,
                bones,
                source,
                modes && in.bool(),
                modes && in.bool(),
                Floats.of(in.floats(PARTS)),
                transformMixes(in));
    }

    /** Of a constraint or a key. */
    static Floats transformMixes(SkelInput in) {
        if (in.has(VersionTrait.AXIS_MIXES)) {
            return Floats.of(in.floats(PARTS));
        }
        float[] mixes = in.floats(4);
        return Floats.of(mixes[0], mixes[1], mixes[1], mixes[2], mixes[2], mixes[3]);
    }

    /** Of a constraint or a key. */
    static Floats pathMixes(SkelInput in) {
        float rotate = in.f32();
        float x = in.f32();
        return Floats.of(rotate, x, in.f32If(in.has(VersionTrait.AXIS_MIXES), x));
    }

    /** One float for each bit that is set, and 0 for each that is not. */
    private float[] flagged(SkelFlags flags, int firstBit, int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = in.f32If(flags.has(firstBit + i), 0);
        }
        return values;
    }

    private Constraint packedTransform(String name) {
        Ints bones = bones();
        int target = in.bone();
        SkelFlags first = in.flags();
        float[] offsets = Arrays.copyOf(flagged(first, 3, PARTS - 1), PARTS);
        SkelFlags second = in.flags();
        offsets[PARTS - 1] = in.f32If(second.has(0), 0);
        Floats mixes = Floats.of(flagged(second, 1, PARTS));
        return new Constraint.Transform(
                name, first.has(0), bones, target, first.has(1), first.has(2), Floats.of(offsets), mixes);
    }

    private Constraint mapping(String name) {
        Ints bones = bones();
        int source = in.bone();
        SkelFlags flags = in.flags();
        List<Constraint.Mapping.From> properties = new ArrayList<>();
        for (int left = flags.field(5, 3); left > 0; left--) {
            properties.add(new Constraint.Mapping.From(part(), in.f32(), targets()));
        }
        return new Constraint.Mapping(
                name,
                flags.has(0),
                bones,
                source,
                flags.has(1),
                flags.has(2),
                flags.has(3),
                flags.has(4),
                Floats.of(flagged(in.flags(), 0, PARTS)),
                Floats.of(flagged(in.flags(), 0, PARTS)),
                properties);
    }

    private List<Constraint.Mapping.To> targets() {
        List<Constraint.Mapping.To> targets = new ArrayList<>();
        for (int left = in.u8(); left > 0; left--) {
            targets.add(new Constraint.Mapping.To(part(), in.f32(), in.f32(), in.f32()));
        }
        return targets;
    }

    private Constraint.Part part() {
        return in.constant(Constraint.Part.values(), in.u8(), "bone property");
    }

    private Constraint path(String name) {
        return pathWith(name, skinSwitch(), bones(), in.slot(), Ints.of(in.varint(), in.varint(), in.varint()), true);
    }

    private Constraint packedPath(String name) {
        boolean skinInFlags = in.has(VersionTrait.CONSTRAINT_LIST);
        boolean skin = !skinInFlags && in.bool();
        Ints bones = bones();
        int slot = in.slot();
        SkelFlags flags = in.flags();
        int first = skinInFlags ? 1 : 0;
        Ints modes = Ints.of(flags.field(first, 1), flags.field(first + 1, 2), flags.field(first + 3, 2));
        return pathWith(name, skinInFlags ? flags.has(0) : skin, bones, slot, modes, flags.has(7));
    }

    private Constraint pathWith(String name, boolean skin, Ints bones, int slot, Ints modes, boolean hasRotation) {
        float rotation = in.f32If(hasRotation, 0);
        float position = in.f32();
        float spacing = in.f32();
        Floats mixes = pathMixes(in);
        return new Constraint.FollowPath(
                name,
                skin,
                bones,
                slot,
                in.constant(Constraint.FollowPath.PositionMode.values(), modes.get(0), "position mode"),
                in.constant(Constraint.FollowPath.SpacingMode.values(), modes.get(1), "spacing mode"),
                in.constant(Constraint.FollowPath.RotateMode.values(), modes.get(2), "rotate mode"),
                rotation,
                position,
                spacing,
                mixes.get(0),
                mixes.get(1),
                mixes.get(2));
    }

    private Constraint physics(String name) {
        int bone = in.bone();
        SkelFlags flags = in.flags();
        float[] amounts = flagged(flags, 1, 5);
        float limit = in.f32If(flags.has(6), DraftConstraints.DEFAULT_PHYSICS_LIMIT);
        int fps = in.u8();
        float[] settings = {in.f32(), in.f32(), in.f32(), 1 / in.f32If(flags.has(7), 1), in.f32(), in.f32(), 1};
        SkelFlags global = in.flags();
        settings[Constraint.Physics.Setting.MIX.ordinal()] = in.f32If(global.has(7), 1);

        // A negative amount of scale carries the mode for y.
        float scaleX = amounts[3];
        Constraint.ScaleYMode scaleY = Constraint.ScaleYMode.NONE;
        if (in.has(VersionTrait.SCALE_Y_MODES) && scaleX < 0) {
            scaleY = scaleX < -2 ? Constraint.ScaleYMode.VOLUME : Constraint.ScaleYMode.UNIFORM;
            scaleX = -scaleY.ordinal() - scaleX;
        }
        return new Constraint.Physics(
                name,
                flags.has(0),
                bone,
                amounts[0],
                amounts[1],
                amounts[2],
                scaleX,
                amounts[4],
                scaleY,
                limit,
                fps,
                Floats.of(settings),
                global.field(0, settings.length));
    }

    private Constraint slider(String name) {
        SkelFlags flags = in.flags();
        // With a bone, this is the editor's range and no time.
        float time = in.f32If(flags.has(3), 0);
        float mix = in.mix(flags, 4);
        Constraint.Slider.Driver driver = null;
        if (flags.has(6)) {
            int bone = in.bone();
            SkelInput.note(in.editorData(EditorData.Part.SLIDER, name), "max", time, 0f);
            float from = in.f32();
            driver = new Constraint.Slider.Driver(bone, part(), flags.has(7), from, in.f32(), in.f32());
        }
        return new Constraint.Slider(
                name, flags.has(0), -1, mix, flags.has(2), flags.has(1), driver == null ? time : 0, driver);
    }
}
