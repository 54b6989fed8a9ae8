package dev.kiln.compact;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Vertices;

/** Codes the vertices, texture coordinates and triangles of attachments. */
final class GeometryCodec extends Codec {
    private final SymbolContext count = coder.field();
    private final SymbolContext hull = coder.field();
    private final SymbolContext uvGrid = coder.field();
    private final PredictedFloat uv = new PredictedFloat(coder, 5, 4, 1);
    private final BackReferences<Floats> uvRepeats = new BackReferences<>(coder);
    private final BackReferences<Ints> triangleRepeats = new BackReferences<>(coder);
    private final BackReferences<Vertices> vertexRepeats = new BackReferences<>(coder);
    private final TriangleCodec triangles = new TriangleCodec(coder);
    private final VertexCodec vertices = new VertexCodec(coder);

    GeometryCodec(Coder coder) {
        super(coder);
    }

    Attachment.Mesh mesh(Attachment.Mesh given, String label, Picture picture) {
        Floats uvs = uvRepeats.code(given.uvs(), this::uvs);
        int size = uvs.size() / 2;
        int outline = size - hull.natural(size - given.hull());
        Ints indexes = triangleRepeats.code(given.triangles(), it -> triangles.code(it, size, outline));
        Vertices points = vertexRepeats.code(given.vertices(), it -> vertices.code(it, size, uvs));
        coder.reserve((double) uvs.size() + indexes.size() + points.positions().size(), Float.BYTES);
        return new Attachment.Mesh(label, picture, points, uvs, indexes, outline);
    }

    /** The vertices of an attachment that has no picture. */
    Vertices outline(Vertices given) {
        Vertices points = vertexRepeats.code(given, it -> vertices.code(it, count.natural(it.count()), Floats.EMPTY));
        coder.reserve(points.positions().size(), Float.BYTES);
        return points;
    }

    private Floats uvs(Floats given) {
        float[] values = coder.array(given, 2.0 * count.natural(given.size() / 2));
        FloatGrid grid = FloatGrid.code(coder, uvGrid, values);
        int expected = grid.magnitude(0.25, 0.375);
        double[] predictions = uv.predictions;
        predictions[1] = 0;
        predictions[2] = 1;
        for (int i = 0; i < values.length; i++) {
            predictions[0] = i < 2 ? 0.5 : values[i - 2];
            predictions[3] = i < 4 ? predictions[0] : values[i - 4];
            predictions[4] = 2 * predictions[0] - predictions[3];
            values[i] = uv.code(grid, values[i], 0, expected);
        }
        return Floats.of(values);
    }
}
