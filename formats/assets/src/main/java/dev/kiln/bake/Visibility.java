package dev.kiln.bake;

import dev.kiln.Internal;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.RegionCutter;
import dev.kiln.atlas.Textures;
import dev.kiln.image.Pixels;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.TriangleClipper;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Watches poses for what really shows: blend modes that draw something, and masks that cut something away. */
@Internal
public final class Visibility {
    /** Anything fainter is not seen. */
    private static final float LEAST_ALPHA = 0.01f;

    /** In square units. */
    private static final double LEAST_AREA = 1e-4;

    /** A triangle that a mask may cut is probed at each texel, or at this many places along a side. */
    private static final int MOST_PROBES = 128;

    public static final Floats QUAD_UVS = Floats.of(0, 1, 0, 0, 1, 0, 1, 1);
    public static final Ints QUAD_TRIANGLES = Ints.of(0, 1, 2, 2, 3, 0);

    /** Stands for an image that is not at hand. */
    private static final Coverage SOLID = new Coverage(
            MOST_PROBES,
            MOST_PROBES,
            IntStream.range(0, MOST_PROBES * MOST_PROBES).collect(BitSet::new, BitSet::set, BitSet::or));

    /** The texels of an image that are not clear, row by row. */
    private record Coverage(int width, int height, BitSet texels) {
        boolean at(double u, double v) {
            return u >= 0 && u < 1 && v >= 0 && v < 1 && texels.get(((int) (v * height)) * width + (int) (u * width));
        }
    }

    private final Rig rig;
    private final Textures textures;
    private final Map<String, Region> regions;
    private final Map<Integer, RegionCutter> cutters = new HashMap<>();
    private final Map<Region, Coverage> coverages = new HashMap<>();
    private final BitSet blending = new BitSet();
    private final BitSet masking = new BitSet();
    private final SortedSet<Integer> cut = new TreeSet<>();
    private final TriangleClipper mask = new TriangleClipper();
    private final float[] outline;
    private final float[] points;
    private final float[] tint = new float[SlotTint.CHANNELS];

    public Visibility(CompiledRig compiled, Textures textures) {
        rig = compiled.rig();
        this.textures = textures;
        regions = textures.atlas().regionsByName();
        outline = new float[2 * compiled.mostVertices()];
        points = new float[outline.length];
    }

    /** Masks begin and end as they do when the pose is drawn. */
    public void watch(Pose pose) {
        Attachment.Clipping clipping = null;
        int maskSlot = 0;
        for (int place = 0; place < rig.slots().size(); place++) {
            int slot = pose.slotAt(place);
            if (clipping == null && pose.attachment(slot) instanceof Attachment.Clipping next) {
                int count = pose.worldVertices(slot, outline);
                mask.set(outline, count, next.convex(), next.inverse());
                clipping = count < 3 ? null : next;
                maskSlot = slot;
                continue;
            }
            if (rig.slots().get(slot).blend() != Blend.NORMAL && !blending.get(slot) && draws(pose, slot)) {
                blending.set(slot);
            }
            if (clipping != null) {
                if (!(masking.get(maskSlot) && cut.contains(slot)) && isCut(pose, slot, clipping.inverse())) {
                    masking.set(maskSlot);
                    cut.add(slot);
                }
                clipping = clipping.endSlot() == slot ? null : clipping;
            }
        }
    }

    /** Whether a slot with a blend mode has drawn anything. */
    boolean blends(int slot) {
        return blending.get(slot);
    }

    /** Whether a slot's mask has cut anything away. */
    public boolean masks(int slot) {
        return masking.get(slot);
    }

    SortedSet<Integer> cutSlots() {
        return cut;
    }

    /** Whether a slot draws anything: it has some opacity, some area, and an image that is not all clear. */
    public boolean draws(Pose pose, int slot) {
        if (!(pose.attachment(slot) instanceof Attachment.Textured shown)) {
            return false;
        }
        pose.tint(slot, tint);
        if (tint[SlotTint.ALPHA] < LEAST_ALPHA) {
            return false;
        }
        pose.worldVertices(slot, points);
        Ints triangles = trianglesOf(shown);
        double area = 0;
        for (int i = 0; i < triangles.size() && area < LEAST_AREA; i += 3) {
            int a = 2 * triangles.get(i);
            int b = 2 * triangles.get(i + 1);
            int c = 2 * triangles.get(i + 2);
            double cross = (double) (points[b] - points[a]) * (points[c + 1] - points[a + 1])
                    - (double) (points[c] - points[a]) * (points[b + 1] - points[a + 1]);
            area += Math.abs(cross) / 2;
        }
        return area >= LEAST_AREA && !coverage(shown, pose.frame(slot)).texels.isEmpty();
    }

    private boolean isCut(Pose pose, int slot, boolean inverse) {
        if (!(pose.attachment(slot) instanceof Attachment.Textured shown) || !draws(pose, slot)) {
            return false;
        }
        Coverage coverage = coverage(shown, pose.frame(slot));
        Floats uvs = shown instanceof Attachment.Quad
                ? QUAD_UVS
                : rig.geometryOf(shown).uvs();
        Ints triangles = trianglesOf(shown);
        for (int i = 0; i < triangles.size(); i += 3) {
            int a = 2 * triangles.get(i);
            int b = 2 * triangles.get(i + 1);
            int c = 2 * triangles.get(i + 2);
            int piece = mask.pieceAt(points[a], points[a + 1]);
            boolean whollyInside = piece >= 0
                    && piece == mask.pieceAt(points[b], points[b + 1])
                    && piece == mask.pieceAt(points[c], points[c + 1]);
            if ((inverse || !whollyInside) && losesTexel(coverage, uvs, a, b, c, inverse)) {
                return true;
            }
        }
        return false;
    }

    /** Probes the triangle whose corners start at three places in {@link #points} and {@code uvs}. */
    private boolean losesTexel(Coverage coverage, Floats uvs, int a, int b, int c, boolean inverse) {
        double across = coverage.width * spread(uvs.get(a), uvs.get(b), uvs.get(c));
        double down = coverage.height * spread(uvs.get(a + 1), uvs.get(b + 1), uvs.get(c + 1));
        int steps = (int) Math.max(MOST_PROBES / 8, Math.min(MOST_PROBES, Math.max(across, down)));
        for (int i = 0; i < steps; i++) {
            for (int j = 0; i + j < steps; j++) {
                double toB = (i + 1 / 3.0) / steps;
                double toC = (j + 1 / 3.0) / steps;
                double toA = 1 - toB - toC;
                double u = toA * uvs.get(a) + toB * uvs.get(b) + toC * uvs.get(c);
                double v = toA * uvs.get(a + 1) + toB * uvs.get(b + 1) + toC * uvs.get(c + 1);
                double x = toA * points[a] + toB * points[b] + toC * points[c];
                double y = toA * points[a + 1] + toB * points[b + 1] + toC * points[c + 1];
                if (coverage.at(u, v) && (mask.pieceAt(x, y) >= 0) == inverse) {
                    return true;
                }
            }
        }
        return false;
    }

    private static double spread(float a, float b, float c) {
        return Math.max(a, Math.max(b, c)) - Math.min(a, Math.min(b, c));
    }

    private Ints trianglesOf(Attachment.Textured shown) {
        return shown instanceof Attachment.Quad
                ? QUAD_TRIANGLES
                : rig.geometryOf(shown).triangles();
    }

    private Coverage coverage(Attachment.Textured shown, int frame) {
        Region region = regions.get(shown.picture().regionName(frame));
        if (region == null || !textures.atlas().pages().get(region.page()).holds(region)) {
            return SOLID;
        }
        boolean spansStored = !(shown instanceof Attachment.Quad) && rig.has(Behaviour.MESH_IGNORES_TRIM);
        return coverages.computeIfAbsent(spansStored ? region.withoutTrim() : region, this::scan);
    }

    private Coverage scan(Region region) {
        Pixels image = cutters.computeIfAbsent(region.page(), page -> new RegionCutter(textures, page))
                .untrimmed(region);
        BitSet texels = new BitSet();
        for (int y = 0; y < image.height(); y++) {
            for (int x = 0; x < image.width(); x++) {
                texels.set(y * image.width() + x, (image.get(x, y) & 0xff) >= 255 * LEAST_ALPHA);
            }
        }
        return new Coverage(image.width(), image.height(), texels);
    }
}
