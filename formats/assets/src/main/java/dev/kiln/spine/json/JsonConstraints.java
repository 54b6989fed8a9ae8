package dev.kiln.spine.json;

import dev.kiln.json.Json;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.spine.draft.DraftConstraints;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Reads the constraints of a JSON export. */
final class JsonConstraints {
    static final int DEFAULT_PHYSICS_FPS = 60;

    private final JsonScope scope;
    private final DraftConstraints constraints;

    JsonConstraints(JsonScope scope) {
        this.scope = scope;
        constraints = scope.draft.constraints;
    }

    void readAll(JsonFields root) {
        if (scope.has(VersionTrait.CONSTRAINT_LIST)) {
            for (Json json : root.get("constraints").elements()) {
                Json type = json.get("type");
                scope.attempt(() -> add(JsonFields.constant(type.asString(), ConstraintKind.class, type), json));
            }
        } else {
            for (ConstraintKind kind : scope.draft.version.constraintKinds()) {
                root.get(kind.key()).elements().forEach(json -> scope.attempt(() -> add(kind, json)));
            }
        }
        constraints.sort();
        for (ConstraintKind kind : ConstraintKind.values()) {
            for (int index : constraints.indicesOf(kind)) {
                scope.constraints(kind)
                        .add(constraints.inRunningOrder().get(index).name(), index);
            }
        }
    }

    private void add(ConstraintKind kind, Json json) {
        boolean listed = scope.has(VersionTrait.CONSTRAINT_LIST);
        int order = listed ? constraints.count() : json.get("order").asInt(0);
        Floats zeros = Floats.of(new float[Constraint.Part.values().length]);
        Constraint standIn =
                new Constraint.Transform(JsonScope.nameOf(json), true, Ints.EMPTY, 0, false, false, zeros, zeros);
        Constraint constraint = scope.readOr(standIn, json, "a constraint of type " + kind.key(), fields -> {
            if (scope.has(VersionTrait.CONSTRAINT_ORDER)) {
                fields.ignore(listed ? "type" : "order");
            }
            String name = fields.get("name").asString();
            boolean skin = scope.has(VersionTrait.SKIN_PARTS) && fields.flag("skin", false);
            return switch (kind) {
                case IK -> ik(name, skin, fields);
                case TRANSFORM ->
                    scope.has(VersionTrait.MAPPINGS) ? mapping(name, skin, fields) : transform(name, skin, fields);
                case PATH -> path(name, skin, fields);
                case PHYSICS -> physics(name, skin, fields);
                case SLIDER -> slider(name, skin, fields);
            };
        });
        constraints.add(kind, order, constraint, json.location());
    }

    private Constraint ik(String name, boolean skin, JsonFields fields) {
        Constraint.ScaleYMode scaleY = Constraint.ScaleYMode.NONE;
        if (scope.has(VersionTrait.SCALE_Y_MODES)) {
            scaleY = fields.choice("scaleY", scaleY);
        } else if (scope.has(VersionTrait.IK_STRETCH) && fields.flag("uniform", false)) {
            scaleY = Constraint.ScaleYMode.UNIFORM;
        }
        Floats values = ikValues(fields);
        return new Constraint.Ik(
                name,
                skin,
                scope.bones.ofElements(fields.get("bones")),
                scope.bones.ofValue(fields.get("target")),
                values.get(0),
                values.get(1),
                ikFlags(fields),
                scaleY);
    }

    /** Mix and softness, of a constraint or a key. */
    Floats ikValues(JsonFields fields) {
        return Floats.of(
                fields.number("mix", 1), scope.has(VersionTrait.IK_SOFTNESS) ? fields.number("softness", 0) : 0);
    }

    Constraint.IkFlags ikFlags(JsonFields fields) {
        boolean stretchy = scope.has(VersionTrait.IK_STRETCH);
        return new Constraint.IkFlags(
                fields.flag("bendPositive", true),
                stretchy && fields.flag("compress", false),
                stretchy && fields.flag("stretch", false));
    }

    private Constraint transform(String name, boolean skin, JsonFields fields) {
        boolean oneBone = !scope.has(VersionTrait.STRICT_JSON) && fields.has("bone");
        boolean modes = scope.has(VersionTrait.TRANSFORM_MODES);
        return new Constraint.Transform(
                name,
                skin,
                oneBone
                        ? Ints.of(scope.bones.ofValue(fields.get("bone")))
                        : scope.bones.ofElements(fields.get("bones")),
                scope.bones.ofValue(fields.get("target")),
                modes && fields.flag("local", false),
                modes && fields.flag("relative", false),
                offsets(fields),
                transformMixes(fields));
    }

    private static Floats offsets(JsonFields fields) {
        return Floats.of(
                fields.number("rotation", 0),
                fields.number("x", 0),
                fields.number("y", 0),
                fields.number("scaleX", 0),
                fields.number("scaleY", 0),
                fields.number("shearY", 0));
    }

    /** Of a transform constraint or of a key. */
    Floats transformMixes(JsonFields fields) {
        if (!scope.has(VersionTrait.SHEAR)) {
            float translate = fields.number("translateMix", 1);
            return Floats.of(0, translate, translate, 0, 0, 0);
        }
        Floats moves = pathMixes(fields);
        boolean axes = scope.has(VersionTrait.AXIS_MIXES);
        float scaleX = fields.number(axes ? "mixScaleX" : "scaleMix", 1);
        float scaleY =
                axes ? fields.number("mixScaleY", scope.has(VersionTrait.REVISED_DEFAULTS) ? 1 : scaleX) : scaleX;
        float shear = fields.number(axes ? "mixShearY" : "shearMix", 1);
        return Floats.of(moves.get(0), moves.get(1), moves.get(2), scaleX, scaleY, shear);
    }

    /** Rotate, x and y, of a constraint or of a key. */
    Floats pathMixes(JsonFields fields) {
        if (scope.has(VersionTrait.AXIS_MIXES)) {
            float x = fields.number("mixX", 1);
            return Floats.of(fields.number("mixRotate", 1), x, fields.number("mixY", x));
        }
        float translate = fields.number("translateMix", 1);
        return Floats.of(fields.number("rotateMix", 1), translate, translate);
    }

    private Constraint mapping(String name, boolean skin, JsonFields fields) {
        List<Constraint.Mapping.From> properties = fields.get("properties").members().stream()
                .map(from -> scope.read(from, "a source property", source -> from(part(from), source)))
                .toList();
        return new Constraint.Mapping(
                name,
                skin,
                scope.bones.ofElements(fields.get("bones")),
                scope.bones.ofValue(fields.get("source")),
                fields.flag("localSource", false),
                fields.flag("localTarget", false),
                fields.flag("additive", false),
                fields.flag("clamp", false),
                offsets(fields),
                mappedMixes(fields, properties),
                properties);
    }

    private Constraint.Mapping.From from(Constraint.Part part, JsonFields fields) {
        List<Constraint.Mapping.To> targets = new ArrayList<>();
        for (Json to : fields.get("to").members()) {
            targets.add(scope.read(
                    to,
                    "a target property",
                    it -> new Constraint.Mapping.To(
                            part(to), it.number("offset", 0), it.number("max", 1), it.number("scale", 1))));
        }
        return new Constraint.Mapping.From(part, fields.number("offset", 0), targets);
    }

    private static Constraint.Part part(Json member) {
        return JsonFields.constant(member.key(), Constraint.Part.class, member);
    }

    /** The mix of a part that nothing drives is 0, and a y that is left out copies its x even then. */
    private static Floats mappedMixes(JsonFields fields, List<Constraint.Mapping.From> properties) {
        Set<Constraint.Part> driven = EnumSet.noneOf(Constraint.Part.class);
        properties.forEach(from -> from.targets().forEach(to -> driven.add(to.part())));
        String[] names = {"mixRotate", "mixX", "mixY", "mixScaleX", "mixScaleY", "mixShearY"};
        fields.ignore(names);
        float[] mixes = new float[names.length];
        for (Constraint.Part part : driven) {
            int i = part.ordinal();
            boolean copiesX = part == Constraint.Part.Y || part == Constraint.Part.SCALE_Y;
            mixes[i] = fields.number(names[i], copiesX ? mixes[i - 1] : 1);
        }
        return Floats.of(mixes);
    }

    private Constraint path(String name, boolean skin, JsonFields fields) {
        Floats mixes = pathMixes(fields);
        Constraint.FollowPath.SpacingMode spacing =
                fields.choice("spacingMode", Constraint.FollowPath.SpacingMode.LENGTH);
        if (spacing == Constraint.FollowPath.SpacingMode.PROPORTIONAL
                && !scope.has(VersionTrait.PROPORTIONAL_SPACING)) {
            scope.foreignSyntax(fields.location(), "proportional spacing", "4.0 to 4.3");
        }
        return new Constraint.FollowPath(
                name,
                skin,
                scope.bones.ofElements(fields.get("bones")),
                scope.slots.ofValue(fields.get(scope.has(VersionTrait.CONSTRAINT_LIST) ? "slot" : "target")),
                fields.choice("positionMode", Constraint.FollowPath.PositionMode.PERCENT),
                spacing,
                fields.choice("rotateMode", Constraint.FollowPath.RotateMode.TANGENT),
                fields.number("rotation", 0),
                fields.number("position", 0),
                fields.number("spacing", 0),
                mixes.get(0),
                mixes.get(1),
                mixes.get(2));
    }

    private Constraint physics(String name, boolean skin, JsonFields fields) {
        boolean revised = scope.has(VersionTrait.REVISED_DEFAULTS);
        float[] settings = {revised ? 0.5f : 1, 100, revised ? 0.85f : 1, 1, 0, 0, 1};
        int global = 0;
        for (Constraint.Physics.Setting setting : Constraint.Physics.Setting.values()) {
            int i = setting.ordinal();
            String key = JsonFields.camelCase(setting);
            settings[i] = fields.number(key, settings[i]);
            global |= fields.flag(key + "Global", false) ? 1 << i : 0;
        }
        return new Constraint.Physics(
                name,
                skin,
                scope.bones.ofValue(fields.get("bone")),
                fields.number("x", 0),
                fields.number("y", 0),
                fields.number("rotate", 0),
                fields.number("scaleX", 0),
                fields.number("shearX", 0),
                scope.has(VersionTrait.SCALE_Y_MODES)
                        ? fields.choice("scaleY", Constraint.ScaleYMode.NONE)
                        : Constraint.ScaleYMode.NONE,
                fields.number("limit", DraftConstraints.DEFAULT_PHYSICS_LIMIT),
                fields.whole("fps", DEFAULT_PHYSICS_FPS),
                Floats.of(settings),
                global);
    }

    private Constraint slider(String name, boolean skin, JsonFields fields) {
        fields.ignore("max", "time", "property", "local", "from", "to", "scale");
        Json bone = fields.get("bone");
        return new Constraint.Slider(
                name,
                skin,
                scope.animations.ofValue(fields.get("animation")),
                fields.number("mix", 1),
                fields.flag("additive", false),
                fields.flag("loop", false),
                bone.isAbsent() ? fields.number("time", 0) : 0,
                bone.isAbsent() ? null : driver(scope.bones.ofValue(bone), fields));
    }

    private static Constraint.Slider.Driver driver(int bone, JsonFields fields) {
        Json property = fields.get("property");
        return new Constraint.Slider.Driver(
                bone,
                JsonFields.constant(property.asString(), Constraint.Part.class, property),
                fields.flag("local", false),
                fields.number("from", 0),
                fields.number("to", 0),
                fields.number("scale", 1));
    }
}
