package dev.kiln.compact;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Vertices;

/** Codes the vertices, texture coordinates and triangles of attachments. */
final class GeometryCodec {
    private final Coder coder;
    private final SymbolContext count;
    private final SymbolContext hull;
    private final SymbolContext uvGrid;
    private final PredictedFloat uv;
    private final BackReferences<Floats> uvRepeats;
    private final BackReferences<Ints> triangleRepeats;
    private final BackReferences<Vertices> vertexRepeats;
    private final TriangleCodec triangles;
    private final VertexCodec vertices;

    GeometryCodec(Coder coder) {
        this.coder = coder;
        this.count = coder.field();
        this.hull = coder.field();
        this.uvGrid = coder.field();
        this.uv = new PredictedFloat(coder, 5, 4, 1);
        this.uvRepeats = new BackReferences<>(coder);
        this.triangleRepeats = new BackReferences<>(coder);
        this.vertexRepeats = new BackReferences<>(coder);
        this.triangles = new TriangleCodec(coder);
        this.vertices = new VertexCodec(coder);
    }

    Attachment.Mesh mesh(Attachment.Mesh given, String label, Picture picture) {
        Floats uvs = uvRepeats.code(given.uvs(), this::uvs);
        int size = uvs.size() / 2;
        int outline = size - hull.natural(size - given.hull());
        Ints indexes = triangleRepeats.code(given.triangles(), it -> triangles.code(it, size, outline));
        Vertices points = vertexRepeats.code(given.vertices(), it -> vertices.code(it, size, uvs));
        coder.reserve((long) uvs.size() + indexes.size() + points.positions().size(), Float.BYTES);
        return new Attachment.Mesh(label, picture, points, uvs, indexes, outline);
    }

    /** The vertices of an attachment that has no picture. */
    Vertices outline(Vertices given) {
        Vertices points = vertexRepeats.code(given, it -> vertices.code(it, count.natural(it.count()), Floats.EMPTY));
        coder.reserve(points.positions().size(), Float.BYTES);
        return points;
    }

    private Floats uvs(Floats given) {
        float[] values = coder.array(given, 2L * count.natural(given.size() / 2));
        FloatGrid grid = FloatGrid.code(coder, uvGrid, values);
        int expected = grid.magnitude(0.25, 0.375);
        double[] guess = uv.guess;
        guess[1] = 0;
        guess[2] = 1;
        for (int i = 0; i < values.length; i++) {
            guess[0] = i < 2 ? 0.5 : values[i - 2];
            guess[3] = i < 4 ? guess[0] : values[i - 4];
            guess[4] = 2 * guess[0] - guess[3];
            values[i] = uv.code(grid, values[i], 0, expected);
        }
        return Floats.of(values);
    }
}
