package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.container.FileFaults;
import dev.kiln.flax.container.Guid;
import dev.kiln.flax.content.Surface.Kind;
import dev.kiln.flax.content.Surface.Node;
import dev.kiln.json.JsonText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The content of an AnimationGraph or an AnimationGraphFunction. */
@Internal
public record AnimationGraph(Surface surface, boolean isFunction) implements AssetContent {
    /** The id of the hidden parameter that names the graph's SkinnedModel. */
    private static final Guid BASE_MODEL = new Guid(1000, 0, 0, 0);

    /** The engine logs an error at this many inputs or outputs, and ignores any more. */
    private static final int TOO_MANY_PORTS = 16;

    /** The smallest graph that loops a clip on a model; without a clip it shows the bind pose. */
    public static AnimationGraph playing(Guid model, @Nullable Guid clip) {
        Surface.Parameter base = new Surface.Parameter(GraphValue.ASSET, BASE_MODEL, "", false, GraphValue.of(model));
        List<Node> nodes = new ArrayList<>();
        Map<Integer, Surface.Link> pose = clip == null ? Map.of() : Map.of(0, new Surface.Link(2, 0));
        nodes.add(new Node(
                1, Kind.ANIMATION_OUTPUT, List.of(GraphValue.of(0)), SurfaceWriter.boxes(pose, GraphValue.VOID)));
        if (clip != null) {
            GraphValue speed = GraphValue.of(1f);
            GraphValue loops = GraphValue.of(true);
            GraphValue startSeconds = GraphValue.of(0f);
            int number = GraphValue.FLOAT;
            int flag = GraphValue.BOOL;
            // The engine reads boxes 5 to 7 on every frame, linked or not.
            List<Surface.Box> boxes = SurfaceWriter.boxes(
                    Map.of(0, new Surface.Link(1, 0)),
                    GraphValue.VOID,
                    number,
                    number,
                    number,
                    flag,
                    number,
                    flag,
                    number);
            nodes.add(new Node(2, Kind.CLIP, List.of(GraphValue.of(clip), speed, loops, startSeconds), boxes));
        }
        return new AnimationGraph(new Surface(List.of(base), nodes), false);
    }

    /** Makes the checks that the engine makes of the whole graph, once its surface is read. */
    void check(Places places, FileFaults faults) {
        if (isFunction) {
            checkPorts(inputs(), "inputs", places, faults);
            checkPorts(surface.nodesOf(Kind.FUNCTION_OUTPUT), "outputs", places, faults);
            return;
        }
        String remedy = "The engine refuses it; make the graph anew in the editor.";
        if (surface.nodesOf(Kind.ANIMATION_OUTPUT).isEmpty()) {
            faults.add(Rule.GRAPH_INVALID, places.of(surface), "the graph has no output node", remedy);
        }
        Optional<Surface.Parameter> base = baseModel();
        if (base.isEmpty()) {
            faults.add(Rule.GRAPH_INVALID, places.of(surface), "the graph has no base model parameter", remedy);
        } else if (base.get().isPublic()
                || (base.get().type() != GraphValue.ASSET && base.get().type() != GraphValue.NULL)) {
            String problem = "the base model parameter is public, or is not of an asset's type";
            faults.add(Rule.GRAPH_INVALID, places.of(base.get()), problem, remedy);
        }
    }

    private static void checkPorts(List<Node> ports, String kind, Places places, FileFaults faults) {
        if (ports.size() >= TOO_MANY_PORTS) {
            faults.add(
                    Rule.FUNCTION_PORTS_EXCEEDED,
                    places.of(ports.get(TOO_MANY_PORTS - 1)),
                    "the function has " + ports.size() + " " + kind + "; the engine logs an error at " + TOO_MANY_PORTS
                            + " and ignores any more",
                    "Split the function.");
        }
    }

    private Optional<Surface.Parameter> baseModel() {
        return surface.parameters().stream()
                .filter(it -> it.id().equals(BASE_MODEL))
                .findFirst();
    }

    /** Input nodes count inside state machines too; output nodes do not. */
    private List<Node> inputs() {
        return surface.nodesAtAnyDepth()
                .filter(node -> node.kind().equals(Kind.FUNCTION_INPUT))
                .toList();
    }

    @Override
    public void describe(Map<String, @Nullable Object> facts) {
        List<Node> nodes = surface.nodes();
        Map<String, @Nullable Object> graph = JsonText.object(
                "surfaceVersion", Surface.VERSION,
                "nodeCount", nodes.size(),
                "parameterCount", surface.parameters().size(),
                "nodes",
                        nodes.stream()
                                .map(it -> new int[] {
                                    it.id(), it.kind().group(), it.kind().type()
                                })
                                .toList(),
                "connectionEnds",
                        nodes.stream()
                                .flatMap(it -> it.boxes().stream())
                                .mapToInt(it -> it.links().size())
                                .sum(),
                "parameters",
                        surface.parameters().stream().map(AnimationGraph::facts).toList());
        baseModel().flatMap(it -> it.value().guid()).ifPresent(id -> graph.put("baseModelId", id.toString()));
        graph.put(
                "animationIds",
                surface.nodesOf(Kind.CLIP).stream()
                        .flatMap(node -> node.asset().stream())
                        .map(Guid::toString)
                        .toList());
        graph.put(
                "nestedSurfaceValues",
                surface.nodesAtAnyDepth()
                        .flatMap(node -> node.inner().stream())
                        .filter(Surface.Inner::wholeValue)
                        .count());
        if (isFunction) {
            // Inputs of one name share a place in the signature.
            Set<String> names = new HashSet<>();
            graph.put(
                    "inputs",
                    inputs().stream()
                            .filter(it -> names.add(it.text(1)))
                            .map(AnimationGraph::port)
                            .toList());
            graph.put(
                    "outputs",
                    surface.nodesOf(Kind.FUNCTION_OUTPUT).stream()
                            .map(AnimationGraph::port)
                            .toList());
        }
        facts.put("graph", graph);
    }

    private static Map<String, @Nullable Object> port(Node node) {
        return JsonText.object("name", node.text(1), "type", node.text(0));
    }

    private static Map<String, @Nullable Object> facts(Surface.Parameter parameter) {
        return JsonText.object(
                "name", parameter.name(),
                "id", parameter.id().toString(),
                "variantType", parameter.type(),
                "public", parameter.isPublic());
    }
}
