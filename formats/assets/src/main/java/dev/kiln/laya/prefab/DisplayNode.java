package dev.kiln.laya.prefab;

import dev.kiln.compare.PoseFile;
import dev.kiln.diagnostic.Location;
import dev.kiln.io.Limit;
import dev.kiln.laya.label.LabelStyle;
import dev.kiln.laya.node.NamedNode;
import dev.kiln.rig.UniqueNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A node in the list of all that a prefab shows.
 *
 * @param name the names of the nodes below the root that lead to it, joined by slashes
 * @param source for a node that Kiln adds, its parent's
 * @param children in their saved order
 */
record DisplayNode(int index, String name, int parent, DisplayRole role, PrefabNode source, List<Integer> children)
        implements NamedNode {
    /** Each node, then its children. Masks and the templates of lists are left out, since they do not show. */
    static List<DisplayNode> flatten(PrefabNode root) {
        List<DisplayNode> nodes = new ArrayList<>();
        add(root, -1, 0, nodes, new UniqueNames());
        return nodes;
    }

    private static void add(PrefabNode source, int parent, int depth, List<DisplayNode> nodes, UniqueNames names) {
        Limit.JSON_DEPTH.check(depth, source.where);
        String own = source.name().isEmpty() ? source.type : source.name();
        // The root's name is no part of a path, and gives way to a child of the same name.
        boolean shadowed = parent < 0
                && source.children.stream().anyMatch(child -> child.name().equals(own));
        String path = parent <= 0 ? own : nodes.get(parent).name + "/" + own;
        DisplayNode node = append(
                nodes, names.unique(shadowed ? own + "#root" : path), parent, DisplayRole.of(source.type), source);
        if (node.role == DisplayRole.LOADER) {
            append(nodes, names.unique(node.name + "#content"), node.index, DisplayRole.FITTED, source);
        }
        if (node.labelOwner().isPresent()) {
            append(nodes, names.unique(node.name + PoseFile.TEXT_SLOT), node.index, DisplayRole.TEXT, source);
        }
        Optional<PrefabNode> mask = source.referredToBy("mask");
        for (PrefabNode child : node.role == DisplayRole.LIST ? List.<PrefabNode>of() : source.children) {
            if (!mask.equals(Optional.of(child))) {
                add(child, node.index, depth + 1, nodes, names);
            }
        }
    }

    private static DisplayNode append(
            List<DisplayNode> nodes, String name, int parent, DisplayRole role, PrefabNode source) {
        DisplayNode node = new DisplayNode(nodes.size(), name, parent, role, source, new ArrayList<>());
        if (parent >= 0) {
            nodes.get(parent).children.add(node.index);
        }
        nodes.add(node);
        return node;
    }

    Optional<LabelStyle.Owner> labelOwner() {
        return role.isAdded() ? Optional.empty() : LabelStyle.Owner.ofType(source.type);
    }

    @Override
    public Location where() {
        return source.where;
    }
}
