package dev.kiln.spine.json;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.json.Json;
import dev.kiln.rig.Ints;
import dev.kiln.spine.draft.EditorData;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Collects the editor's data of a JSON export. No pose depends on it, so a value of a wrong type is passed over. */
final class JsonEditorData {
    private final EditorData data;

    private JsonEditorData(EditorData data) {
        this.data = data;
    }

    static void read(Json root, EditorData data) {
        JsonEditorData reader = new JsonEditorData(data);
        copy(root.get("skeleton"), data.fields(EditorData.Part.SKELETON), "fps", "images", "audio");
        reader.named(root.get("bones"), EditorData.Part.BONE, "color", "icon", "iconSize", "iconRotation", "visible");
        reader.named(root.get("slots"), EditorData.Part.SLOT, "visible");
        reader.named(root.get("constraints"), EditorData.Part.SLIDER, "max");
        reader.named(root.get("animations"), EditorData.Part.ANIMATION, "color");
        Json skins = root.get("skins");
        reader.named(skins, EditorData.Part.SKIN, "color");
        for (Json skin : objects(skins)) {
            for (Json slot : objects(skins.isArray() ? skin.get("attachments") : skin)) {
                for (Json attachment : objects(slot)) {
                    Map<String, Object> fields =
                            data.fields(EditorData.Part.ATTACHMENT, nameOf(skin, skins), slot.key(), attachment.key());
                    copy(attachment, fields, "color", "edges", "width", "height");
                }
            }
        }
    }

    private void named(Json all, EditorData.Part part, String... names) {
        objects(all).forEach(one -> copy(one, data.fields(part, nameOf(one, all)), names));
    }

    private static String nameOf(Json one, Json all) {
        return all.isArray() ? JsonScope.nameOf(one) : one.key();
    }

    private static List<Json> objects(Json all) {
        Collection<Json> children = all.isObject() ? all.members() : all.isArray() ? all.elements() : List.of();
        return children.stream().filter(Json::isObject).toList();
    }

    private static void copy(Json object, Map<String, Object> fields, String... names) {
        for (String name : names) {
            if (object.has(name)) {
                Json value = object.get(name);
                new Diagnostics()
                        .succeeds(() -> fields.put(
                                name,
                                switch (name) {
                                    case "images", "audio", "icon" -> value.asString();
                                    case "color" -> EditorData.hex(JsonFields.color(value));
                                    case "visible" -> value.asBoolean(true);
                                    case "edges" -> Ints.of(value.asInts());
                                    default -> value.asFloat();
                                }));
            }
        }
    }
}
