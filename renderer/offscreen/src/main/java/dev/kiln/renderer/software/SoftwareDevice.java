package dev.kiln.renderer.software;

import dev.kiln.Internal;
import dev.kiln.image.Pixels;
import dev.kiln.renderer.scene.Device;
import dev.kiln.renderer.scene.Scene;
import dev.kiln.renderer.scene.Tile;
import java.util.Arrays;
import java.util.List;

/** A scanline rasteriser that draws on the caller's thread, and gives the same bytes on every machine. */
@Internal
public final class SoftwareDevice implements Device {

    @Override
    public String description() {
        return "Kiln's software rasteriser";
    }

    @Override
    public int maxTextureSide() {
        return Integer.MAX_VALUE;
    }

    @Override
    public boolean isGpu() {
        return false;
    }

    @Override
    public void draw(Scene scene, List<Tile> tiles, Pixels picture) {
        SampleResolver.resolve(tiles, scene.samplesPerSide(), (tile, samples) -> draw(scene, tile, samples), picture);
    }

    private static void draw(Scene scene, Tile tile, int[] samples) {
        Arrays.fill(samples, 0, tile.width() * tile.height(), scene.background());
        int[] span = new int[tile.width()];
        for (Scene.Run run : scene.runs()) {
            SpanPainter painter = new SpanPainter(run, samples, span);
            for (int corner = run.from(); corner < run.to(); corner += 3) {
                sortAndFill(scene.corners(), corner * Scene.CORNER_FLOATS, tile, painter);
            }
        }
    }

    private static void sortAndFill(float[] corners, int a, Tile tile, SpanPainter painter) {
        int b = a + Scene.CORNER_FLOATS;
        int c = b + Scene.CORNER_FLOATS;
        int upper = corners[a + 1] <= corners[b + 1] ? a : b;
        int lower = a + b - upper;
        if (corners[c + 1] < corners[upper + 1]) {
            fill(corners, c, upper, lower, tile, painter);
        } else if (corners[c + 1] < corners[lower + 1]) {
            fill(corners, upper, c, lower, tile, painter);
        } else {
            fill(corners, upper, lower, c, tile, painter);
        }
    }

    /**
     * Paints the samples inside a triangle, and those on its top and left edges. Each edge is followed from its upper
     * end, so two triangles that share it agree on it exactly and leave neither gap nor overlap.
     */
    private static void fill(float[] corners, int top, int middle, int bottom, Tile tile, SpanPainter painter) {
        double topX = corners[top];
        double topY = corners[top + 1];
        double middleX = corners[middle] - topX;
        double middleY = corners[middle + 1] - topY;
        double bottomX = corners[bottom] - topX;
        double bottomY = corners[bottom + 1] - topY;
        double twiceArea = middleX * bottomY - bottomX * middleY;
        if (twiceArea == 0) {
            return;
        }
        double middleU = corners[middle + 2] - corners[top + 2];
        double middleV = corners[middle + 3] - corners[top + 3];
        double bottomU = corners[bottom + 2] - corners[top + 2];
        double bottomV = corners[bottom + 3] - corners[top + 3];
        double uPerX = (middleU * bottomY - bottomU * middleY) / twiceArea;
        double vPerX = (middleV * bottomY - bottomV * middleY) / twiceArea;
        double uPerY = (bottomU * middleX - middleU * bottomX) / twiceArea;
        double vPerY = (bottomV * middleX - middleV * bottomX) / twiceArea;

        int endRow = firstSampleFrom(corners[bottom + 1], tile.y(), tile.height());
        for (int row = firstSampleFrom(topY, tile.y(), tile.height()); row < endRow; row++) {
            double y = row + 0.5;
            double longEdge = edgeAt(corners, top, bottom, y);
            double shortEdge =
                    y < corners[middle + 1] ? edgeAt(corners, top, middle, y) : edgeAt(corners, middle, bottom, y);
            int from = firstSampleFrom(twiceArea > 0 ? longEdge : shortEdge, tile.x(), tile.width());
            int to = firstSampleFrom(twiceArea > 0 ? shortEdge : longEdge, tile.x(), tile.width());
            if (from < to) {
                double right = from + 0.5 - topX;
                double u = corners[top + 2] + right * uPerX + (y - topY) * uPerY;
                double v = corners[top + 3] + right * vPerX + (y - topY) * vPerY;
                painter.paint((row - tile.y()) * tile.width() + from - tile.x(), to - from, u, v, uPerX, vPerX);
            }
        }
    }

    private static double edgeAt(float[] corners, int upper, int lower, double y) {
        double upperX = corners[upper];
        double upperY = corners[upper + 1];
        return upperX + (corners[lower] - upperX) * (y - upperY) / (corners[lower + 1] - upperY);
    }

    /** The first row or column whose samples are at or past {@code position}, held within the tile. */
    private static int firstSampleFrom(double position, int tileStart, int tileLength) {
        return Math.max(tileStart, Math.min((int) Math.ceil(position - 0.5), tileStart + tileLength));
    }
}
