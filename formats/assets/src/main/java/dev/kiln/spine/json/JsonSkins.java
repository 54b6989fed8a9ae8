package dev.kiln.spine.json;

import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.json.Json;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Color;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Vertices;
import dev.kiln.spine.draft.DraftSkins;
import dev.kiln.spine.draft.VerticesBuilder;
import dev.kiln.spine.version.AttachmentType;
import dev.kiln.spine.version.VersionTrait;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads the skins and attachments of a JSON export. */
final class JsonSkins {
    private static final String MESH_REMEDY = "Export the skeleton again.";
    private static final Map<String, AttachmentType> EARLY_TYPES = Map.of(
            "skinnedmesh", AttachmentType.MESH,
            "weightedmesh", AttachmentType.MESH,
            "weightedlinkedmesh", AttachmentType.LINKEDMESH);

    private final JsonScope scope;
    private final DraftSkins skins;

    JsonSkins(JsonScope scope) {
        this.scope = scope;
        skins = scope.draft.skins;
    }

    void readAll(Json all) {
        boolean listed = scope.has(VersionTrait.SKIN_PARTS);
        if (listed && all.isObject() && !all.members().isEmpty()) {
            scope.foreignSyntax(all.location(), "an object of skins", "2.1 to 3.7");
        } else if (!listed && all.isArray() && !all.elements().isEmpty()) {
            scope.foreignSyntax(all.location(), "an array of skins", "3.8 to 4.3");
        }
        if (all.isObject()) {
            for (Json skin : all.members()) {
                skins.begin(skin.key(), Ints.EMPTY, Ints.EMPTY, skin.location());
                attachments(skin);
            }
        } else {
            all.elements().forEach(skin -> scope.attempt(() -> skin(new JsonFields(skin))));
        }
        skins.resolveLinks();
    }

    private void skin(JsonFields fields) {
        fields.ignore("color");
        IntStream constraints = scope.draft.version.constraintKinds().stream()
                .flatMapToInt(kind -> scope.constraints(kind).ofElements(fields.get(kind.key())).stream());
        skins.begin(
                fields.get("name").asString(),
                Ints.of(scope.bones.ofElements(fields.get("bones")).stream()
                        .filter(bone -> bone >= 0)
                        .toArray()),
                scope.draft.constraints.enabledBy(constraints),
                fields.location());
        attachments(fields.get("attachments"));
        scope.warnOfUnasked(fields, "a skin");
    }

    private void attachments(Json bySlot) {
        scope.forEachMember(bySlot, byKey -> {
            int slot = scope.slots.ofKey(byKey);
            if (slot >= 0) {
                scope.forEachMember(byKey, attachment -> entry(slot, attachment));
            }
        });
    }

    private void entry(int slot, Json json) {
        String key = json.key();
        skins.add(slot, key, DraftSkins.STAND_IN, json.location());
        JsonFields fields = new JsonFields(json);
        String name = fields.get("name").asString(key);
        AttachmentType type = type(fields);
        String sourceField = scope.has(VersionTrait.LINKS_ACROSS_SLOTS) ? "source" : "parent";
        if (type == AttachmentType.LINKEDMESH || (type == AttachmentType.MESH && json.has(sourceField))) {
            skins.addLink(slot, key, link(name, slot, fields.get(sourceField), fields));
        } else {
            skins.add(slot, key, attachment(type, name, fields), json.location());
        }
        scope.warnOfUnasked(fields, "an attachment of type " + JsonFields.camelCase(type));
    }

    private AttachmentType type(JsonFields fields) {
        AttachmentType early = scope.has(VersionTrait.STRICT_JSON)
                ? null
                : EARLY_TYPES.get(fields.get("type").asString(""));
        return early != null ? early : fields.choice("type", AttachmentType.REGION);
    }

    private Attachment attachment(AttachmentType type, String name, JsonFields fields) {
        fields.ignore("color");
        return switch (type) {
            case REGION -> quad(name, fields);
            case MESH, LINKEDMESH -> mesh(name, fields);
            case BOUNDINGBOX -> new Attachment.BoundingBox(name, outline(name, fields));
            case PATH ->
                new Attachment.Spline(
                        name,
                        outline(name, fields),
                        Floats.of(fields.get("lengths").asFloats()),
                        fields.flag("closed", false),
                        fields.flag("constantSpeed", true));
            case POINT ->
                new Attachment.Point(name, fields.number("x", 0), fields.number("y", 0), fields.number("rotation", 0));
            case CLIPPING -> clipping(name, fields);
        };
    }

    private Attachment quad(String name, JsonFields fields) {
        return new Attachment.Quad(
                name,
                picture(name, fields),
                fields.number("x", 0),
                fields.number("y", 0),
                fields.number("rotation", 0),
                fields.number("scaleX", 1),
                fields.number("scaleY", 1),
                fields.get("width").asFloat(),
                fields.get("height").asFloat());
    }

    private Picture picture(String name, JsonFields fields) {
        Picture.Sequence sequence = null;
        if (scope.has(VersionTrait.SEQUENCES) && !fields.get("sequence").isAbsent()) {
            sequence = scope.read(
                    fields.get("sequence"),
                    "a sequence",
                    it -> new Picture.Sequence(
                            it.get("count").asInt(),
                            it.whole("start", 1),
                            it.whole("digits", 0),
                            it.whole("setup", 0)));
        }
        return new Picture(fields.get("path").asString(name), fields.color("color", Color.WHITE), sequence);
    }

    private Attachment mesh(String name, JsonFields fields) {
        fields.ignore("edges", "width", "height");
        Json uvsJson = fields.get("uvs");
        float[] uvs = uvsJson.asFloats();
        if (uvs.length % 2 != 0) {
            throw uvsJson.fault(
                    Rule.MESH_INVALID, "mesh \"" + name + "\" has an odd count of uvs, " + uvs.length, MESH_REMEDY);
        }
        return new Attachment.Mesh(
                name,
                picture(name, fields),
                vertices(name, fields.get("vertices"), uvs.length / 2),
                Floats.of(uvs),
                Ints.of(fields.get("triangles").asInts()),
                fields.whole("hull", 0));
    }

    private DraftSkins.Link link(String name, int ownSlot, Json source, JsonFields fields) {
        fields.ignore("width", "height");
        String skin = fields.get("skin").asString(Skin.DEFAULT);
        boolean elsewhere = scope.has(VersionTrait.LINKS_ACROSS_SLOTS)
                && !fields.get("slot").isAbsent();
        Location where = fields.location();
        return new DraftSkins.Link(
                name,
                picture(name, fields),
                () -> skins.named(skin, "linked mesh \"" + name + "\"", where),
                elsewhere ? scope.slots.ofValue(fields.get("slot")) : ownSlot,
                source.asString(),
                fields.flag(
                        scope.has(VersionTrait.SEQUENCES) ? "timelines" : scope.spelling(fields, "deform", "ffd"),
                        true),
                where);
    }

    private Attachment clipping(String name, JsonFields fields) {
        Json end = fields.get("end");
        boolean modes = scope.has(VersionTrait.CLIPPING_MODES);
        return new Attachment.Clipping(
                name,
                outline(name, fields),
                end.isAbsent() ? -1 : scope.slots.ofValue(end),
                modes && fields.flag("convex", false),
                modes && fields.flag("inverse", false));
    }

    private Vertices outline(String name, JsonFields fields) {
        Json numbers = fields.get("vertices");
        boolean uncounted = !scope.has(VersionTrait.STRICT_JSON) && !fields.has("vertexCount");
        return vertices(
                name,
                numbers,
                uncounted
                        ? numbers.asFloats().length / 2
                        : fields.get("vertexCount").asInt());
    }

    /** Exactly two numbers for each vertex are plain; any other count is weighted. */
    private Vertices vertices(String name, Json json, int count) {
        float[] numbers = json.asFloats();
        if (numbers.length == 2L * count) {
            return Vertices.plain(Floats.of(numbers));
        }
        return VerticesBuilder.fromNumbers(numbers, count)
                .orElseThrow(() -> json.fault(
                        Rule.MESH_INVALID,
                        "attachment \"" + name + "\" has " + count + " vertices, but its " + numbers.length
                                + " numbers are neither a pair for each nor a list of weights for each",
                        MESH_REMEDY));
    }
}
