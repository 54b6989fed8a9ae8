package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.FileFaults;
import dev.kiln.flax.container.FlaxInput;
import dev.kiln.flax.container.TextMask;
import dev.kiln.flax.content.Surface.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads and checks a {@link Surface}, and those inside its nodes. */
@Internal
public final class SurfaceReader {
    static final int END_MARK = 9;

    private static final int MOST_META_ENTRIES = 65_535;
    private static final int DEEPEST = 32;

    private final FlaxInput in;
    private final Places places;
    private final int depth;
    private final Set<Integer> nodeIds = new HashSet<>();

    /** What the list at the start says of a node. */
    private record Listing(int position, int id, int type, int group) {}

    private SurfaceReader(FlaxInput in, Places places, int depth) {
        this.in = in;
        this.places = places;
        this.depth = depth;
    }

    /** Notes the places of the surface, its parameters and its nodes. */
    public static Surface read(FlaxInput in, Places places) {
        return new SurfaceReader(in, places, 0).read();
    }

    private Surface read() {
        readSignature();
        int nodeCount = in.count(18, "nodes");
        int parameterCount = in.count(35, "parameters");
        List<Listing> listings = in.repeat(nodeCount, () -> new Listing(in.position(), in.i32(), in.u16(), in.u16()));
        for (Listing listing : listings) {
            if (!nodeIds.add(listing.id())) {
                in.warn(
                        Rule.GRAPH_INVALID,
                        listing.position(),
                        "two nodes have the id " + listing.id(),
                        "Links reach only the first; save the graph again in the editor.");
            }
        }
        List<Surface.Parameter> parameters = in.repeat(parameterCount, this::readParameter);
        List<Node> nodes = listings.stream().map(this::readNode).toList();
        skipMeta();
        if (in.u8() != END_MARK) {
            throw in.stop(Rule.GRAPH_INVALID, in.position() - 1, "the graph lacks its end mark", FileFaults.DAMAGED);
        }
        if (depth == 0) {
            in.expectEnd("the graph");
        }
        return places.put(new Surface(parameters, nodes), in.at(0));
    }

    private void readSignature() {
        if (in.i32() != Surface.MAGIC) {
            throw in.stop(
                    Rule.GRAPH_INVALID, 0, "the graph does not start with a surface's signature", FileFaults.DAMAGED);
        }
        int version = in.i32();
        if (version != Surface.VERSION) {
            throw in.stop(
                    Rule.FORMAT_VERSION_UNSUPPORTED,
                    4,
                    "the graph's surface version is " + version + ", and Kiln reads " + Surface.VERSION,
                    "If it is older, save it again in a Flax editor before 1.12.");
        }
        if (depth > DEEPEST) {
            throw in.stop(Rule.GRAPH_INVALID, 0, "surfaces are nested over " + DEEPEST + " deep", FileFaults.DAMAGED);
        }
    }

    private Surface.Parameter readParameter() {
        Location where = in.at(in.position());
        Surface.Parameter parameter = new Surface.Parameter(
                GraphValue.readType(in), in.guid(), in.text16(TextMask.PARAMETER), in.bool(), GraphValue.read(in));
        skipMeta();
        return places.put(parameter, where);
    }

    private Node readNode(Listing listing) {
        Surface.Kind kind = new Surface.Kind(listing.group(), listing.type());
        List<Surface.Inner> inner = new ArrayList<>();
        List<GraphValue> values = in.list(5, "values", () -> {
            GraphValue value = GraphValue.read(in);
            if (value.type() == GraphValue.BLOB) {
                findSurfaces(value.payload(), in.position() - value.payload().size(), inner);
            }
            return value;
        });
        List<Surface.Box> boxes = in.repeat(
                in.u16(), () -> new Surface.Box(in.u8(), GraphValue.readType(in), in.repeat(in.u16(), this::readLink)));
        skipMeta();
        return places.put(new Node(listing.id(), kind, values, boxes, inner), in.at(listing.position()));
    }

    /** A blob is a surface, or a table of transitions that holds some. Either way each follows its size. */
    private void findSurfaces(ByteSlice sizedBlob, int start, List<Surface.Inner> found) {
        int at = 4;
        while (at + 8 <= sizedBlob.size()) {
            int size = sizedBlob.i32(at - 4);
            if (sizedBlob.i32(at) == Surface.MAGIC && size >= 8 && size <= sizedBlob.size() - at) {
                Surface surface = new SurfaceReader(new FlaxInput(in, start + at, size), places, depth + 1).read();
                found.add(new Surface.Inner(surface, at == 4));
                at += size;
            } else {
                at++;
            }
        }
    }

    private Surface.Link readLink() {
        int node = in.i32();
        if (!nodeIds.contains(node)) {
            String problem = "a link leads to node " + Integer.toUnsignedString(node) + ", which the graph lacks";
            in.report(Rule.GRAPH_INVALID, in.position() - 4, problem, FileFaults.DAMAGED);
        }
        return new Surface.Link(node, in.u8());
    }

    private void skipMeta() {
        int start = in.position();
        int count = in.i32();
        if (count < 0 || count > MOST_META_ENTRIES) {
            throw in.stop(
                    Rule.GRAPH_INVALID,
                    start,
                    "the graph claims " + count + " entries of editor data",
                    FileFaults.DAMAGED);
        }
        for (int i = 0; i < count; i++) {
            in.skip(12);
            in.blob();
        }
    }
}
