package dev.kiln.flax.bake;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Region;
import dev.kiln.bake.Visibility;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One frame of one attachment in one slot: the triangles that the model holds for it.
 *
 * <p>Its first vertices are the source's, in their order. A trimmed quad has four more, for the part that is drawn.
 *
 * @param index its place in the recording
 * @param page the atlas page that it shows; -1 if it has no image
 * @param points for each vertex, its place in the untrimmed image, from 0 to 1 and y down
 * @param uvs for each vertex, its place on the page, likewise
 */
record AttachmentMesh(
        int index,
        int slot,
        String name,
        int page,
        int sourceVertexCount,
        List<List<Influence>> influences,
        Floats points,
        Floats uvs,
        Ints triangles) {

    /** The engine refuses a mesh with no triangle, so one that draws nothing has one with no area. */
    private static final Ints NOTHING = Ints.of(0, 0, 0);

    /** A vertex in the space of one of its bones. */
    record Influence(int bone, float weight, double x, double y) {}

    /**
     * Makes the mesh for an attachment.
     *
     * @param region null if the atlas lacks it, or if there is no atlas
     */
    static AttachmentMesh of(
            int index, Rig rig, int slot, Attachment attachment, String name, Atlas atlas, @Nullable Region region) {
        int bone = rig.slots().get(slot).bone();
        List<List<Influence>> influences;
        Floats points;
        Ints triangles;
        int sourceCount;
        if (attachment instanceof Attachment.Quad quad) {
            points = corners(region);
            influences = quadInfluences(quad, bone, points);
            sourceCount = 4;
            int firstDrawn = influences.size() - 4;
            triangles = Ints.of(Visibility.QUAD_TRIANGLES.stream()
                    .map(corner -> firstDrawn + corner)
                    .toArray());
        } else {
            Attachment.Mesh mesh = rig.geometryOf(attachment);
            points = mesh.uvs();
            influences = meshInfluences(mesh.vertices(), bone);
            sourceCount = influences.size();
            triangles = mesh.triangles();
        }
        boolean ignoresTrim = rig.has(Behaviour.MESH_IGNORES_TRIM) && !(attachment instanceof Attachment.Quad);
        Floats uvs = region == null
                ? points
                : Floats.of((ignoresTrim ? region.withoutTrim() : region)
                        .pageUvs(points.toArray(), atlas.pages().get(region.page())));
        boolean drawn = !triangles.isEmpty() && (region != null || atlas.pages().isEmpty());
        return new AttachmentMesh(
                index,
                slot,
                name,
                region == null ? -1 : region.page(),
                sourceCount,
                influences,
                points,
                uvs,
                drawn ? triangles : NOTHING);
    }

    int vertexCount() {
        return influences.size();
    }

    /** A vertex's world x (axis 0) or y (axis 1), given those of the source's vertices. */
    double coordinate(Floats world, int vertex, int axis) {
        if (vertex < sourceVertexCount) {
            return world.get(2 * vertex + axis);
        }
        double topLeft = world.get(2 + axis);
        double across = world.get(4 + axis) - topLeft;
        double down = world.get(axis) - topLeft;
        return topLeft + points.get(2 * vertex) * across + points.get(2 * vertex + 1) * down;
    }

    /** Bottom left, top left, top right and bottom right: of the image, and then of what trimming has left of it. */
    private static Floats corners(@Nullable Region region) {
        if (region == null || !region.isTrimmed()) {
            return Visibility.QUAD_UVS;
        }
        float width = Math.max(1, region.trim().sourceWidth());
        float height = Math.max(1, region.trim().sourceHeight());
        float left = region.trim().left() / width;
        float top = region.trim().top() / height;
        float right = left + region.width() / width;
        float bottom = top + region.height() / height;
        return Floats.of(0, 1, 0, 0, 1, 0, 1, 1, left, bottom, left, top, right, top, right, bottom);
    }

    private static List<List<Influence>> quadInfluences(Attachment.Quad quad, int bone, Floats corners) {
        double cos = StrictMath.cos(Math.toRadians(quad.rotation()));
        double sin = StrictMath.sin(Math.toRadians(quad.rotation()));
        double width = (double) quad.width() * quad.scaleX();
        double height = (double) quad.height() * quad.scaleY();
        Affine imageToBone = new Affine(cos, sin, -sin, cos, quad.x(), quad.y())
                .times(new Affine(width, 0, 0, -height, -width / 2, height / 2));
        List<List<Influence>> influences = new ArrayList<>();
        for (int i = 0; i < corners.size(); i += 2) {
            float s = corners.get(i);
            float t = corners.get(i + 1);
            influences.add(List.of(new Influence(bone, 1, imageToBone.mapX(s, t), imageToBone.mapY(s, t))));
        }
        return influences;
    }

    private static List<List<Influence>> meshInfluences(Vertices vertices, int slotBone) {
        List<List<Influence>> influences = new ArrayList<>();
        boolean weighted = vertices.isWeighted();
        int next = 0;
        for (int vertex = 0; vertex < vertices.count(); vertex++) {
            List<Influence> own = new ArrayList<>();
            for (int end = next + (weighted ? vertices.influenceCounts().get(vertex) : 1); next < end; next++) {
                own.add(new Influence(
                        weighted ? vertices.bones().get(next) : slotBone,
                        weighted ? vertices.weights().get(next) : 1,
                        vertices.positions().get(2 * next),
                        vertices.positions().get(2 * next + 1)));
            }
            influences.add(own.stream().filter(it -> it.weight() > 0).toList());
        }
        return influences;
    }
}
