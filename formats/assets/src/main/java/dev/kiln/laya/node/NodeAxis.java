package dev.kiln.laya.node;

import dev.kiln.Internal;
import java.util.List;

/** The names of a node's properties along one axis, and the layout rule that LayaAir 1 to 3 share. */
@Internal
public record NodeAxis(
        String position,
        String size,
        String scale,
        String pivot,
        String anchor,
        String near,
        String far,
        String centre) {
    public static final NodeAxis X =
            new NodeAxis("x", "width", "scaleX", "pivotX", "anchorX", "left", "right", "centerX");
    public static final NodeAxis Y =
            new NodeAxis("y", "height", "scaleY", "pivotY", "anchorY", "top", "bottom", "centerY");
    public static final List<NodeAxis> BOTH = List.of(X, Y);

    public boolean laysOut(String property) {
        return property.equals(near) || property.equals(far) || property.equals(centre);
    }

    public double lengthOf(NodeImage image) {
        return equals(X) ? image.width() : image.height();
    }

    /** The size of a node that is tied to both edges of its parent, which is {@code room} long; else NaN. */
    public double stretchedSize(NodeProperties node, double room) {
        double factor = node.number(scale);
        return Double.isNaN(node.number(centre))
                ? (room - node.number(near) - node.number(far)) / (factor != 0 ? factor : 0.01)
                : Double.NaN;
    }

    /** The position that layout gives a node of this length and pivot; NaN if it has no layout along this axis. */
    public double laidOut(NodeProperties node, double room, double length, double pivotAt) {
        double spare = room - length * node.number(scale);
        double edge = spare / 2 + node.number(centre);
        if (Double.isNaN(edge)) {
            edge = Double.isNaN(node.number(near)) ? spare - node.number(far) : node.number(near);
        }
        return Math.floor(edge + pivotAt * node.number(scale) + 0.5);
    }
}
