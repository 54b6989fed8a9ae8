package dev.kiln.laya.prefab;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.project.LayaProject;
import dev.kiln.laya.project.ReferenceCheck;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a prefab or scene into a tree of nodes, with each nested prefab in its place. */
final class PrefabLoader {
    /** The type of a node that belongs to a 3D scene. */
    static final String IN_3D = "3D node";

    private final LayaContext context;
    private final LayaProject project;
    private final Map<Path, Json> files = new HashMap<>();
    /** The files that are being read, so that one that holds itself is noticed. */
    private final Set<Path> open = new HashSet<>();

    private int nodeCount;
    private int settingCount;

    private PrefabLoader(LayaContext context, LayaProject project) {
        this.context = context;
        this.project = project;
    }

    /** Throws {@link AssetException}. */
    static PrefabNode load(Source source, LayaContext context, LayaProject project) {
        return new PrefabLoader(context, project).file(source.file(), Json.of(source), 0);
    }

    private PrefabNode file(Path file, Json root, int depth) {
        if (!root.has("_$type") && !root.has("_$prefab")) {
            throw root.fault(
                    Rule.MALFORMED_FILE,
                    "this is no prefab or scene of LayaAir 3: its root has no \"_$type\"",
                    "Save it again in the IDE.");
        }
        open.add(FileNames.absolute(file));
        PrefabNode.Scope scope = new PrefabNode.Scope();
        PrefabNode node = node(root, scope, depth);
        node.inside.add(0, scope);
        open.remove(FileNames.absolute(file));
        return node;
    }

    private PrefabNode node(Json json, PrefabNode.Scope scope, int depth) {
        Limit.COUNT.check(++nodeCount, json.location());
        Limit.JSON_DEPTH.check(depth, json.location());
        if (ReferenceCheck.is3d(json)) {
            return new PrefabNode(IN_3D, json.location());
        }
        PrefabNode node = json.has("_$prefab")
                ? instance(json.get("_$prefab"), depth)
                : new PrefabNode(json.get("_$type").asString("Sprite"), json.location());
        node.where = json.location();
        if (node.type.equals(IN_3D)) {
            return node;
        }
        scope.nodes.put(json.get("_$id").asString(""), node);
        assign(node, json, scope);
        addChildren(node, json, scope, depth);
        return node;
    }

    /** A prefab that is missing leaves an empty node. */
    private PrefabNode instance(Json reference, int depth) {
        Path file = project.follow(reference, "prefab").orElse(null);
        if (file == null) {
            return new PrefabNode("Sprite", reference.location());
        }
        // Models are prefabs too.
        if (!LayaProject.isNamedAsPrefab(file) && !FileNames.extension(file).equals("json")) {
            return new PrefabNode(IN_3D, reference.location());
        }
        if (open.contains(FileNames.absolute(file))) {
            throw reference.fault(Rule.HIERARCHY_INVALID, "the prefab " + file + " holds itself", "Delete this node.");
        }
        return file(
                file,
                files.computeIfAbsent(file, unused -> Json.of(context.inputs().read(file))),
                depth + 1);
    }

    private void addChildren(PrefabNode node, Json json, PrefabNode.Scope scope, int depth) {
        for (Json child : json.get("_$child").elements()) {
            if (child.has("_$override")) {
                // The IDE leaves the overrides of deleted nodes behind.
                PrefabNode.find(node.inside, child.get("_$override")).ifPresent(target -> {
                    assign(target, child, scope);
                    addChildren(target, child, scope, depth + 1);
                });
            } else if (!child.isAbsent()) {
                PrefabNode parent = child.has("_$parent")
                        ? PrefabNode.find(node.inside, child.get("_$parent")).orElse(node)
                        : node;
                int last = parent.children.size();
                parent.children.add(
                        Math.max(0, Math.min(last, child.get("_$index").asInt(last))), node(child, scope, depth + 1));
            }
        }
    }

    private void assign(PrefabNode node, Json json, PrefabNode.Scope scope) {
        settingCount += json.members().size();
        Limit.KEYS.check(settingCount, json.location());
        for (Json member : json.members()) {
            if (!member.key().startsWith("_$")) {
                node.settings.add(new PrefabNode.Setting(member.key(), member, scope));
            }
        }
        for (Json component : json.get("_$comp").elements()) {
            String type = component.get("_$type").asString("");
            if (component.get("_$override").asString("").equals("Animator2D") && !node.animators.isEmpty()) {
                node.animators.get(0).add(component);
            } else if (type.equals("Animator2D")) {
                node.animators.add(new ArrayList<>(List.of(component)));
            }
            node.hasFrameAnimation |= type.equals("FrameAnimation");
        }
    }
}
