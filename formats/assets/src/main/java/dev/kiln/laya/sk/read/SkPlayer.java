package dev.kiln.laya.sk.read;

import dev.kiln.Internal;
import dev.kiln.laya.sk.SkBeziers;
import dev.kiln.laya.sk.SkFile;
import dev.kiln.laya.sk.SkFile.SkClip;
import dev.kiln.laya.sk.SkFile.SkDeform;
import dev.kiln.laya.sk.SkFile.SkDeformKey;
import dev.kiln.laya.sk.SkFile.SkIk;
import dev.kiln.laya.sk.SkFile.SkNode;
import dev.kiln.rig.Floats;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Poses the bones of a {@code .sk} through one animation. Each frame depends on those before it. */
@Internal
public final class SkPlayer {
    /** In milliseconds: the engine reads deform keys this far ahead of the frame. */
    public static final double DEFORM_LEAD = 0.05;

    private static final float[] UNKEYED = {1, 0, 0, 1, 0, 0, 0, 0};

    private final SkFile file;
    private final SkClip clip;
    private final float rate;
    private final SkSkeleton skeleton;
    private final List<SkCursor> boneNodes;
    private final Map<String, SkCursor> ikNodes = new HashMap<>();
    private final List<SkCursor> pathNodes;
    private final List<SkPathSolver> paths;

    SkPlayer(SkFile file, SkClip clip, float rate, SkBeziers beziers) {
        this.rate = rate;
        this.file = file;
        this.clip = clip;
        skeleton = new SkSkeleton(file);
        boneNodes = cursors(clip.bones(), beziers);
        pathNodes = cursors(clip.paths(), beziers);
        clip.iks().forEach(node -> ikNodes.put(node.name(), new SkCursor(node, clip.duration(), beziers)));
        paths = file.paths().stream()
                .flatMap(path -> SkPathSolver.of(file, path).stream())
                .toList();
        // Starting an animation poses its first frame once before it is drawn.
        pose(0);
    }

    private List<SkCursor> cursors(List<SkNode> nodes, SkBeziers beziers) {
        return nodes.stream()
                .map(node -> new SkCursor(node, clip.duration(), beziers))
                .toList();
    }

    /** In milliseconds, rounded as the engine rounds it. */
    static double timeOf(int frame, float rate) {
        return frame * (1000.0 / rate);
    }

    /** The result is reused. */
    SkSkeleton pose(int frame) {
        double time = timeOf(frame, rate);
        for (int bone = 0; bone < file.bones().size(); bone++) {
            skeleton.key(bone, bone < boneNodes.size() ? boneNodes.get(bone).at(time) : UNKEYED);
        }
        skeleton.updateAll();
        for (SkIk ik : file.iks()) {
            SkCursor node = ikNodes.get(ik.name());
            float[] bendAndMix = node == null ? new float[] {ik.bend(), ik.mix()} : node.at(time);
            SkIkSolver.apply(skeleton, ik, bendAndMix[0], bendAndMix[1]);
        }
        for (SkPathSolver path : paths) {
            for (int i = 0; i < pathNodes.size(); i++) {
                if (clip.paths().get(i).name().equals(path.name())) {
                    path.key(clip.paths().get(i).role(), pathNodes.get(i).at(time));
                }
            }
            // Deforms are applied after the constraints, so a path has the shape of the frame before.
            SkDeform deform =
                    clip.deforms().stream().filter(path::isMovedBy).findFirst().orElse(null);
            path.apply(skeleton, deform == null ? null : deformAt(deform.keys(), timeOf(Math.max(0, frame - 1), rate)));
        }
        file.transforms().forEach(constraint -> SkTransformSolver.apply(skeleton, constraint));
        return skeleton;
    }

    private static @Nullable Floats deformAt(List<SkDeformKey> keys, double frameTime) {
        double time = frameTime + DEFORM_LEAD;
        int next = 0;
        while (next < keys.size() && keys.get(next).time() <= time) {
            next++;
        }
        if (next == 0) {
            return null;
        }
        SkDeformKey from = keys.get(next - 1);
        if (next == keys.size() || !from.linear()) {
            return from.vertices();
        }
        SkDeformKey to = keys.get(next);
        float progress = (float) ((time - from.time()) / (to.time() - from.time()));
        float[] vertices = from.vertices().toArray();
        for (int i = 0; i < vertices.length; i++) {
            vertices[i] += (to.vertices().get(i) - vertices[i]) * progress;
        }
        return Floats.of(vertices);
    }
}
