package dev.kiln.spine.skel;

import dev.kiln.rig.Color;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timed;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.version.StoredKeys;
import dev.kiln.spine.version.VersionTrait;
import java.util.List;
import java.util.function.IntConsumer;

/** Writes the keys of a timeline that belongs to something; the mirror of {@link SkelKeys}. */
final class SkelKeyWriter {
    private final SkelOutput out;
    private final boolean channels;

    SkelKeyWriter(SkelOutput out) {
        this.out = out;
        channels = out.has(VersionTrait.CHANNELS);
    }

    void write(Timeline given) {
        Timeline timeline = StoredKeys.in(out.version, given);
        if (timeline instanceof Timeline.Values values) {
            values(values);
        } else if (timeline instanceof Timeline.IkValues ik) {
            ik(ik);
        } else if (timeline instanceof Timeline.Deform deform) {
            List<Key> keys = deform.keys();
            curved(keys, 1, i -> {}, i -> offsets(keys.get(i).values()));
        } else {
            out.list(timeline.keys(), this::plain);
        }
    }

    private void plain(Timed key) {
        out.floats(key.seconds());
        if (key instanceof Timeline.AttachmentKey attachment) {
            out.shared(attachment.key());
        } else if (key instanceof Timeline.InheritKey inherit) {
            out.u8(inherit.inherit().ordinal());
        } else if (key instanceof Timeline.FrameKey frame) {
            out.i32(frame.index() << SkelAnimation.FRAME_MODE_BITS
                    | frame.mode().ordinal());
            out.floats(frame.delay());
        }
    }

    /** Runtimes size an array by the second count, so it must be exact. */
    private void counts(List<Key> keys, int curves) {
        out.varint(keys.size());
        if (channels) {
            long beziers = keys.stream()
                    .limit(keys.size() - 1L)
                    .filter(key -> key.toNext() instanceof Curve.Bezier)
                    .count();
            out.varint((int) beziers * curves);
        }
    }

    /** {@code head} and {@code tail} write those parts of the key with a given index. */
    private void curved(List<Key> keys, int curves, IntConsumer head, IntConsumer tail) {
        counts(keys, curves);
        for (int i = 0; i < keys.size(); i++) {
            if (i > 0 && !channels) {
                curve(keys.get(i - 1).toNext());
            }
            out.floats(keys.get(i).seconds());
            head.accept(i);
            if (i > 0 && channels) {
                curve(keys.get(i - 1).toNext());
            }
            tail.accept(i);
        }
    }

    private void curve(Curve curve) {
        if (curve instanceof Curve.Bezier bezier) {
            out.u8(SkelKeys.BEZIER);
            out.floats(bezier.handles());
        } else {
            out.u8(curve instanceof Curve.Stepped ? SkelKeys.STEPPED : SkelKeys.LINEAR);
        }
    }

    private void values(Timeline.Values timeline) {
        Property property = timeline.property();
        List<Key> keys = timeline.keys();
        curved(keys, property.channels(), i -> values(timeline, keys.get(i).values()), i -> {});
    }

    private void values(Timeline.Values timeline, Floats values) {
        Property property = timeline.property();
        if (property == Property.TRANSFORM_MIX || property == Property.PATH_MIX) {
            SkelConstraintWriter.mixes(out, values, timeline);
        } else if (property.target() != Property.Target.SLOT) {
            out.floats(values);
        } else {
            for (int i = 0; i < values.size(); i++) {
                // Spine 3 has an unused byte between the light colour and the dark.
                if (i == Property.RGBA.channels() && !channels) {
                    out.u8(0);
                }
                out.u8(Color.toByte(values.get(i)));
            }
        }
    }

    private void ik(Timeline.IkValues timeline) {
        if (out.has(VersionTrait.PACKED_RECORDS)) {
            packedIk(timeline);
            return;
        }
        List<Key> keys = timeline.keys();
        List<Constraint.IkFlags> flags = timeline.flags();
        curved(keys, 2, i -> out.floats(keys.get(i).values()), i -> SkelConstraintWriter.ikFlags(out, flags.get(i)));
    }

    private void packedIk(Timeline.IkValues timeline) {
        counts(timeline.keys(), 2);
        Curve into = Curve.LINEAR;
        for (int i = 0; i < timeline.keys().size(); i++) {
            Key key = timeline.keys().get(i);
            Constraint.IkFlags switches = timeline.flags().get(i);
            float mix = key.values().get(0);
            float softness = key.values().get(1);
            out.flags(SkelFlags.of()
                    .withMix(0, mix)
                    .with(2, softness != 0)
                    .with(3, switches.bendPositive())
                    .with(4, switches.compress())
                    .with(5, switches.stretch())
                    .with(6, into instanceof Curve.Stepped)
                    .with(7, into instanceof Curve.Bezier));
            out.floats(key.seconds());
            out.mix(mix);
            out.floatIf(softness != 0, softness);
            if (into instanceof Curve.Bezier bezier) {
                out.floats(bezier.handles());
            }
            into = key.toNext();
        }
    }

    private void offsets(Floats offsets) {
        StoredKeys.Run run = StoredKeys.run(offsets);
        out.varint(run.offsets().size());
        if (!run.offsets().isEmpty()) {
            out.varint(run.start());
            out.floats(run.offsets());
        }
    }
}
