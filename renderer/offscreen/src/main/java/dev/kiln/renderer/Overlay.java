package dev.kiln.renderer;

import dev.kiln.Internal;
import dev.kiln.image.Pixels;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The bones, mesh edges and masks of one pose, as lines to lay over its picture. */
@Internal
public final class Overlay {
    public static final Overlay NONE = new Overlay(List.of());

    private static final Pen MESH_EDGE = new Pen(0x00b4ff, 0.5);
    private static final Pen MASK = new Pen(0xff00c8, 1);
    private static final Pen BONE = new Pen(0xff3020, 1);
    private static final Pen BONE_ORIGIN = new Pen(0x20e040, 2.5);

    /** {@code color} is 0xRRGGBB, and {@code radius} is in pixels. */
    private record Pen(int color, double radius) {}

    private record Line(Pen pen, double fromX, double fromY, double toX, double toY) {}

    private final List<Line> lines;

    private Overlay(List<Line> lines) {
        this.lines = lines;
    }

    /** It stays as it is when the pose moves on. */
    public static Overlay of(CompiledRig compiled, Pose pose) {
        Rig rig = compiled.rig();
        List<Line> lines = new ArrayList<>();
        float[] points = new float[2 * compiled.mostVertices()];
        for (int slot = 0; slot < rig.slots().size(); slot++) {
            Attachment attachment = pose.attachment(slot);
            if (attachment instanceof Attachment.Clipping) {
                int count = pose.worldVertices(slot, points);
                for (int i = 0; i < count; i++) {
                    lines.add(between(MASK, points, i, (i + 1) % count));
                }
            } else if (attachment instanceof Attachment.Mesh || attachment instanceof Attachment.LinkedMesh) {
                pose.worldVertices(slot, points);
                Ints triangles = rig.geometryOf(attachment).triangles();
                for (int i = 0; i < triangles.size(); i++) {
                    lines.add(between(MESH_EDGE, points, triangles.get(i), triangles.get(i % 3 == 2 ? i - 2 : i + 1)));
                }
            }
        }
        for (int bone = 0; bone < rig.bones().size(); bone++) {
            if (pose.isActive(bone)) {
                double x = pose.x(bone);
                double y = pose.y(bone);
                double length = rig.bones().get(bone).length();
                lines.add(new Line(BONE, x, y, x + length * pose.a(bone), y + length * pose.c(bone)));
                lines.add(new Line(BONE_ORIGIN, x, y, x, y));
            }
        }
        lines.sort(Comparator.comparingDouble(line -> line.pen.radius));
        return new Overlay(lines);
    }

    private static Line between(Pen pen, float[] points, int from, int to) {
        return new Line(pen, points[2 * from], points[2 * from + 1], points[2 * to], points[2 * to + 1]);
    }

    /** Paints onto a picture with straight alpha that was drawn through this camera. */
    public void paint(Pixels picture, Camera camera) {
        for (Line line : lines) {
            double fromX = camera.pixelX(line.fromX);
            double fromY = camera.pixelY(line.fromY);
            stroke(picture, line.pen, fromX, fromY, camera.pixelX(line.toX) - fromX, camera.pixelY(line.toY) - fromY);
        }
    }

    /** Each pixel near the line is covered by as much as its centre lies within the pen's reach. */
    private static void stroke(Pixels picture, Pen pen, double x, double y, double across, double down) {
        double reach = pen.radius + 0.5;
        double lengthSquared = across * across + down * down;
        int lastRow = Math.min(picture.height() - 1, (int) (Math.max(y, y + down) + reach));
        for (int row = Math.max(0, (int) (Math.min(y, y + down) - reach)); row <= lastRow; row++) {
            double below = row + 0.5 - y;
            double enter = down == 0 ? x : x + across * unit((below - reach) / down);
            double leave = down == 0 ? x + across : x + across * unit((below + reach) / down);
            int last = Math.min(picture.width() - 1, (int) (Math.max(enter, leave) + reach));
            for (int column = Math.max(0, (int) (Math.min(enter, leave) - reach)); column <= last; column++) {
                double right = column + 0.5 - x;
                double along = lengthSquared == 0 ? 0 : unit((right * across + below * down) / lengthSquared);
                double cover = unit(reach - StrictMath.hypot(right - along * across, below - along * down));
                if (cover > 0) {
                    picture.set(column, row, over(pen.color, cover, picture.get(column, row)));
                }
            }
        }
    }

    private static double unit(double value) {
        return Math.max(0, Math.min(value, 1));
    }

    private static int over(int color, double cover, int behind) {
        double showing = (behind & 0xff) / 255.0 * (1 - cover);
        int result = (int) Math.round(255 * (cover + showing));
        for (int shift = 8; shift < Integer.SIZE; shift += 8) {
            double sum = (color >>> shift - 8 & 0xff) * cover + (behind >>> shift & 0xff) * showing;
            result |= (int) Math.round(sum / (cover + showing)) << shift;
        }
        return result;
    }
}
