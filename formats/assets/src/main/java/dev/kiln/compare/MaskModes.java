package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Floats;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Tells whether a mask's mode makes a difference, for the versions of Spine that have no modes. */
@Internal
public final class MaskModes {
    private MaskModes() {}

    /** Judged by the setup shape. A weighted polygon has none of its own, and is taken to be convex if it says so. */
    public static boolean cutsAsPlain(Attachment.Clipping mask) {
        return !mask.inverse()
                && (!mask.convex()
                        || mask.vertices().isWeighted()
                        || isConvex(mask.vertices().positions()));
    }

    private static boolean isConvex(Floats points) {
        int size = points.size();
        return IntStream.range(0, size / 2)
                        .mapToDouble(corner -> {
                            DoubleUnaryOperator at = offset -> points.get((2 * corner + (int) offset) % size);
                            return Math.signum((at.applyAsDouble(2) - at.applyAsDouble(0))
                                            * (at.applyAsDouble(5) - at.applyAsDouble(3))
                                    - (at.applyAsDouble(3) - at.applyAsDouble(1))
                                            * (at.applyAsDouble(4) - at.applyAsDouble(2)));
                        })
                        .filter(side -> side != 0)
                        .distinct()
                        .count()
                <= 1;
    }
}
