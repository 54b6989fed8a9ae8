package dev.kiln.spine.json;

import dev.kiln.json.Json;
import dev.kiln.spine.version.SpineVersion;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Guesses a JSON export's version from its syntax. It is only advice: poses differ where syntax does not. */
final class JsonMarkers {
    private static final Set<String> EARLY_FIELDS = Set.of("inheritScale", "inheritRotation", "flipX", "flipY");
    private static final Set<String> SPINE_3_FIELDS =
            Set.of("angle", "c2", "c3", "c4", "rotateMix", "translateMix", "scaleMix", "shearMix");

    private JsonMarkers() {}

    /** What to do with a file that declares no version. */
    static String advice(Json root) {
        Set<String> fields = new HashSet<>();
        collectFields(root, false, fields);
        Set<String> groups = new HashSet<>();
        children(root.get("animations")).forEach(it -> children(it).forEach(group -> groups.add(group.key())));
        if (!Collections.disjoint(fields, EARLY_FIELDS) || groups.contains("ffd")) {
            return "Its syntax is older than 3.6: export it again with a later editor.";
        }
        return "Its syntax suggests " + guess(root, fields, groups)
                + "; if so, add \"spine\" with that version to \"skeleton\".";
    }

    private static SpineVersion guess(Json root, Set<String> fields, Set<String> groups) {
        if (root.has("constraints")) {
            return SpineVersion.V4_3;
        }
        if (root.has("physics")
                || fields.contains("inherit")
                || root.get("skeleton").has("referenceScale")) {
            return SpineVersion.V4_2;
        }
        if (groups.contains("attachments")) {
            return SpineVersion.V4_1;
        }
        if (root.get("skins").isObject()) {
            return SpineVersion.V3_7;
        }
        return Collections.disjoint(fields, SPINE_3_FIELDS) ? SpineVersion.V4_0 : SpineVersion.V3_8;
    }

    /** The keys of objects in arrays. Those are fields; other keys are mostly the user's own names. */
    private static void collectFields(Json node, boolean inArray, Set<String> fields) {
        for (Json child : children(node)) {
            if (inArray && node.isObject()) {
                fields.add(child.key());
            }
            collectFields(child, node.isArray(), fields);
        }
    }

    private static Collection<Json> children(Json node) {
        return node.isObject() ? node.members() : node.isArray() ? node.elements() : List.of();
    }
}
