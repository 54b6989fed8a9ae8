package dev.kiln.spine.json;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Limit;
import dev.kiln.json.Json;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Color;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Slot;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.draft.RigDraft;
import dev.kiln.spine.version.EarlyBones;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a JSON export of any version: the header, bones, slots and events here, and the rest through its helpers. */
@Internal
public final class JsonSkeleton {
    private final JsonScope scope;
    private final RigDraft draft;
    private Floats bounds = Floats.EMPTY;
    private float referenceScale = Rig.DEFAULT_REFERENCE_SCALE;

    private JsonSkeleton(RigDraft draft, String stated) {
        this.draft = draft;
        scope = new JsonScope(draft, stated);
    }

    /** {@code given} overrides the version that the file states or suggests. */
    public static Rig read(Json root, @Nullable SpineVersion given, Diagnostics diagnostics, Places places) {
        Json declared = root.get("skeleton").get("spine");
        String stated = declared.asString("");
        SpineVersion version = given != null ? given : JsonMarkers.versionOf(root, declared, diagnostics);
        JsonSkeleton reader = new JsonSkeleton(new RigDraft(version, diagnostics, places), stated);
        Rig rig = reader.rig(new JsonFields(root), version.originText(stated));
        reader.scope.foreignSyntax().ifPresent(diagnostics::add);

        places.put(rig.origin(), declared.location());
        JsonEditorData.read(root, EditorData.of(places));
        return rig;
    }

    private Rig rig(JsonFields root, String versionText) {
        scope.attempt(() -> header(new JsonFields(root.get("skeleton"))));
        for (Json bone : named(root.get("bones").elements(), scope.bones, JsonScope::nameOf, root)) {
            Bone standIn = new Bone(JsonScope.nameOf(bone), -1, Bone.Local.IDENTITY);
            draft.bones.add(scope.readOr(standIn, bone, "a bone", this::bone));
        }
        for (Json slot : named(root.get("slots").elements(), scope.slots, JsonScope::nameOf, root)) {
            draft.slots.add(scope.readOr(new Slot(JsonScope.nameOf(slot), 0, null), slot, "a slot", this::slot));
        }
        Collection<Json> animations = named(root.get("animations").members(), scope.animations, Json::key, root);
        new JsonConstraints(scope).readAll(root);
        new JsonSkins(scope).readAll(root.get("skins"));
        for (Json event : named(root.get("events").members(), scope.events, Json::key, root)) {
            String name = event.key();
            draft.events.add(scope.readOr(new Event(name), event, "an event", fields -> event(name, fields)));
        }
        for (Json animation : animations) {
            draft.animations.add(JsonAnimation.read(scope, animation));
        }
        scope.warnOfUnasked(root, "a skeleton");
        return draft.finish(versionText, bounds, referenceScale);
    }

    /** Makes the parts known by name before any of them is read. */
    private static Collection<Json> named(
            Collection<Json> parts, NameIndex names, Function<Json, String> name, JsonFields root) {
        Limit.COUNT.check(parts.size(), root.location());
        int index = 0;
        for (Json part : parts) {
            names.add(name.apply(part), index++);
        }
        return parts;
    }

    private void header(JsonFields fields) {
        fields.ignore("spine", "hash", "fps", "images", "audio");
        bounds = Floats.of(
                fields.number("x", 0), fields.number("y", 0), fields.number("width", 0), fields.number("height", 0));
        if (scope.has(VersionTrait.PHYSICS)) {
            referenceScale = fields.number("referenceScale", referenceScale);
        }
        scope.warnOfUnasked(fields, "the header");
    }

    private Bone bone(JsonFields fields) {
        fields.ignore("color", "icon", "visible", "iconSize", "iconRotation");
        String name = fields.get("name").asString();
        return new Bone(
                name,
                parent(name, fields.get("parent")),
                fields.number("length", 0),
                new Bone.Local(
                        fields.number("x", 0),
                        fields.number("y", 0),
                        fields.number("rotation", 0),
                        fields.number("scaleX", 1),
                        fields.number("scaleY", 1),
                        shear(fields, "shearX", "flipX"),
                        shear(fields, "shearY", "flipY")),
                inherit(fields),
                scope.has(VersionTrait.SKIN_PARTS) && fields.flag("skin", false));
    }

    private float shear(JsonFields fields, String name, String flip) {
        if (!scope.has(VersionTrait.SKEWING_BONES)) {
            return EarlyBones.shear(fields.flag(flip, false));
        }
        return scope.has(VersionTrait.SHEAR) ? fields.number(name, 0) : 0;
    }

    private Inherit inherit(JsonFields fields) {
        if (scope.has(VersionTrait.STRICT_JSON) || scope.has(VersionTrait.INHERIT_MODES) && fields.has("transform")) {
            return fields.choice(scope.has(VersionTrait.INHERIT_KEYS) ? "inherit" : "transform", Inherit.NORMAL);
        }
        return EarlyBones.inherit(fields.flag("inheritRotation", true), fields.flag("inheritScale", true));
    }

    private int parent(String child, Json name) {
        int parent = name.isAbsent() ? -1 : scope.bones.ofValue(name);
        if (parent >= draft.bones.size()) {
            throw name.fault(
                    Rule.HIERARCHY_INVALID,
                    "bone \"" + child + "\" has the parent \"" + name.asString() + "\", which does not come before it",
                    "List each parent before its children; bones cannot form a cycle.");
        }
        return parent;
    }

    private Slot slot(JsonFields fields) {
        fields.ignore("visible");
        Json dark = fields.get("dark");
        boolean additive = !scope.has(VersionTrait.STRICT_JSON) && fields.flag("additive", false);
        return new Slot(
                fields.get("name").asString(),
                scope.bones.ofValue(fields.get("bone")),
                fields.color("color", Color.WHITE),
                dark.isAbsent() ? null : Color.ofRgba(JsonFields.color(dark).toRgba() | 0xff),
                fields.get("attachment").asStringOrNull(),
                fields.choice("blend", additive ? Blend.ADDITIVE : Blend.NORMAL));
    }

    private Event event(String name, JsonFields fields) {
        String audio = scope.has(VersionTrait.AUDIO) ? fields.get("audio").asString("") : "";
        return payload(new Event(name, 0, 0, "", audio.isEmpty() ? null : audio, 1, 0), fields);
    }

    /** An event with the values that {@code fields} gives in place of its own. */
    static Event payload(Event own, JsonFields fields) {
        fields.ignore("volume", "balance");
        boolean audible = own.audio() != null;
        return new Event(
                own.name(),
                fields.whole("int", own.intValue()),
                fields.number("float", own.floatValue()),
                fields.get("string").asString(own.text()),
                own.audio(),
                audible ? fields.number("volume", own.volume()) : own.volume(),
                audible ? fields.number("balance", own.balance()) : own.balance());
    }
}
