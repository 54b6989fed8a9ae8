package dev.kiln.spine.json;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.json.Json;
import dev.kiln.spine.version.SpineVersion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Guesses a JSON export's version from its syntax. It is only advice: poses differ where syntax does not. */
final class JsonMarkers {
    static final String RELABELLED_REMEDY =
            "Changing the version string converts nothing: restore it, and use convert --spine-version.";

    private static final Set<String> EARLY_FIELDS = Set.of("inheritScale", "inheritRotation", "flipX", "flipY");
    private static final Set<String> SPINE_3_FIELDS =
            Set.of("angle", "c2", "c3", "c4", "rotateMix", "translateMix", "scaleMix", "shearMix");
    private static final Set<String> SPINE_4_FIELDS = Set.of("value", "mixRotate", "mixX", "mixScaleX", "mixShearY");

    private JsonMarkers() {}

    /** What to do with a file that declares no version. */
    static String advice(Json root) {
        if (isBeforeOldestKnown(root)) {
            return "Its syntax is older than 3.6: export it again with a later editor.";
        }
        return "Its syntax suggests "
                + markers(root).stream().findFirst().map(Marker::last).orElse(SpineVersion.V4_0)
                + "; if so, add \"spine\" with that version to \"skeleton\".";
    }

    private static boolean isBeforeOldestKnown(Json root) {
        Set<String> fields = new HashSet<>();
        collectFields(root, false, fields);
        return !Collections.disjoint(fields, EARLY_FIELDS)
                || children(root.get("animations")).stream().anyMatch(animation -> animation.has("ffd"));
    }

    static void warnIfRelabelled(Json root, SpineVersion declared, Location where, Diagnostics diagnostics) {
        markers(root).stream()
                .filter(marker -> declared.isBefore(marker.first())
                        || (marker.ends() && marker.last().isBefore(declared)))
                .findFirst()
                .ifPresent(marker -> diagnostics.add(
                        Rule.VERSION_UNRELIABLE,
                        where,
                        "the file declares Spine " + declared + ", but " + marker.what() + " is syntax of "
                                + marker.last(),
                        RELABELLED_REMEDY));
    }

    /**
     * A piece of syntax that appeared in version {@code first}.
     *
     * @param last the version that it suggests
     * @param ends whether the versions after {@code last} have dropped it
     */
    private record Marker(String what, SpineVersion first, SpineVersion last, boolean ends) {
        static Marker since(String what, SpineVersion version) {
            return new Marker(what, version, version, false);
        }

        static Marker until(String what, SpineVersion version) {
            return new Marker(what, SpineVersion.V3_6, version, true);
        }
    }

    /** The most telling first. */
    private static List<Marker> markers(Json root) {
        Set<String> fields = new HashSet<>();
        collectFields(root, false, fields);
        Set<String> groups = new HashSet<>();
        children(root.get("animations")).forEach(it -> children(it).forEach(group -> groups.add(group.key())));
        List<Marker> markers = new ArrayList<>();
        if (root.has("constraints")) {
            markers.add(Marker.since("one list of constraints", SpineVersion.V4_3));
        }
        if (root.has("physics")
                || fields.contains("inherit")
                || root.get("skeleton").has("referenceScale")) {
            markers.add(Marker.since("physics or \"inherit\"", SpineVersion.V4_2));
        }
        if (groups.contains("attachments")) {
            markers.add(Marker.since("\"attachments\" in an animation", SpineVersion.V4_1));
        }
        if (root.get("skins").isObject()) {
            markers.add(Marker.until("an object of skins", SpineVersion.V3_7));
        }
        if (!Collections.disjoint(fields, SPINE_3_FIELDS)) {
            markers.add(Marker.until("a field such as \"angle\" or \"rotateMix\"", SpineVersion.V3_8));
        }
        if (groups.contains("deform") && root.get("skins").isArray()) {
            markers.add(Marker.until("\"deform\" in an animation", SpineVersion.V4_0));
        }
        if (!Collections.disjoint(fields, SPINE_4_FIELDS)) {
            markers.add(Marker.since("a field such as \"value\" or \"mixX\"", SpineVersion.V4_0));
        }
        return markers;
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
