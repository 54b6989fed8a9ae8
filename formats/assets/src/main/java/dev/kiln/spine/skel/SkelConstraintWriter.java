package dev.kiln.spine.skel;

import dev.kiln.rig.Constraint;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.spine.draft.DraftConstraints;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.version.VersionTrait;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the constraints of a binary skeleton; the mirror of {@link SkelConstraints}. */
final class SkelConstraintWriter {
    private static final int MOST_PHYSICS_FPS = 255;
    private static final int MOST_SOURCE_PROPERTIES = 7;

    private final SkelOutput out;
    private final List<Constraint> constraints;
    private final boolean packed;

    SkelConstraintWriter(SkelOutput out) {
        this.out = out;
        constraints = out.rig.constraints();
        packed = out.has(VersionTrait.PACKED_RECORDS);
    }

    void writeAll() {
        if (out.has(VersionTrait.CONSTRAINT_LIST)) {
            out.list(constraints, constraint -> {
                out.string(constraint.name());
                out.u8(SkelConstraints.KINDS_BY_CODE.indexOf(ConstraintKind.of(constraint)));
                body(constraint);
            });
            return;
        }
        List<ConstraintKind> kinds = out.version.constraintKinds();
        constraints.forEach(it -> require(kinds.contains(ConstraintKind.of(it)), it, "the kind"));
        for (ConstraintKind kind : kinds) {
            List<Integer> orders = IntStream.range(0, constraints.size())
                    .filter(order -> ConstraintKind.of(constraints.get(order)) == kind)
                    .boxed()
                    .toList();
            out.list(orders, order -> {
                out.string(constraints.get(order).name());
                out.varint(order);
                body(constraints.get(order));
            });
        }
    }

    void writeSliderAnimations() {
        for (Constraint constraint : constraints) {
            if (constraint instanceof Constraint.Slider slider) {
                out.varint(slider.animation());
            }
        }
    }

    private void require(boolean possible, Constraint constraint, String what) {
        out.require(possible, constraint, what + " of constraint \"" + constraint.name() + "\"");
    }

    private void body(Constraint constraint) {
        if (constraint instanceof Constraint.Ik ik) {
            ik(ik);
        } else if (constraint instanceof Constraint.Transform transform) {
            transform(transform);
        } else if (constraint instanceof Constraint.Mapping mapping) {
            mapping(mapping);
        } else if (constraint instanceof Constraint.FollowPath path) {
            path(path);
        } else if (constraint instanceof Constraint.Physics physics) {
            physics(physics);
        } else {
            slider((Constraint.Slider) constraint);
        }
    }

    private void head(boolean withSkinSwitch, Constraint constraint, Ints bones, int target) {
        if (withSkinSwitch) {
            out.bool(constraint.skinRequired());
        }
        out.varints(bones);
        out.varint(target);
    }

    private void ik(Constraint.Ik ik) {
        head(!packed, ik, ik.bones(), ik.target());
        Constraint.IkFlags switches = ik.flags();
        boolean scalesY = ik.scaleY() != Constraint.ScaleYMode.NONE;
        boolean modes = out.has(VersionTrait.SCALE_Y_MODES);
        require(modes || ik.scaleY() != Constraint.ScaleYMode.VOLUME, ik, "the scale mode");
        if (!packed) {
            out.floats(ik.mix(), ik.softness());
            ikFlags(out, switches);
            out.bool(scalesY);
            return;
        }
        SkelFlags flags = modes
                ? SkelFlags.of(
                        ik.skinRequired(), scalesY, !switches.bendPositive(), switches.compress(), switches.stretch())
                : SkelFlags.of(
                        ik.skinRequired(), switches.bendPositive(), switches.compress(), switches.stretch(), scalesY);
        out.flags(flags.withMix(5, ik.mix()).with(7, ik.softness() != 0));
        if (modes && scalesY) {
            out.u8(ik.scaleY().ordinal());
        }
        out.mix(ik.mix());
        unlessZero(ik.softness());
    }

    /** As a byte each, in a constraint or a key. */
    static void ikFlags(SkelOutput out, Constraint.IkFlags flags) {
        out.u8(flags.bendPositive() ? 1 : -1);
        out.bool(flags.compress());
        out.bool(flags.stretch());
    }

    /** The six mixes of a transform or the three of a path. Spine 3 has one mix for each x and its y. */
    static void mixes(SkelOutput out, Floats mixes, Object owner) {
        for (int i = 0; i < mixes.size(); i++) {
            boolean isY = i == Constraint.Part.Y.ordinal() || i == Constraint.Part.SCALE_Y.ordinal();
            if (isY && !out.has(VersionTrait.AXIS_MIXES)) {
                out.require(mixes.get(i) == mixes.get(i - 1), owner, "different mixes for x and y");
            } else {
                out.floats(mixes.get(i));
            }
        }
    }

    private void unlessZero(float value) {
        out.floatIf(value != 0, value);
    }

    /** A byte of flags with a bit for each value that is not 0, and then those values. */
    private void flagged(SkelFlags others, int firstBit, float... values) {
        SkelFlags flags = others;
        for (int i = 0; i < values.length; i++) {
            flags = flags.with(firstBit + i, values[i] != 0);
        }
        out.flags(flags);
        for (float value : values) {
            unlessZero(value);
        }
    }

    private void transform(Constraint.Transform transform) {
        require(!out.has(VersionTrait.MAPPINGS), transform, "the kind");
        head(!packed, transform, transform.bones(), transform.source());
        if (!packed) {
            out.bool(transform.local());
            out.bool(transform.relative());
            out.floats(transform.offsets());
            mixes(out, transform.mixes(), transform);
            return;
        }
        // The twelve values run on from the top five bits of one byte into the next.
        float[] values = Arrays.copyOf(transform.offsets().toArray(), 12);
        System.arraycopy(transform.mixes().toArray(), 0, values, 6, 6);
        flagged(
                SkelFlags.of(transform.skinRequired(), transform.local(), transform.relative()),
                3,
                Arrays.copyOf(values, 5));
        flagged(SkelFlags.of(), 0, Arrays.copyOfRange(values, 5, 12));
    }

    private void mapping(Constraint.Mapping mapping) {
        require(out.has(VersionTrait.MAPPINGS), mapping, "the kind");
        require(mapping.properties().size() <= MOST_SOURCE_PROPERTIES, mapping, "so many properties");
        head(false, mapping, mapping.bones(), mapping.source());
        SkelFlags flags = SkelFlags.of(
                mapping.skinRequired(),
                mapping.localSource(),
                mapping.localTarget(),
                mapping.additive(),
                mapping.clamp());
        out.flags(flags.withField(5, mapping.properties().size()));
        for (Constraint.Mapping.From from : mapping.properties()) {
            out.u8(from.part().ordinal());
            out.floats(from.offset());
            out.u8(from.targets().size());
            for (Constraint.Mapping.To to : from.targets()) {
                out.u8(to.part().ordinal());
                out.floats(to.offset(), to.max(), to.scale());
            }
        }
        flagged(SkelFlags.of(), 0, mapping.offsets().toArray());
        flagged(SkelFlags.of(), 0, mapping.mixes().toArray());
    }

    private void path(Constraint.FollowPath path) {
        boolean proportional = path.spacingMode() == Constraint.FollowPath.SpacingMode.PROPORTIONAL;
        require(!proportional || out.has(VersionTrait.PROPORTIONAL_SPACING), path, "the proportional spacing");
        boolean skinInFlags = out.has(VersionTrait.CONSTRAINT_LIST);
        head(!skinInFlags, path, path.bones(), path.slot());
        if (packed) {
            int first = skinInFlags ? 1 : 0;
            SkelFlags flags = SkelFlags.of(skinInFlags && path.skinRequired())
                    .withField(first, path.positionMode().ordinal())
                    .withField(first + 1, path.spacingMode().ordinal())
                    .withField(first + 3, path.rotateMode().ordinal());
            flagged(flags, 7, path.rotation());
        } else {
            out.varint(path.positionMode().ordinal());
            out.varint(path.spacingMode().ordinal());
            out.varint(path.rotateMode().ordinal());
            out.floats(path.rotation());
        }
        out.floats(path.position(), path.spacing());
        mixes(out, Floats.of(path.mixRotate(), path.mixX(), path.mixY()), path);
    }

    private void physics(Constraint.Physics physics) {
        require(physics.fps() <= MOST_PHYSICS_FPS, physics, "an fps above " + MOST_PHYSICS_FPS + ", as that");
        float[] settings = physics.settings().toArray();
        int massAt = Constraint.Physics.Setting.MASS.ordinal();
        int mixAt = Constraint.Physics.Setting.MIX.ordinal();
        float mass = settings[massAt];
        float mix = settings[mixAt];
        boolean ownLimit = physics.limit() != DraftConstraints.DEFAULT_PHYSICS_LIMIT;
        out.varint(physics.bone());
        flagged(
                SkelFlags.of(physics.skinRequired()).with(6, ownLimit).with(7, mass != 1),
                1,
                physics.x(),
                physics.y(),
                physics.rotate(),
                scaleWithMode(physics),
                physics.shearX());
        out.floatIf(ownLimit, physics.limit());
        out.u8(physics.fps());
        out.floats(Arrays.copyOf(settings, massAt));
        out.floatIf(mass != 1, 1 / mass);
        out.floats(Arrays.copyOfRange(settings, massAt + 1, mixAt));
        out.flags(new SkelFlags(physics.globalSettings()).with(7, mix != 1));
        out.floatIf(mix != 1, mix);
    }

    /** The amount of scale, which carries the mode for y as a negative number: -1 to -2 uniform, below that volume. */
    private float scaleWithMode(Constraint.Physics physics) {
        if (!out.has(VersionTrait.SCALE_Y_MODES)) {
            require(physics.scaleY() == Constraint.ScaleYMode.NONE, physics, "the scale mode");
            return physics.scaleX();
        }
        if (physics.scaleY() == Constraint.ScaleYMode.NONE || physics.scaleX() <= Math.ulp(2f)) {
            return Math.max(0, physics.scaleX());
        }
        boolean fits = physics.scaleY() == Constraint.ScaleYMode.VOLUME || physics.scaleX() <= 1;
        require(fits, physics, "a uniform scale above 100 %, as that");
        return -physics.scaleY().ordinal() - physics.scaleX();
    }

    private void slider(Constraint.Slider slider) {
        Constraint.Slider.Driver driver = slider.driver();
        SkelFlags flags = SkelFlags.of(slider.skinRequired(), slider.loop(), slider.additive())
                .withMix(4, slider.mix())
                .with(6, driver != null)
                .with(7, driver != null && driver.local());
        // With a bone, the editor's range takes the time's place.
        float range =
                (Float) out.editor.fields(EditorData.Part.SLIDER, slider.name()).getOrDefault("max", 0f);
        flagged(flags, 3, driver == null ? slider.time() : range);
        out.mix(slider.mix());
        if (driver != null) {
            out.varint(driver.bone());
            out.floats(driver.from());
            out.u8(driver.part().ordinal());
            out.floats(driver.to(), driver.scale());
        }
    }
}
