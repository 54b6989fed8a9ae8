package dev.kiln.laya.sk.read;

import dev.kiln.geometry.Affine;
import dev.kiln.geometry.Affine.Point;
import dev.kiln.laya.sk.SkFile;
import dev.kiln.laya.sk.SkFile.SkAttachment;
import dev.kiln.laya.sk.SkFile.SkNode;
import dev.kiln.laya.sk.SkFile.SkPath;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One path constraint with the results of Laya's engine: the path is always open and of constant speed, the position
 * counts twice, the translate mix serves for rotation too, and bones below the chain stay where they were.
 */
final class SkPathSolver {
    /** The knots and handles of one curve, and the unused handle at each end. */
    private static final int LEAST_VERTICES = 6;

    private final SkPath path;
    private final int slot;
    private final int slotBone;
    private final SkAttachment shape;
    private double position;
    private double spacing;
    private double mix;

    private SkPathSolver(SkPath path, int slot, int slotBone, SkAttachment shape) {
        this.path = path;
        this.slot = slot;
        this.slotBone = slotBone;
        this.shape = shape;
        position = path.position();
        spacing = path.spacing();
        mix = path.translateMix();
    }

    /** Empty if no slot of the constraint's name has a path, and the engine therefore passes the constraint over. */
    static Optional<SkPathSolver> of(SkFile file, SkPath path) {
        return IntStream.range(0, file.slots().size())
                .filter(slot -> file.slots().get(slot).name().equals(path.name()))
                .boxed()
                .flatMap(slot -> file.skins().stream()
                        .flatMap(skin -> skin.slots().getOrDefault(path.name(), List.of()).stream())
                        .filter(shape -> shape.kind() == SkAttachment.Kind.PATH)
                        .filter(shape -> shape.vertices().count() >= LEAST_VERTICES
                                && shape.vertices().count() % 3 == 0)
                        .map(shape -> new SkPathSolver(
                                path, slot, file.slots().get(slot).bone(), shape)))
                .findFirst();
    }

    String name() {
        return path.name();
    }

    boolean isMovedBy(SkFile.SkDeform deform) {
        return deform.slot() == slot
                && deform.attachment().equals(shape.name())
                && !shape.vertices().isWeighted()
                && deform.keys().stream()
                        .allMatch(key -> key.vertices().size()
                                == shape.vertices().positions().size());
    }

    void key(int role, float[] values) {
        switch (role) {
            case SkNode.POSITION -> position = values[0];
            case SkNode.SPACING -> spacing = values[0];
            case SkNode.MIXES -> mix = values[1];
            default -> {}
        }
    }

    /** With {@code deformed} in place of the vertices of a path that is not weighted. */
    void apply(SkSkeleton skeleton, @Nullable Floats deformed) {
        List<Point> vertices = shape.vertices().isWeighted()
                ? weightedVertices(skeleton)
                : plainVertices(
                        skeleton, deformed != null ? deformed : shape.vertices().positions());
        SkSpline spline = new SkSpline(vertices.subList(1, vertices.size() - 1));
        double positionUnit = path.positionMode().equals("percent") ? spline.length() : 1;
        double spacingUnit = path.spacingMode().equals("percent") ? spline.length() : 1;
        boolean tangent = path.rotateMode().equals("tangent");
        boolean followsTips = path.rotateMode().equals("chain") && path.rotation() == 0;

        double distance = position * (positionUnit + spacingUnit);
        SkSpline.Tangent here = spline.at(distance);
        Point start = here.position();
        for (int bone : path.bones().toArray()) {
            Affine world = skeleton.world(bone);
            double boneLength = skeleton.bone(bone).length();
            double worldLength = Math.abs(boneLength) * world.xAxis().length();
            double gap = path.spacingMode().equals("length") ? Math.max(0, worldLength + spacing) : spacing;
            distance += gap * spacingUnit;
            SkSpline.Tangent next = spline.at(distance);
            Point chord = next.position().minus(start);
            world = world.at(world.origin().towards(start, mix));
            if (path.rotateMode().equals("chainScale") && worldLength != 0) {
                // The stretch is along the stage's x axis, not the bone's.
                double stretch = 1 + (chord.length() / worldLength - 1) * mix;
                world = world.transposed().withAxesScaled(stretch, 1).transposed();
            }
            start = next.position();
            if (mix > 0) {
                double towardsNext = gap == 0 ? next.heading() : chord.angle();
                double turn =
                        (tangent ? here.heading() : towardsNext) - world.angle() + Math.toRadians(path.rotation());
                if (followsTips) {
                    Point tip = new Point(0, 0).plus(world.turned(turn).xAxis(), boneLength);
                    start = start.plus(tip.minus(chord), mix);
                }
                world = world.turned(SkSkeleton.wrapOnce(turn, Math.PI) * mix);
            }
            skeleton.setWorld(bone, world);
            here = next;
        }
    }

    /** The engine transposes the bone's matrix here, and mirrors the result. */
    private List<Point> plainVertices(SkSkeleton skeleton, Floats points) {
        Affine rows = skeleton.world(slotBone).transposed();
        double yy = skeleton.isFromDragonBones() ? rows.yy() : -rows.yy();
        Affine placing = Affine.FLIP_Y.times(new Affine(rows.xx(), rows.xy(), rows.yx(), yy, rows.x(), rows.y()));
        return IntStream.range(0, points.size() / 2)
                .mapToObj(i -> placing.apply(points.get(2 * i), points.get(2 * i + 1)))
                .toList();
    }

    private List<Point> weightedVertices(SkSkeleton skeleton) {
        List<Point> vertices = new ArrayList<>();
        Vertices source = shape.vertices();
        Floats points = source.positions();
        int at = 0;
        for (int count : source.influenceCounts().toArray()) {
            Point sum = new Point(0, 0);
            for (int end = at + count; at < end; at++) {
                Point part = skeleton.world(source.bones().get(at)).apply(points.get(2 * at), points.get(2 * at + 1));
                sum = sum.plus(part, source.weights().get(at));
            }
            vertices.add(sum);
        }
        return vertices;
    }
}
