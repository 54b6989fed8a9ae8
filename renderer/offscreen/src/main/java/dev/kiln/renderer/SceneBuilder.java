package dev.kiln.renderer;

import dev.kiln.pose.DrawList;
import dev.kiln.renderer.scene.Scene;
import dev.kiln.renderer.scene.TextureLevel;
import java.util.ArrayList;
import java.util.List;

/** Takes a draw list through a camera, and chooses the level of its page for each run. */
final class SceneBuilder {
    /** A texture is halved until a sample covers no more of its area than this many texels. */
    private static final double MOST_TEXELS_PER_SAMPLE = 1.4;

    /** Corners are rounded to this fraction of a sample, as OpenGL devices do. */
    private static final double GRID = 256;

    private final DrawList list;
    private final PageCache pages;
    private final Camera camera;
    private final Quality quality;
    private final float[] corners;
    private final List<Scene.Run> runs = new ArrayList<>();
    private int cornerCount;
    private Bounds covered = Bounds.EMPTY;

    SceneBuilder(DrawList list, PageCache pages, Camera camera, Quality quality) {
        this.list = list;
        this.pages = pages;
        this.camera = camera;
        this.quality = quality;
        this.corners = new float[list.indexCount() * Scene.CORNER_FLOATS];
        TriangleRun.allOf(list).forEach(this::add);
    }

    /** {@code background} is premultiplied 0xAABBGGRR. */
    Scene scene(int background) {
        return new Scene(corners, runs, background, quality.samplesPerSide());
    }

    /** The samples that triangles may cover, with y down; it can reach past the picture. */
    Bounds covered() {
        return covered;
    }

    private void add(TriangleRun run) {
        int from = cornerCount;
        double sampleArea = 0;
        double pageArea = 0;
        for (int index = run.from(); index < run.to(); index += 3) {
            int at = cornerCount * Scene.CORNER_FLOATS;
            for (int corner = 0; corner < 3; corner++) {
                project(list.indices()[index + corner] * DrawList.STRIDE, at + corner * Scene.CORNER_FLOATS);
            }
            double area = area(at);
            if (area > 0 && Double.isFinite(area)) {
                sampleArea += area;
                pageArea += area(at + 2);
                cornerCount += 3;
            }
        }
        if (cornerCount > from) {
            addRun(run, from, pageArea / sampleArea);
        }
    }

    private void project(int vertex, int at) {
        float[] vertices = list.vertices();
        double steps = GRID * quality.samplesPerSide();
        corners[at] = (float) (Math.rint(camera.pixelX(vertices[vertex + DrawList.POSITION]) * steps) / GRID);
        corners[at + 1] = (float) (Math.rint(camera.pixelY(vertices[vertex + DrawList.POSITION + 1]) * steps) / GRID);
        corners[at + 2] = vertices[vertex + DrawList.UV];
        corners[at + 3] = vertices[vertex + DrawList.UV + 1];
    }

    /** Of the triangle whose first pair of coordinates is at {@code a}. */
    private double area(int a) {
        int b = a + Scene.CORNER_FLOATS;
        int c = b + Scene.CORNER_FLOATS;
        double one = ((double) corners[b] - corners[a]) * ((double) corners[c + 1] - corners[a + 1]);
        double other = ((double) corners[c] - corners[a]) * ((double) corners[b + 1] - corners[a + 1]);
        return Math.abs(one - other) / 2;
    }

    private void addRun(TriangleRun run, int from, double pagesPerSample) {
        TextureLevel page = pages.texture(run.page());
        double texelsPerSample = pagesPerSample * page.width() * page.height();
        boolean smooth = quality == Quality.SMOOTH;
        boolean reduced = smooth && texelsPerSample > MOST_TEXELS_PER_SAMPLE;
        PageCache.RegionTexture source =
                reduced ? pages.around(run.page(), pageBounds(from)) : new PageCache.RegionTexture(page, 0, 0);
        TextureLevel level = source.texture();
        float scale = 1;
        while (reduced && texelsPerSample * scale * scale > MOST_TEXELS_PER_SAMPLE && level.texels().length > 1) {
            level = level.half();
            scale /= 2;
        }
        for (int at = from * Scene.CORNER_FLOATS; at < cornerCount * Scene.CORNER_FLOATS; at += Scene.CORNER_FLOATS) {
            covered = covered.including(corners[at], corners[at + 1]);
            corners[at + 2] = (corners[at + 2] * page.width() - source.x()) * scale;
            corners[at + 3] = (corners[at + 3] * page.height() - source.y()) * scale;
        }
        boolean nearest = smooth && !reduced && pages.isPixelArt(run.page());
        runs.add(new Scene.Run(level, nearest, run.blend(), run.tint(), from, cornerCount));
    }

    /** Around the u, v of the latest corners. */
    private Bounds pageBounds(int from) {
        Bounds used = Bounds.EMPTY;
        for (int at = from * Scene.CORNER_FLOATS; at < cornerCount * Scene.CORNER_FLOATS; at += Scene.CORNER_FLOATS) {
            used = used.including(corners[at + 2], corners[at + 3]);
        }
        return used;
    }
}
