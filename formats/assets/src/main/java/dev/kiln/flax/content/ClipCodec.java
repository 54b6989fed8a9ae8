package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.FileFaults;
import dev.kiln.flax.container.FlaxInput;
import dev.kiln.flax.container.FlaxOutput;
import dev.kiln.flax.container.TextMask;
import dev.kiln.flax.content.AnimationClip.Channel;
import dev.kiln.io.Decimals;
import dev.kiln.rig.Floats;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads and writes chunk 0 of an Animation. */
@Internal
public final class ClipCodec {
    /** The engine refuses a duration or a frame rate below this. */
    private static final double LEAST_POSITIVE = 1e-6;

    /** A first word from 1 to this is a version. The low word of a duration is 0 or looks random. */
    private static final int GREATEST_LIKELY_VERSION = 9999;

    private final FlaxInput in;
    private final Places places;
    private final Set<String> nodes = new HashSet<>();

    private ClipCodec(FlaxInput in, Places places) {
        this.in = in;
        this.places = places;
    }

    /** Notes the place of each channel. */
    static AnimationClip read(FlaxInput in, Places places) {
        return new ClipCodec(in, places).readClip();
    }

    private AnimationClip readClip() {
        int version = readVersion();
        double duration = readPositive("duration");
        double fps = readPositive("frame rate");
        int rootMotion = version == AnimationClip.UNVERSIONED ? 0 : in.u8();
        String rootNode = version == AnimationClip.UNVERSIONED ? "" : in.text16(TextMask.ROOT_NODE);
        List<Channel> channels = in.list(16, "channels", this::readChannel);
        List<AnimationClip.EventTrack> tracks =
                version >= AnimationClip.HEADER_WITH_EVENTS ? in.list(8, "event tracks", this::readTrack) : List.of();
        List<AnimationClip.Nested> nested = version >= AnimationClip.HEADER_WITH_NESTED
                ? in.list(37, "nested animations", this::readNested)
                : List.of();
        in.expectEnd("the animation");
        return new AnimationClip(version, duration, fps, rootMotion, rootNode, channels, tracks, nested);
    }

    private int readVersion() {
        int first = in.i32();
        if (first >= AnimationClip.FIRST_HEADER && first <= AnimationClip.NEWEST_HEADER) {
            return first;
        }
        if (first > 0 && first <= GREATEST_LIKELY_VERSION) {
            throw in.stop(
                    Rule.FORMAT_VERSION_UNSUPPORTED,
                    0,
                    "the animation's header version is " + first + ", and Kiln reads 100 to 103",
                    "The file is damaged, or from a Flax that is newer than this Kiln.");
        }
        in.seek(0);
        return AnimationClip.UNVERSIONED;
    }

    private double readPositive(String what) {
        int start = in.position();
        double value = in.f64();
        if (!Double.isFinite(value)) {
            in.report(Rule.VALUE_NOT_FINITE, start, "the " + what + " is " + value, FileFaults.DAMAGED);
        } else if (value < LEAST_POSITIVE) {
            in.report(
                    Rule.DURATION_INVALID,
                    start,
                    "the " + what + " is " + Decimals.format(value, 6) + ", which the engine refuses",
                    "Import the animation again, with at least one frame and a frame rate above 0.");
        }
        return value;
    }

    private Channel readChannel() {
        int start = in.position();
        String node = in.text16(TextMask.TRACK);
        if (!nodes.add(SkinnedModel.bindingName(node))) {
            in.warn(
                    Rule.NAME_DUPLICATE,
                    start,
                    "a second channel is named \"" + node + "\", ignoring case",
                    "Only one of them can move the node; rename or remove the other.");
        }
        String of = " curve of \"" + node + "\"";
        Channel channel = new Channel(
                node,
                readCurve(3, "the position" + of),
                readCurve(4, "the rotation" + of),
                readCurve(3, "the scale" + of));
        return places.put(channel, in.at(start));
    }

    private Keyframes readCurve(int width, String what) {
        int tag = in.i32();
        if (tag == 0) {
            return new Keyframes(width, Floats.EMPTY);
        }
        if (tag != 1) {
            throw in.stop(
                    Rule.CURVE_INVALID,
                    in.position() - 4,
                    what + " starts with " + tag + ", not 0 or 1",
                    FileFaults.DAMAGED);
        }
        int keyBytes = 4 * (width + 1);
        int count = in.count(keyBytes, "keys of " + what);
        int start = in.position();
        Keyframes curve = new Keyframes(width, Floats.of(in.floats(count * (width + 1), what)));
        checkOrder(curve, start, what);
        boolean unit = width == 4;
        for (int key = 0; unit && key < count; key++) {
            unit = in.checkUnit(curve.rotation(key), start + key * keyBytes + 4, what);
        }
        return curve;
    }

    private void checkOrder(Keyframes curve, int start, String what) {
        for (int key = 1; key < curve.count(); key++) {
            if (curve.time(key) < curve.time(key - 1)) {
                in.report(
                        Rule.KEY_TIME_INVALID,
                        start + key * 4 * (curve.width() + 1),
                        "key " + key + " of " + what + " is at frame " + Decimals.format(curve.time(key), 4)
                                + ", after one at " + Decimals.format(curve.time(key - 1), 4),
                        "The engine searches keys by time and would find the wrong one; sort them.");
                return;
            }
        }
        if (!curve.isEmpty() && curve.time(0) < 0) {
            in.warn(
                    Rule.KEY_TIME_INVALID,
                    start,
                    what + " starts at frame " + Decimals.format(curve.time(0), 4),
                    "Keys before frame 0 are never shown.");
        }
    }

    private AnimationClip.EventTrack readTrack() {
        String name = in.text16(TextMask.TRACK);
        String what = "an event of \"" + name + "\"";
        return new AnimationClip.EventTrack(
                name,
                in.list(
                        20,
                        "events",
                        () -> new AnimationClip.Signal(
                                in.f32(what), in.f32(what), in.text8(TextMask.EVENT_TYPE), in.i32(), in.blob())));
    }

    private AnimationClip.Nested readNested() {
        String name = in.text16(TextMask.TRACK);
        String what = "the nested animation \"" + name + "\"";
        return new AnimationClip.Nested(
                name, in.u8(), in.guid(), in.f32(what), in.f32(what), in.f32(what), in.f32(what));
    }

    public static ByteSlice write(AnimationClip clip) {
        FlaxOutput out = new FlaxOutput();
        boolean versioned = clip.headerVersion() != AnimationClip.UNVERSIONED;
        if (versioned) {
            out.i32(clip.headerVersion());
        }
        out.f64(clip.duration()).f64(clip.fps());
        if (versioned) {
            out.u8(clip.rootMotion()).text16(clip.rootNode(), TextMask.ROOT_NODE);
        }
        out.list(clip.channels(), channel -> writeChannel(channel, out));
        if (clip.headerVersion() >= AnimationClip.HEADER_WITH_EVENTS) {
            out.list(clip.eventTracks(), track -> writeTrack(track, out));
        }
        if (clip.headerVersion() >= AnimationClip.HEADER_WITH_NESTED) {
            out.list(clip.nested(), nested -> writeNested(nested, out));
        }
        return out.toBytes();
    }

    private static void writeChannel(Channel channel, FlaxOutput out) {
        out.text16(channel.node(), TextMask.TRACK);
        for (Keyframes curve : channel.curves()) {
            if (curve.isEmpty()) {
                out.i32(0);
            } else {
                out.i32(1).i32(curve.count()).floats(curve.data().toArray());
            }
        }
    }

    private static void writeTrack(AnimationClip.EventTrack track, FlaxOutput out) {
        out.text16(track.name(), TextMask.TRACK).i32(track.events().size());
        for (AnimationClip.Signal event : track.events()) {
            out.floats(event.time(), event.duration()).text8(event.typeName(), TextMask.EVENT_TYPE);
            out.i32(event.engineBuild()).blob(event.json());
        }
    }

    private static void writeNested(AnimationClip.Nested nested, FlaxOutput out) {
        out.text16(nested.name(), TextMask.TRACK).u8(nested.flags()).guid(nested.animation());
        out.floats(nested.time(), nested.duration(), nested.speed(), nested.startTime());
    }
}
