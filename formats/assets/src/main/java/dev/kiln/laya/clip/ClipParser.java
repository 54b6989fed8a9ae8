package dev.kiln.laya.clip;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.ByteReader;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import dev.kiln.laya.keys.Easings;
import dev.kiln.rig.Event;
import dev.kiln.rig.Timeline;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@code .mc} file. Its fields are indexes into a table of numbers at the start and one of strings at the end.
 */
@Internal
public final class ClipParser {
    private static final String SIGNATURE = "LAYAANIMATION2D";
    private static final String VERSION = SIGNATURE + ":01";
    private static final String REMEDY = "The file is cut short or damaged; save or copy it again.";
    private static final Pattern EASING = Pattern.compile("(?!Linear|Strong)([A-Z][a-z]+)_Ease(In|Out|InOut)");

    private final ByteReader in;
    private final Diagnostics diagnostics;
    private final List<String> strings = new ArrayList<>();
    private float[] numbers = {};

    private ClipParser(Source source, Diagnostics diagnostics) {
        this.in = new ByteReader(source, ByteOrder.LITTLE_ENDIAN, Rule.MALFORMED_FILE);
        this.diagnostics = diagnostics;
    }

    public static boolean recognizes(Source head) {
        return head.hasSignature(2, SIGNATURE);
    }

    /** Throws an {@link AssetException} with the byte of the first fault. */
    public static McClip parse(Source source, Diagnostics diagnostics) {
        source.requireContent();
        return new ClipParser(source, diagnostics).clip();
    }

    private McClip clip() {
        String version = text();
        if (!version.equals(VERSION)) {
            throw version.startsWith(SIGNATURE + ":")
                    ? new AssetException(Rule.VERSION_UNSUPPORTED, in.at(2), "the clip's version is not " + VERSION, "")
                    : fault(0, "the file does not start with \"" + VERSION + "\", as a clip of LayaAir 3 does");
        }
        long bodyEnd = readTables();
        int durationAt = in.position();
        // The IDE saves an empty clip with NaN.
        float stated = number();
        double duration = Float.isNaN(stated) ? 0 : stated;
        if (duration < 0) {
            throw fault(durationAt, "the duration is negative");
        }
        Limit.ANIMATION_SECONDS.check((long) duration, in.at(durationAt));
        boolean loops = flag();
        int frameRate = in.i16();
        List<ClipTrack> tracks = repeated(in.i16(), this::track).stream()
                .filter(it -> !it.keys().isEmpty())
                .toList();
        List<Timeline.EventKey> events = repeated(in.u16(), this::event).stream()
                .filter(key -> !key.event().name().isEmpty())
                .toList();
        if (in.position() != bodyEnd) {
            throw fault(
                    in.position(), "the keys and events end here, but the header puts their end at byte " + bodyEnd);
        }
        return new McClip(duration, loops, frameRate, tracks, events);
    }

    /** Returns where the body ends. */
    private long readTables() {
        long bodyEnd = in.u32();
        in.skip(4);
        in.skip(8L * in.u16());
        long stringsAt = bodyEnd + in.u32();
        int count = in.u16();
        int body = in.position();
        in.seek(stringsAt);
        strings.addAll(repeated(count, this::text));
        in.seek(body);
        if (!string().equals("ANIMATIONS2D")) {
            throw fault(body, "the block of animations is missing");
        }
        numbers = in.floats(in.u16());
        return bodyEnd;
    }

    private ClipTrack track() {
        Location where = in.location();
        List<String> path = repeated(in.u16(), this::string).stream()
                .filter(name -> !name.isEmpty())
                .toList();
        List<String> parts = repeated(in.u16(), this::string);
        // Each part may be long, and a few bytes name it again.
        if (Stream.concat(path.stream(), parts.stream())
                        .mapToLong(String::length)
                        .sum()
                > Character.MAX_VALUE) {
            throw new AssetException(Rule.MALFORMED_FILE, where, "the track's path is absurdly long", REMEDY);
        }
        List<ClipTrack.ClipKey> keys = repeated(in.u16(), this::key);
        keys.sort(Comparator.comparingDouble(ClipTrack.ClipKey::seconds));
        return new ClipTrack(path, String.join(".", parts), keys, where);
    }

    private ClipTrack.ClipKey key() {
        double seconds = finite("a key's time");
        DoubleUnaryOperator easing = flag() ? easing() : null;
        ClipTrack.Tangent before = ClipTrack.Tangent.FLAT;
        ClipTrack.Tangent after = ClipTrack.Tangent.FLAT;
        if (flag()) {
            float inSlope = number();
            float outSlope = number();
            before = ClipTrack.Tangent.of(inSlope, flag() ? number() : 0);
            after = ClipTrack.Tangent.of(outSlope, flag() ? number() : 0);
        }
        int type = in.u8();
        Object value =
                switch (type) {
                    case 0 -> Double.valueOf(finite("a key's value"));
                    case 1 -> string();
                    case 2 -> Boolean.valueOf(in.bool());
                    default -> throw fault(in.position() - 1, "a key has the unknown type " + type);
                };
        if (flag()) {
            string();
        }
        return new ClipTrack.ClipKey(seconds, value, easing, before, after);
    }

    /** The engine's "Quad_EaseOut" is the "quadOut" of earlier versions. */
    private @Nullable DoubleUnaryOperator easing() {
        Location where = in.location();
        String name = string();
        Matcher parts = EASING.matcher(name);
        Optional<DoubleUnaryOperator> easing = parts.matches()
                ? Easings.named(parts.group(1).toLowerCase(Locale.ROOT) + parts.group(2))
                : Optional.of(Easings.LINEAR).filter(linear -> name.equals("Linear"));
        if (easing.isEmpty() && !name.isEmpty()) {
            diagnostics.add(
                    Rule.EASING_UNKNOWN,
                    where,
                    "Laya has no easing \"" + name + "\", and follows the key's tangents instead",
                    "Choose one such as \"Quad_EaseOut\".");
        }
        return easing.orElse(null);
    }

    /** An event holds one whole number, one float and one text, so it gets the first parameter of each kind. */
    private Timeline.EventKey event() {
        float seconds = finite("an event's time");
        String name = string();
        List<Object> parameters = repeated(in.u16(), this::parameter);
        Event event = new Event(
                name,
                first(parameters, Integer.class, 0),
                first(parameters, Float.class, 0f),
                first(parameters, String.class, ""),
                null,
                1,
                0);
        if (!name.isEmpty()
                && parameters.stream().map(Object::getClass).distinct().count() < parameters.size()) {
            diagnostics.add(
                    Rule.FEATURE_DROPPED,
                    in.location(),
                    "the event \"" + name + "\" keeps only its first whole number, float and text",
                    "");
        }
        return new Timeline.EventKey(seconds, event);
    }

    private Object parameter() {
        int type = in.u8();
        return switch (type) {
            case 0 -> Integer.valueOf(in.bool() ? 1 : 0);
            case 1 -> Integer.valueOf(in.i32());
            case 2 -> Float.valueOf(finite("an event's parameter"));
            case 3 -> string();
            default -> throw fault(in.position() - 1, "an event's parameter has the unknown type " + type);
        };
    }

    private static <T> T first(List<Object> values, Class<T> type, T fallback) {
        return values.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElse(fallback);
    }

    private <T> List<T> repeated(int count, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int left = in.count(count, 2); left > 0; left--) {
            items.add(item.get());
        }
        return items;
    }

    private String text() {
        int at = in.position();
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(in.bytes(in.u16())))
                    .toString();
        } catch (CharacterCodingException e) {
            throw fault(at, "a string is not UTF-8");
        }
    }

    private boolean flag() {
        int flag = in.u8();
        if (flag > 1) {
            throw fault(in.position() - 1, "a flag is " + flag + ", but must be 0 or 1");
        }
        return flag == 1;
    }

    private String string() {
        return strings.get(index(strings.size(), "strings"));
    }

    private float number() {
        return numbers[index(numbers.length, "numbers")];
    }

    private float finite(String what) {
        float number = number();
        if (!Float.isFinite(number)) {
            throw new AssetException(Rule.VALUE_NOT_FINITE, in.at(in.position() - 2), what + " is " + number, REMEDY);
        }
        return number;
    }

    private int index(int size, String table) {
        int index = in.u16();
        if (index >= size) {
            throw fault(in.position() - 2, "the index " + index + " is past the clip's " + size + " " + table);
        }
        return index;
    }

    private AssetException fault(int position, String problem) {
        return new AssetException(Rule.MALFORMED_FILE, in.at(position), problem, REMEDY);
    }
}
