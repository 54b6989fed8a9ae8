package dev.kiln.laya.prefab;

import dev.kiln.diagnostic.Location;
import dev.kiln.json.Json;
import dev.kiln.laya.node.LooseValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A node as the files describe it, with the prefabs that it is made from laid under it. */
final class PrefabNode {
    /** The nodes of one use of one file, by their {@code _$id}. */
    static final class Scope {
        final Map<String, PrefabNode> nodes = new HashMap<>();

        /** The node of a {@code {"_$ref": ...}}. */
        Optional<PrefabNode> referredTo(Json reference) {
            return reference.has("_$ref") ? find(List.of(this), reference.get("_$ref")) : Optional.empty();
        }
    }

    /** A value for a property, with the scope in which it was written. */
    record Setting(String property, Json value, Scope scope) {}

    final String type;
    final List<PrefabNode> children = new ArrayList<>();
    /** In the order in which the engine assigns them, so a property may come twice. */
    final List<Setting> settings = new ArrayList<>();
    /** For each component of type Animator2D, its JSON and then that of each override. */
    final List<List<Json>> animators = new ArrayList<>();
    /** The scopes of the prefabs whose root it is, the outermost first. */
    final List<Scope> inside = new ArrayList<>();

    boolean hasFrameAnimation;
    Location where;

    PrefabNode(String type, Location where) {
        this.type = type;
        this.where = where;
    }

    /** By an id, or by a list of ids that leads through nested prefabs. */
    static Optional<PrefabNode> find(List<Scope> scopes, Json ids) {
        Optional<PrefabNode> node = Optional.empty();
        List<Scope> searched = scopes;
        for (Json id : ids.isArray() ? ids.elements() : List.of(ids)) {
            node = searched.stream()
                    .flatMap(scope -> Stream.ofNullable(scope.nodes.get(id.asString())))
                    .findFirst();
            searched = node.map(found -> found.inside).orElse(List.of());
        }
        return node;
    }

    /** The latest, unless that is null. */
    Optional<Setting> setting(String property) {
        for (int i = settings.size() - 1; i >= 0; i--) {
            if (settings.get(i).property.equals(property)) {
                return Optional.of(settings.get(i)).filter(it -> !it.value.isAbsent());
            }
        }
        return Optional.empty();
    }

    double number(String property, double fallback) {
        return setting(property).map(it -> LooseValues.number(it.value)).orElse(fallback);
    }

    String name() {
        return setting("name").map(it -> LooseValues.text(it.value)).orElse("");
    }

    /** The node that a property refers to. */
    Optional<PrefabNode> referredToBy(String property) {
        return setting(property).flatMap(it -> it.scope.referredTo(it.value));
    }
}
