package dev.kiln.laya.project;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.json.Json;
import dev.kiln.laya.clip.ClipTrack;
import dev.kiln.laya.clip.McClip;
import java.util.Set;

/** Follows the references of a prefab, scene or clip that drawing it would not: those of scripts and hidden nodes. */
@Internal
public record ReferenceCheck(LayaProject project) {
    private static final Set<String> IMAGES = Set.of("skin", "src", "texture");

    /** Scripts lie outside the assets, 3D nodes use the IDE's own meshes, and the reader follows the rest. */
    private static final Set<String> PASSED_OVER =
            Set.of("_$runtime", "_$type", "_$prefab", "scene3D", "controllerLayers", "controller", "text", "label");

    /** Throws {@link AssetException}. */
    public void checkPrefab(Json root) {
        check(root, "");
    }

    private void check(Json json, String property) {
        if (json.isString() && json.key().equals("_$uuid")) {
            follow(project.urlOf(json), property, json.location());
        } else if (json.isString() && json.asString().startsWith(LayaProject.BY_UUID)) {
            follow(json.asString(), property, json.location());
        } else if (json.isArray()) {
            json.elements().forEach(element -> check(element, property));
        } else if (json.isObject() && !is3d(json)) {
            json.members().stream()
                    .filter(member -> !PASSED_OVER.contains(member.key()))
                    .forEach(member -> check(member, member.key().equals("_$uuid") ? property : member.key()));
        }
    }

    /** Whether a node belongs to a 3D scene. */
    public static boolean is3d(Json node) {
        Json type = node.get("_$type");
        return node.has("transform")
                        && node.get("transform").isObject()
                        && node.get("transform").has("localPosition")
                || (type.isString()
                        && (type.asString().endsWith("3D") || type.asString().equals("Camera")));
    }

    public void checkClip(McClip clip) {
        for (ClipTrack track : clip.tracks()) {
            for (ClipTrack.ClipKey key : track.keys()) {
                if (key.value() instanceof String url && url.startsWith(LayaProject.BY_UUID)) {
                    follow(url, track.property(), track.where());
                }
            }
        }
    }

    private void follow(String url, String property, Location where) {
        if (url.isEmpty()) {
            return;
        }
        if (IMAGES.contains(property)) {
            project.image(url, where);
        } else if (url.startsWith(LayaProject.BY_UUID)) {
            project.follow(url, where, property);
        }
    }
}
