package dev.kiln.spine.json;

import dev.kiln.rig.Constraint;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.spine.draft.DraftConstraints;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Writes the constraints of a JSON skeleton; the mirror of {@link JsonConstraints}. */
final class JsonConstraintWriter {
    private static final List<String> OFFSETS = List.of("rotation", "x", "y", "scaleX", "scaleY", "shearY");
    private static final List<String> MIXES =
            List.of("mixRotate", "mixX", "mixY", "mixScaleX", "mixScaleY", "mixShearY");
    private static final List<String> OLD_MIXES =
            List.of("rotateMix", "translateMix", "translateMix", "scaleMix", "scaleMix", "shearMix");

    private final Rig rig;
    private final SpineVersion version;
    private final EditorData editor;

    JsonConstraintWriter(Rig rig, SpineVersion version, EditorData editor) {
        this.rig = rig;
        this.version = version;
        this.editor = editor;
    }

    void writeAll(JsonMembers root) {
        List<Constraint> all = rig.constraints();
        if (version.has(VersionTrait.CONSTRAINT_LIST)) {
            root.list(
                    "constraints",
                    all.stream()
                            .map(it -> body(
                                    it,
                                    new JsonMembers()
                                            .put("type", ConstraintKind.of(it))
                                            .put("name", it.name())))
                            .toList());
            return;
        }
        for (ConstraintKind kind : version.constraintKinds()) {
            root.list(
                    kind.key(),
                    IntStream.range(0, all.size())
                            .filter(i -> ConstraintKind.of(all.get(i)) == kind)
                            .mapToObj(i -> body(
                                    all.get(i),
                                    new JsonMembers()
                                            .put("name", all.get(i).name())
                                            .put("order", i, 0)))
                            .toList());
        }
    }

    private JsonMembers body(Constraint constraint, JsonMembers json) {
        json.flag("skin", constraint.skinRequired());
        if (constraint instanceof Constraint.Ik it) {
            ik(it, json.put("bones", bones(it.bones())).put("target", bone(it.target())));
        } else if (constraint instanceof Constraint.Transform it) {
            json.put("bones", bones(it.bones()))
                    .put("target", bone(it.source()))
                    .flag("local", it.local())
                    .flag("relative", it.relative());
            mixes(version, it.mixes(), offsets(it.offsets(), json));
        } else if (constraint instanceof Constraint.Mapping it) {
            mapping(it, json.put("bones", bones(it.bones())).put("source", bone(it.source())));
        } else if (constraint instanceof Constraint.FollowPath it) {
            path(it, json.put("bones", bones(it.bones())));
        } else if (constraint instanceof Constraint.Physics it) {
            physics(it, json.put("bone", bone(it.bone())));
        } else {
            slider((Constraint.Slider) constraint, json);
        }
        return json;
    }

    private String bone(int index) {
        return rig.bones().get(index).name();
    }

    private List<String> bones(Ints indices) {
        return indices.stream().mapToObj(this::bone).toList();
    }

    private void ik(Constraint.Ik ik, JsonMembers json) {
        ikValues(ik.mix(), ik.softness(), ik.flags(), json);
        if (version.has(VersionTrait.SCALE_Y_MODES)) {
            json.put("scaleY", ik.scaleY(), Constraint.ScaleYMode.NONE);
        } else {
            json.flag("uniform", ik.scaleY() == Constraint.ScaleYMode.UNIFORM);
        }
    }

    /** Of a constraint or a key. */
    static void ikValues(float mix, float softness, Constraint.IkFlags flags, JsonMembers json) {
        json.put("mix", mix, 1)
                .put("softness", softness, 0)
                .put("bendPositive", flags.bendPositive(), true)
                .flag("compress", flags.compress())
                .flag("stretch", flags.stretch());
    }

    /**
     * The six of a transform or the three of a path, in a constraint or a key. Readers differ on the default of a y.
     */
    static void mixes(SpineVersion version, Floats mixes, JsonMembers json) {
        List<String> names = version.has(VersionTrait.AXIS_MIXES) ? MIXES : OLD_MIXES;
        IntStream.range(0, mixes.size()).forEach(i -> json.put(names.get(i), mixes.get(i)));
    }

    private static JsonMembers offsets(Floats offsets, JsonMembers json) {
        IntStream.range(0, offsets.size()).forEach(i -> json.put(OFFSETS.get(i), offsets.get(i), 0));
        return json;
    }

    private static void mapping(Constraint.Mapping mapping, JsonMembers json) {
        json.flag("localSource", mapping.localSource())
                .flag("localTarget", mapping.localTarget())
                .flag("additive", mapping.additive())
                .flag("clamp", mapping.clamp());
        offsets(mapping.offsets(), json);
        Set<Constraint.Part> driven = EnumSet.noneOf(Constraint.Part.class);
        for (Constraint.Mapping.From from : mapping.properties()) {
            JsonMembers targets = json.child("properties")
                    .child(JsonFields.camelCase(from.part()))
                    .put("offset", from.offset(), 0)
                    .child("to");
            for (Constraint.Mapping.To to : from.targets()) {
                targets.child(JsonFields.camelCase(to.part()))
                        .put("offset", to.offset(), 0)
                        .put("max", to.max(), 1)
                        .put("scale", to.scale(), 1);
                driven.add(to.part());
            }
        }
        driven.forEach(
                part -> json.put(MIXES.get(part.ordinal()), mapping.mixes().get(part.ordinal())));
    }

    private void path(Constraint.FollowPath path, JsonMembers json) {
        json.put(
                        version.has(VersionTrait.CONSTRAINT_LIST) ? "slot" : "target",
                        rig.slots().get(path.slot()).name())
                .put("positionMode", path.positionMode(), Constraint.FollowPath.PositionMode.PERCENT)
                .put("spacingMode", path.spacingMode(), Constraint.FollowPath.SpacingMode.LENGTH)
                .put("rotateMode", path.rotateMode(), Constraint.FollowPath.RotateMode.TANGENT)
                .put("rotation", path.rotation(), 0)
                .put("position", path.position(), 0)
                .put("spacing", path.spacing(), 0);
        mixes(version, Floats.of(path.mixRotate(), path.mixX(), path.mixY()), json);
    }

    private static void physics(Constraint.Physics physics, JsonMembers json) {
        json.put("x", physics.x(), 0)
                .put("y", physics.y(), 0)
                .put("rotate", physics.rotate(), 0)
                .put("scaleX", physics.scaleX(), 0)
                .put("scaleY", physics.scaleY(), Constraint.ScaleYMode.NONE)
                .put("shearX", physics.shearX(), 0)
                .put("limit", physics.limit(), DraftConstraints.DEFAULT_PHYSICS_LIMIT)
                .put("fps", physics.fps(), JsonConstraints.DEFAULT_PHYSICS_FPS);
        for (Constraint.Physics.Setting setting : Constraint.Physics.Setting.values()) {
            String name = JsonFields.camelCase(setting);
            json.put(name, physics.settings().get(setting.ordinal()))
                    .flag(name + "Global", (physics.globalSettings() >> setting.ordinal() & 1) != 0);
        }
    }

    private void slider(Constraint.Slider slider, JsonMembers json) {
        json.put("animation", rig.animations().get(slider.animation()).name())
                .put("mix", slider.mix(), 1)
                .flag("additive", slider.additive())
                .flag("loop", slider.loop());
        Constraint.Slider.Driver driver = slider.driver();
        if (driver == null) {
            json.put("time", slider.time(), 0);
            return;
        }
        json.put("bone", bone(driver.bone()))
                .put("property", driver.part())
                .flag("local", driver.local())
                .put("from", driver.from(), 0)
                .put("to", driver.to(), 0)
                .put("scale", driver.scale(), 1)
                .copy(editor.fields(EditorData.Part.SLIDER, slider.name()), "max");
    }
}
