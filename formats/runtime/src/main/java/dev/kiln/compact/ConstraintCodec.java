package dev.kiln.compact;

import dev.kiln.rig.Bone;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Constraint.FollowPath;
import dev.kiln.rig.Constraint.FollowPath.PositionMode;
import dev.kiln.rig.Constraint.FollowPath.RotateMode;
import dev.kiln.rig.Constraint.FollowPath.SpacingMode;
import dev.kiln.rig.Constraint.Ik;
import dev.kiln.rig.Constraint.IkFlags;
import dev.kiln.rig.Constraint.Mapping;
import dev.kiln.rig.Constraint.Part;
import dev.kiln.rig.Constraint.Physics;
import dev.kiln.rig.Constraint.ScaleYMode;
import dev.kiln.rig.Constraint.Slider;
import dev.kiln.rig.Constraint.Transform;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Codes constraints. Rigs have few, so all kinds share the same few fields. */
final class ConstraintCodec extends Codec {
    private static final IkFlags NO_FLAGS = new IkFlags(false, false, false);
    private static final Floats NONE = Floats.EMPTY;

    static final Ik BLANK = new Ik("", false, Ints.EMPTY, 0, 0, 0, NO_FLAGS, ScaleYMode.NONE);

    /** One of each kind, in the order of their numbers. */
    private static final List<Constraint> KINDS = List.of(
            BLANK,
            new Transform("", false, Ints.EMPTY, 0, false, false, NONE, NONE),
            new Mapping("", false, Ints.EMPTY, 0, false, false, false, false, NONE, NONE, List.of()),
            new FollowPath(
                    "",
                    false,
                    Ints.EMPTY,
                    0,
                    PositionMode.FIXED,
                    SpacingMode.FIXED,
                    RotateMode.CHAIN,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0),
            new Physics("", false, 0, 0, 0, 0, 0, 0, ScaleYMode.NONE, 0, 0, NONE, 0),
            new Slider("", false, 0, 0, false, false, 0, null));

    private static final int MOST_PLACES = 16;

    private final List<Bone> rigBones;
    private final SymbolContext kind = coder.field();
    private final NameCodec name;
    private final SymbolContext flag = coder.field();
    private final SymbolContext mode = coder.field();
    private final SymbolContext count = coder.field();
    private final SymbolContext index = coder.field();
    private final SymbolContext fps = coder.field();
    private final IndexListCodec bones = new IndexListCodec(coder);
    private final DecimalFloat real = new DecimalFloat(coder, 0);

    /** By kind, the floats at each place in the latest constraint. They predict those of the next. */
    private final float[][] latest = new float[KINDS.size()][MOST_PLACES];

    private float[] predicted = latest[0];
    private int place;
    private int latestIndex;
    private int latestFps;

    ConstraintCodec(Coder coder, NameCodec.Pool names, List<Bone> rigBones) {
        super(coder);
        this.rigBones = rigBones;
        this.name = names.name();
    }

    /** The bits of a key's or a constraint's flags. */
    static IkFlags flags(Coder coder, SymbolContext field, IkFlags given) {
        int wanted = (given.bendPositive() ? 1 : 0) | (given.compress() ? 2 : 0) | (given.stretch() ? 4 : 0);
        int bits = coder.index(field.symbol(wanted), 8);
        return new IkFlags((bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0);
    }

    Constraint code(Constraint given) {
        int number = kind.kind(given, KINDS);
        Constraint constraint = coder.isWriting() ? given : KINDS.get(number);
        predicted = latest[number];
        place = 0;
        if (constraint instanceof Ik ik) {
            return ik(ik);
        } else if (constraint instanceof Transform transform) {
            return transform(transform);
        } else if (constraint instanceof Mapping mapping) {
            return mapping(mapping);
        } else if (constraint instanceof FollowPath path) {
            return path(path);
        } else if (constraint instanceof Physics physics) {
            return physics(physics);
        }
        return slider((Slider) constraint);
    }

    private Ik ik(Ik given) {
        int target = index(given.target());
        return new Ik(
                namedAfter(given, target),
                flag.flag(given.skinRequired()),
                bones.code(given.bones()),
                target,
                real(given.mix()),
                real(given.softness()),
                flags(coder, mode, given.flags()),
                mode.choice(given.scaleY(), ScaleYMode.values()));
    }

    private Transform transform(Transform given) {
        int source = index(given.source());
        return new Transform(
                namedAfter(given, source),
                flag.flag(given.skinRequired()),
                bones.code(given.bones()),
                source,
                flag.flag(given.local()),
                flag.flag(given.relative()),
                reals(given.offsets(), Part.values().length),
                reals(given.mixes(), Part.values().length));
    }

    private Mapping mapping(Mapping given) {
        int source = index(given.source());
        return new Mapping(
                namedAfter(given, source),
                flag.flag(given.skinRequired()),
                bones.code(given.bones()),
                source,
                flag.flag(given.localSource()),
                flag.flag(given.localTarget()),
                flag.flag(given.additive()),
                flag.flag(given.clamp()),
                reals(given.offsets(), Part.values().length),
                reals(given.mixes(), Part.values().length),
                count.list(given.properties(), new Mapping.From(Part.X, 0, List.of()), this::from));
    }

    private Mapping.From from(Mapping.From given) {
        return new Mapping.From(
                mode.choice(given.part(), Part.values()),
                real.code(given.offset(), 1),
                count.list(given.targets(), new Mapping.To(Part.X, 0, 0, 0), this::to));
    }

    private Mapping.To to(Mapping.To given) {
        return new Mapping.To(
                mode.choice(given.part(), Part.values()),
                real.code(given.offset(), 1),
                real.code(given.max(), 1),
                real.code(given.scale(), 1));
    }

    private FollowPath path(FollowPath given) {
        return new FollowPath(
                name.code(given.name()),
                flag.flag(given.skinRequired()),
                bones.code(given.bones()),
                index(given.slot()),
                mode.choice(given.positionMode(), PositionMode.values()),
                mode.choice(given.spacingMode(), SpacingMode.values()),
                mode.choice(given.rotateMode(), RotateMode.values()),
                real(given.rotation()),
                real(given.position()),
                real(given.spacing()),
                real(given.mixRotate()),
                real(given.mixX()),
                real(given.mixY()));
    }

    private Physics physics(Physics given) {
        int bone = index(given.bone());
        latestFps = fps.near(given.fps(), latestFps);
        return new Physics(
                namedAfter(given, bone),
                flag.flag(given.skinRequired()),
                bone,
                real(given.x()),
                real(given.y()),
                real(given.rotate()),
                real(given.scaleX()),
                real(given.shearX()),
                mode.choice(given.scaleY(), ScaleYMode.values()),
                real(given.limit()),
                latestFps,
                reals(given.settings(), Physics.Setting.values().length),
                count.natural(given.globalSettings()));
    }

    private Slider slider(Slider given) {
        return new Slider(
                name.code(given.name()),
                flag.flag(given.skinRequired()),
                index(given.animation()),
                real(given.mix()),
                flag.flag(given.additive()),
                flag.flag(given.loop()),
                real(given.time()),
                flag.flag(given.driver() != null) ? driver(given.driver()) : null);
    }

    private Slider.Driver driver(Slider.@Nullable Driver driver) {
        Slider.Driver given = driver != null ? driver : new Slider.Driver(0, Part.X, false, 0, 0, 0);
        return new Slider.Driver(
                index(given.bone()),
                mode.choice(given.part(), Part.values()),
                flag.flag(given.local()),
                real(given.from()),
                real(given.to()),
                real(given.scale()));
    }

    private String namedAfter(Constraint given, int bone) {
        return name.code(
                given.name(), rigBones.get(coder.index(bone, rigBones.size())).name());
    }

    private int index(int given) {
        latestIndex = index.near(given, latestIndex);
        return latestIndex;
    }

    private float real(float given) {
        predicted[place] = real.code(given, predicted[place]);
        return predicted[place++];
    }

    private Floats reals(Floats given, int size) {
        float[] values = coder.array(given, size);
        for (int i = 0; i < size; i++) {
            values[i] = real(values[i]);
        }
        return Floats.of(values);
    }
}
