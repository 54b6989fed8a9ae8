package dev.kiln.spine.json;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.json.Json;
import dev.kiln.spine.version.SpineVersion;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Settles a JSON export's version. Where the file states none that holds, its syntax gives a guess. */
final class JsonMarkers {
    /** What DragonBones' converter states, though it writes the syntax of 3.4. The editor would state "3.6.00". */
    private static final String DRAGONBONES_BUILD = "3.6.0";

    private static final Pattern BEFORE_2_1 = Pattern.compile("(1\\.\\d|2\\.0)(\\..*)?");

    private final Json root;
    /**
     * The syntax in use, never a user's names: "bones/x" for a field of a bone, and likewise for the other lists;
     * "attachment/x" and "type/x" for attachments; "group/x", "timeline/x" and "key/x" for animations.
     */
    private final Set<String> signs = new HashSet<>();

    private JsonMarkers(Json root) {
        this.root = root;
        for (String list : List.of("bones", "slots", "ik", "transform", "path", "physics", "constraints")) {
            children(root.get(list)).forEach(part -> {
                signs.add(list);
                addFields(list, part);
            });
        }
        addFields("skeleton", root.get("skeleton"));
        for (Json skin : children(root.get("skins"))) {
            Json bySlot = root.get("skins").isArray() && skin.isObject() ? skin.get("attachments") : skin;
            children(bySlot).forEach(byKey -> children(byKey).forEach(this::addAttachment));
        }
        for (Json animation : children(root.get("animations"))) {
            addFields("group", animation);
            for (Json group : children(animation)) {
                if (group.key().equals("bones") || group.key().equals("slots")) {
                    children(group).forEach(owner -> addFields("timeline", owner));
                }
                addKeys(group);
            }
        }
    }

    /** {@code declared} is the header's version, which may be absent. A guess gets a warning. */
    static SpineVersion versionOf(Json root, Json declared, Diagnostics diagnostics) {
        String stated = declared.asString("").strip();
        SpineVersion guess;
        if (!SpineVersion.isRelease(stated)) {
            guess = new JsonMarkers(root).guess();
        } else if (BEFORE_2_1.matcher(stated).matches()) {
            guess = SpineVersion.V2_1;
        } else if (stated.equals(DRAGONBONES_BUILD) && new JsonMarkers(root).needsEarlyRules()) {
            guess = SpineVersion.V3_4;
        } else {
            return SpineVersion.declared(stated, declared.location(), diagnostics);
        }
        guess.warnOfGuess(stated, declared.location(), diagnostics);
        return guess;
    }

    private SpineVersion guess() {
        if (any("constraints")) {
            return SpineVersion.V4_3;
        } else if (any("physics", "bones/inherit", "timeline/inherit", "skeleton/referenceScale")) {
            return SpineVersion.V4_2;
        } else if (any("group/attachments", "attachment/sequence", "attachment/timelines")) {
            return SpineVersion.V4_1;
        } else if (root.get("skins").isObject() || !root.has("skins") && (any("key/angle") || needsEarlyRules())) {
            return any("number curve", "timeless key") ? SpineVersion.V3_8 : guessBeforeSkinLists();
        }
        boolean spine3 = any("key/angle", "key/c2", "key/c3", "key/c4", "timeline/color", "timeline/twoColor")
                || any("transform/rotateMix", "transform/translateMix", "transform/scaleMix", "transform/shearMix")
                || any("path/rotateMix", "path/translateMix", "key/rotateMix", "key/translateMix", "number curve");
        return spine3 ? SpineVersion.V3_8 : SpineVersion.V4_0;
    }

    private SpineVersion guessBeforeSkinLists() {
        if (hasLateSigns()) {
            return SpineVersion.V3_7;
        }
        boolean shears = any("bones/shearX", "bones/shearY", "timeline/shear", "transform/rotateMix");
        boolean since31 = any("type/weightedmesh", "type/weightedlinkedmesh", "transform/bone")
                || any("type/linkedmesh") && any("group/ffd", "attachment/ffd");
        boolean before33 = since31 || any("type/skinnedmesh", "group/ffd", "uncounted box");
        if (any("bones/flipX", "bones/flipY", "timeline/flipX", "timeline/flipY", "slots/additive")) {
            return SpineVersion.V2_1;
        } else if (before33) {
            return shears ? SpineVersion.V3_2 : since31 ? SpineVersion.V3_1 : SpineVersion.V2_1;
        }
        boolean since33 = shears || any("group/deform", "attachment/vertexCount", "path", "transform");
        // From 3.5 on, exports give every constraint an order.
        if (needsEarlyRules() || any("path", "transform")) {
            return since33 ? SpineVersion.V3_4 : SpineVersion.V2_1;
        }
        // Exports have had a header since Spine 1.9.
        return since33 || root.has("skeleton") ? SpineVersion.V3_7 : SpineVersion.V2_1;
    }

    /** Whether it has syntax that came with 3.5, 3.6 or 3.7. */
    private boolean hasLateSigns() {
        return any("ik/order", "transform/order", "path/order", "bones/transform", "slots/dark", "timeline/twoColor")
                || any("type/clipping", "type/point", "ik/stretch", "ik/compress");
    }

    /** Whether 3.6 would drop its inherit switches, or all but one of its constraints. */
    private boolean needsEarlyRules() {
        int constraints = Stream.of("ik", "transform", "path")
                .mapToInt(list -> children(root.get(list)).size())
                .sum();
        return !hasLateSigns()
                && (constraints > 1
                        || any("bones/inheritScale", "bones/inheritRotation", "bones/flipX", "bones/flipY"));
    }

    private boolean any(String... wanted) {
        return Arrays.stream(wanted).anyMatch(signs::contains);
    }

    private void addAttachment(Json attachment) {
        addFields("attachment", attachment);
        if (attachment.has("type") && attachment.get("type").isString()) {
            String type = attachment.get("type").asString();
            signs.add(type.equals("boundingbox") && !attachment.has("vertexCount") ? "uncounted box" : "type/" + type);
        }
    }

    /** Keys are the objects in arrays. */
    private void addKeys(Json node) {
        for (Json child : children(node)) {
            if (!node.isArray()) {
                addKeys(child);
            } else if (child.isObject()) {
                addFields("key", child);
                signs.add(child.get("curve").isNumber() ? "number curve" : "other curve");
                signs.add(child.has("time") ? "timed key" : "timeless key");
            }
        }
    }

    private void addFields(String owner, Json object) {
        if (object.isObject()) {
            object.members().forEach(member -> signs.add(owner + "/" + member.key()));
        }
    }

    private static Collection<Json> children(Json node) {
        return node.isObject() ? node.members() : node.isArray() ? node.elements() : List.of();
    }
}
