package dev.kiln.flax.character;

import dev.kiln.Internal;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Floats;

/** What the engine's nodes and single-precision matrices can hold of a 2D transform. */
@Internal
public final class Matrices {
    private Matrices() {}

    /** Whether inverting it in single precision would lose too much. */
    public static boolean isNearlySingular(Affine m) {
        double size = m.xx() * m.xx() + m.yx() * m.yx() + m.xy() * m.xy() + m.yy() * m.yy();
        return size < 1e-6 || Math.abs(m.determinant()) < 1e-2 * size;
    }

    /** How far the y axis reaches along the x axis: the part of the map that no Flax node can hold. */
    public static double shear(Affine m) {
        double length = m.xAxis().length();
        return length == 0 ? 0 : dotOfAxes(m) / length;
    }

    /** The same x axis, and of the y axis only the part at right angles to it. */
    public static Affine withoutShear(Affine m) {
        double squared = m.xx() * m.xx() + m.xy() * m.xy();
        double along = squared == 0 ? 0 : dotOfAxes(m) / squared;
        return new Affine(m.xx(), m.xy(), m.yx() - along * m.xx(), m.yy() - along * m.xy(), m.x(), m.y());
    }

    /** As the engine's matrix for row vectors. */
    public static Floats forEngine(Affine m) {
        float[] cells = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
        cells[0] = (float) m.xx();
        cells[1] = (float) m.xy();
        cells[4] = (float) m.yx();
        cells[5] = (float) m.yy();
        cells[12] = (float) m.x();
        cells[13] = (float) m.y();
        return Floats.of(cells);
    }

    private static double dotOfAxes(Affine m) {
        return m.xx() * m.yx() + m.xy() * m.yy();
    }
}
