package dev.kiln.spine.skel;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.draft.RigDraft;
import dev.kiln.spine.version.EarlyBones;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Reads lists of keys, with each version's placing of the curves between them. */
final class SkelKeys {
    static final int LINEAR = 0;
    static final int STEPPED = 1;
    static final int BEZIER = 2;

    private final SkelInput in;
    private final RigDraft draft;

    SkelKeys(SkelInput in) {
        this.in = in;
        draft = in.draft;
    }

    private int count() {
        int count = in.count();
        draft.countKeys(count, in.location());
        return count;
    }

    <K> List<K> plain(Supplier<K> key) {
        List<K> keys = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            keys.add(key.get());
        }
        return keys;
    }

    /** The count of a timeline with curves. Since 4.0 a count of Béziers follows, which is of no use here. */
    private int curvedCount() {
        int count = count();
        if (in.has(VersionTrait.CHANNELS)) {
            in.varint();
        }
        return count;
    }

    /**
     * Each key is a time, a {@code head} and a {@code tail}. Spine 3 puts the curve between two whole keys; Spine 4
     * puts it after the head of the key at which it ends. The tail completes the values that the head gave.
     */
    private List<Key> curved(int channels, Supplier<Floats> head, UnaryOperator<Floats> tail) {
        List<Key> keys = new ArrayList<>();
        boolean late = in.has(VersionTrait.CHANNELS);
        for (int left = curvedCount(); left > 0; left--) {
            if (!late && !keys.isEmpty()) {
                setLastCurve(keys, curve(in.u8(), 1));
            }
            float time = in.f32();
            Floats values = head.get();
            if (late && !keys.isEmpty()) {
                setLastCurve(keys, curve(in.u8(), channels));
            }
            keys.add(new Key(time, tail.apply(values), Curve.LINEAR));
        }
        return keys;
    }

    private static void setLastCurve(List<Key> keys, Curve curve) {
        Key last = keys.get(keys.size() - 1);
        keys.set(keys.size() - 1, new Key(last.seconds(), last.values(), curve));
    }

    private Curve curve(int type, int channels) {
        return switch (type) {
            case LINEAR -> Curve.LINEAR;
            case STEPPED -> Curve.STEPPED;
            case BEZIER -> new Curve.Bezier(Floats.of(in.floats(4L * channels)));
            default ->
                throw new AssetException(
                        Rule.CURVE_INVALID,
                        in.location(),
                        type + " is no known type of curve",
                        "The file is damaged, or not of the version it declares: export it again.");
        };
    }

    Timeline values(Property property, int target) {
        if (EarlyBones.isFlip(property, draft.version)) {
            return draft.values(
                    property,
                    target,
                    plain(() -> EarlyBones.flipKey(in.f32(), in.bool(), property, draft.setupOf(target))));
        }
        return draft.values(property, target, curved(property.channels(), () -> values(property), values -> values));
    }

    private Floats values(Property property) {
        if (property.target() == Property.Target.SLOT) {
            return colors(property);
        }
        return switch (property) {
            case TRANSFORM_MIX -> SkelConstraints.transformMixes(in);
            case PATH_MIX -> SkelConstraints.pathMixes(in);
            default -> Floats.of(in.floats(property.channels()));
        };
    }

    /** Spine 3 has an unused byte between the light colour and the dark. */
    private Floats colors(Property property) {
        float[] channels = new float[property.channels()];
        for (int i = 0; i < channels.length; i++) {
            if (i == Property.RGBA.channels() && !in.has(VersionTrait.CHANNELS)) {
                in.u8();
            }
            channels[i] = in.u8() / 255f;
        }
        return Floats.of(channels);
    }

    Timeline ik(int constraint) {
        List<Constraint.IkFlags> flags = new ArrayList<>();
        List<Key> keys = in.has(VersionTrait.PACKED_RECORDS)
                ? packedIk(flags)
                : curved(2, () -> Floats.of(in.f32(), in.f32If(in.has(VersionTrait.IK_SOFTNESS), 0)), values -> {
                    flags.add(SkelConstraints.ikFlags(in));
                    return values;
                });
        return draft.ikValues(constraint, keys, flags);
    }

    private List<Key> packedIk(List<Constraint.IkFlags> switches) {
        List<Key> keys = new ArrayList<>();
        for (int left = curvedCount(); left > 0; left--) {
            SkelFlags flags = in.flags();
            Key key = new Key(in.f32(), Floats.of(in.mix(flags, 0), in.f32If(flags.has(2), 0)), Curve.LINEAR);
            if (!keys.isEmpty()) {
                setLastCurve(keys, curve(flags.has(6) ? STEPPED : flags.has(7) ? BEZIER : LINEAR, 2));
            }
            keys.add(key);
            switches.add(new Constraint.IkFlags(flags.has(3), flags.has(4), flags.has(5)));
        }
        return keys;
    }

    /** With a {@code size} of -1 the offsets are passed over. */
    Timeline deform(AttachmentRef attachment, int size) {
        return draft.deform(attachment, curved(1, () -> Floats.EMPTY, none -> {
            Location where = in.location();
            int length = in.count();
            int start = length == 0 ? 0 : in.varint();
            float[] run = in.floats(length);
            return size < 0 ? none : draft.deformOffsets(size, start, run, where);
        }));
    }
}
