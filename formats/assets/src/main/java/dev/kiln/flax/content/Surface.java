package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.flax.container.Guid;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A node graph, as animation graphs and materials store it. */
@Internal
public record Surface(List<Parameter> parameters, List<Node> nodes) {
    static final int MAGIC = 1_963_542_358;
    static final int VERSION = 7000;

    /** What a node does. */
    public record Kind(int group, int type) {
        static final Kind MATERIAL = new Kind(1, 1);
        static final Kind TEXTURE = new Kind(5, 1);
        static final Kind ANIMATION_OUTPUT = new Kind(9, 1);
        static final Kind CLIP = new Kind(9, 2);
        public static final Kind FUNCTION_INPUT = new Kind(16, 1);
        public static final Kind FUNCTION_OUTPUT = new Kind(16, 2);
    }

    /** A variable of the graph. */
    public record Parameter(int type, Guid id, String name, boolean isPublic, GraphValue value) {}

    /** One node, with the surfaces that its values hold. */
    public record Node(int id, Kind kind, List<GraphValue> values, List<Box> boxes, List<Inner> inner) {
        public Node(int id, Kind kind, List<GraphValue> values, List<Box> boxes) {
            this(id, kind, values, boxes, List.of());
        }

        /** The asset that its first value names, as in a clip or a texture node. */
        public Optional<Guid> asset() {
            return values.isEmpty() ? Optional.empty() : values.get(0).guid();
        }

        String text(int value) {
            return value < values.size() ? values.get(value).text() : "";
        }
    }

    /**
     * A surface inside a node's value.
     *
     * @param wholeValue true for that of a state machine or a state; false for a transition's rule, one of several
     */
    record Inner(Surface surface, boolean wholeValue) {}

    /** An input or output of a node. Every link is stored at both of its ends. */
    public record Box(int id, int type, List<Link> links) {}

    /** The far end of a connection. */
    record Link(int node, int box) {}

    List<Node> nodesOf(Kind kind) {
        return nodes.stream().filter(node -> node.kind().equals(kind)).toList();
    }

    /** The nodes of this surface and of all inside it, depth first. */
    Stream<Node> nodesAtAnyDepth() {
        return nodes.stream()
                .flatMap(node -> Stream.concat(
                        Stream.of(node),
                        node.inner().stream().flatMap(it -> it.surface().nodesAtAnyDepth())));
    }
}
