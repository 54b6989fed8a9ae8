package dev.kiln.spine.json;

import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Decimals;
import dev.kiln.json.Json;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Color;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timed;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.draft.RigDraft;
import dev.kiln.spine.version.EarlyBones;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Reads arrays of keys, with each version's field names, defaults and curve form. */
final class JsonKeys {
    private final JsonScope scope;
    private final RigDraft draft;
    private final JsonConstraints constraints;

    JsonKeys(JsonScope scope) {
        this.scope = scope;
        draft = scope.draft;
        constraints = new JsonConstraints(scope);
    }

    /** Keys with no curve; {@code key} makes one from its time and fields. */
    <K extends Timed> List<K> plain(Json array, String noun, BiFunction<Float, JsonFields, K> key) {
        List<Json> elements = array.elements();
        draft.countKeys(elements.size(), array.location());
        List<K> keys = new ArrayList<>(elements.size());
        for (Json element : elements) {
            float earliest = keys.isEmpty() ? 0 : keys.get(keys.size() - 1).seconds();
            keys.add(scope.read(element, noun, fields -> key.apply(time(fields, earliest), fields)));
        }
        return keys;
    }

    private float time(JsonFields fields, float earliest) {
        Json json = fields.get("time");
        float time = json.asFloat(0);
        if (json.isAbsent() && !scope.has(VersionTrait.TERSE_KEYS)) {
            scope.foreignSyntax(fields.location(), "a key without \"time\"", "3.8 to 4.3");
        }
        if (time < earliest) {
            throw json.fault(
                    Rule.KEY_TIME_INVALID,
                    fields.location().pointer() + " is at " + Decimals.format(time, 4) + " s, before "
                            + (time < 0
                                    ? "the start"
                                    : "the key ahead of it at " + Decimals.format(earliest, 4) + " s"),
                    "Key times must start at 0 or later and never decrease.");
        }
        return time;
    }

    private List<Key> curved(Json array, String noun, int channels, Function<JsonFields, Floats> values) {
        int[] remaining = {array.elements().size()};
        return plain(array, noun, (time, fields) -> {
            fields.ignore("curve");
            if (scope.has(VersionTrait.TERSE_KEYS) && !scope.has(VersionTrait.CHANNELS)) {
                fields.ignore("c2", "c3", "c4");
            }
            boolean last = --remaining[0] == 0;
            return new Key(time, values.apply(fields), last ? Curve.LINEAR : curve(fields, channels));
        });
    }

    private Curve curve(JsonFields fields, int channels) {
        Json curve = fields.get("curve");
        if (curve.isAbsent() || (curve.isString() && curve.asString().equals("linear"))) {
            if (!curve.isAbsent() && scope.has(VersionTrait.TERSE_KEYS)) {
                scope.foreignSyntax(curve.location(), "the curve \"linear\"", "2.1 to 3.7");
            }
            return Curve.LINEAR;
        }
        if (curve.isString() && curve.asString().equals("stepped")) {
            return Curve.STEPPED;
        }
        boolean perChannel = scope.has(VersionTrait.CHANNELS);
        boolean inFields = scope.has(VersionTrait.TERSE_KEYS) && !perChannel && !(scope.beta && curve.isArray());
        if (inFields && curve.isNumber()) {
            return new Curve.Bezier(
                    Floats.of(curve.asFloat(), fields.number("c2", 0), fields.number("c3", 1), fields.number("c4", 1)));
        }
        int wanted = perChannel ? 4 * channels : 4;
        float[] handles = curve.isArray() ? curve.asFloats() : new float[0];
        if (inFields || handles.length != wanted) {
            String found = curve.isArray() ? "an array of " + Decimals.count(handles.length, "number") : "no array";
            String needed = inFields
                    ? "a number, with \"c2\", \"c3\" and \"c4\""
                    : wanted + " numbers" + (perChannel ? " for " + Decimals.count(channels, "channel") : "");
            // The other fields may show that the declared version is the cause.
            scope.warnOfUnasked(fields, "a key");
            throw curve.fault(
                    Rule.CURVE_INVALID,
                    curve.location().pointer() + " is " + found + ", but Spine " + draft.version + " needs " + needed
                            + ", or \"stepped\"",
                    "Check the version that the file declares, or export it again.");
        }
        return new Curve.Bezier(Floats.of(handles));
    }

    Timeline values(Property property, int target, Json array) {
        if (EarlyBones.isFlip(property, draft.version)) {
            String field = property == Property.SHEAR_X ? "x" : "y";
            return draft.values(
                    property,
                    target,
                    plain(
                            array,
                            "a flip key",
                            (time, fields) -> EarlyBones.flipKey(
                                    time, fields.flag(field, false), property, draft.setupOf(target))));
        }
        Function<JsonFields, Floats> values = property == Property.SCALE && scope.addsScaleKeys
                ? it -> EarlyBones.scaleFactors(values(property, it), draft.setupOf(target))
                : it -> values(property, it);
        String noun = "a key of " + JsonFields.camelCase(property);
        return draft.values(property, target, curved(array, noun, property.channels(), values));
    }

    private Floats values(Property property, JsonFields fields) {
        boolean channels = scope.has(VersionTrait.CHANNELS);
        float unit = property.isScale() && scope.has(VersionTrait.TERSE_KEYS) ? 1 : 0;
        if (!scope.has(VersionTrait.TERSE_KEYS) && property == Property.ROTATE && !fields.has("angle")) {
            scope.foreignSyntax(fields.location(), "a key without \"angle\"", "3.8 to 4.3");
        }
        return switch (property) {
            case ROTATE -> Floats.of(fields.number(channels ? "value" : "angle", 0));
            case TRANSLATE, SCALE, SHEAR -> Floats.of(fields.number("x", unit), fields.number("y", unit));
            case RGBA, RGB, RGBA2, RGB2 -> colors(property, fields);
            case TRANSFORM_MIX -> constraints.transformMixes(fields);
            case PATH_MIX -> constraints.pathMixes(fields);
            case PATH_POSITION -> Floats.of(fields.number(channels ? "value" : "position", 0));
            case PATH_SPACING -> Floats.of(fields.number(channels ? "value" : "spacing", 0));
            case PHYSICS_MIX -> Floats.of(fields.number("value", scope.has(VersionTrait.REVISED_DEFAULTS) ? 1 : 0));
            case SLIDER_TIME, SLIDER_MIX -> Floats.of(fields.number("value", 1));
            default -> Floats.of(fields.number("value", unit));
        };
    }

    private Floats colors(Property property, JsonFields fields) {
        boolean two = property == Property.RGBA2 || property == Property.RGB2;
        // DragonBones leaves white out.
        Color light = scope.has(VersionTrait.STRICT_JSON)
                ? JsonFields.color(fields.get(two ? "light" : "color"))
                : fields.color("color", Color.WHITE);
        float[] values = Arrays.copyOf(
                new float[] {light.red(), light.green(), light.blue(), light.alpha()}, property.channels());
        if (two) {
            Color dark = JsonFields.color(fields.get("dark"));
            System.arraycopy(new float[] {dark.red(), dark.green(), dark.blue()}, 0, values, values.length - 3, 3);
        }
        return Floats.of(values);
    }

    Timeline ik(int constraint, Json array) {
        List<Constraint.IkFlags> flags = new ArrayList<>();
        List<Key> keys = curved(array, "an IK key", 2, fields -> {
            flags.add(constraints.ikFlags(fields));
            return constraints.ikValues(fields);
        });
        return draft.ikValues(constraint, keys, flags);
    }

    Timeline deform(AttachmentRef attachment, int size, Json array) {
        return draft.deform(attachment, curved(array, "a deform key", 1, fields -> {
            int start = fields.whole("offset", 0);
            Json run = fields.get("vertices");
            return run.isAbsent() ? Floats.EMPTY : draft.deformOffsets(size, start, run.asFloats(), run.location());
        }));
    }

    Timeline frames(AttachmentRef attachment, Json array) {
        float[] delay = {0};
        return new Timeline.Frames(attachment, plain(array, "a sequence key", (time, fields) -> {
            // The one field that carries over from the key before.
            delay[0] = fields.number("delay", delay[0]);
            return new Timeline.FrameKey(
                    time, fields.choice("mode", Timeline.FrameMode.HOLD), fields.whole("index", 0), delay[0]);
        }));
    }
}
