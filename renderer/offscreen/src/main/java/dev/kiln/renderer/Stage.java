package dev.kiln.renderer;

import dev.kiln.Internal;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.pose.DrawList;
import dev.kiln.renderer.scene.Scene;
import dev.kiln.renderer.scene.Tile;
import dev.kiln.renderer.software.SampleResolver;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws one asset. It decodes each page when it is first seen and keeps it until closed. Safe to share between
 * threads. A page that cannot be read is an {@link AssetException}.
 */
public final class Stage implements AutoCloseable {

    private final Renderer renderer;
    private final PageCache pages;

    Stage(Renderer renderer, Textures textures) {
        this.renderer = renderer;
        this.pages = new PageCache(textures);
    }

    /** A new picture, with straight alpha. */
    public Pixels draw(DrawList list, Camera camera, Look look) {
        Images.checkSize(camera.pixelWidth(), camera.pixelHeight(), pages.location());
        int background = look.backgroundSample();
        SceneBuilder builder = new SceneBuilder(list, pages, camera, look.quality());
        Scene scene = builder.scene(background);

        Pixels picture = new Pixels(camera.pixelWidth(), camera.pixelHeight(), AlphaMode.STRAIGHT);
        if (background != 0) {
            SampleResolver.fill(picture, background);
        }
        renderer.draw(scene, tiles(builder.covered(), camera, scene.samplesPerSide()), picture, pages.location());
        return picture;
    }

    /** The least box around {@code bounds} and all that the list shows; clear margins and faded slots do not count. */
    public Bounds extendToVisible(Bounds bounds, DrawList list) {
        return VisibleBounds.extend(bounds, list, pages, false);
    }

    /** Whether {@link #extendToVisible} would find anything. */
    @Internal
    public boolean showsAnything(DrawList list) {
        return !VisibleBounds.extend(Bounds.EMPTY, list, pages, true).isEmpty();
    }

    /** Whole pixels of the picture, around the samples that are covered. */
    private static List<Tile> tiles(Bounds covered, Camera camera, int side) {
        List<Tile> tiles = new ArrayList<>();
        int left = side * within(Math.floor(covered.left() / side), camera.pixelWidth());
        int right = side * within(Math.ceil(covered.right() / side), camera.pixelWidth());
        int firstRow = side * within(Math.floor(covered.bottom() / side), camera.pixelHeight());
        int endRow = side * within(Math.ceil(covered.top() / side), camera.pixelHeight());
        for (int y = firstRow; y < endRow; y += Tile.MAX_SIDE) {
            for (int x = left; x < right; x += Tile.MAX_SIDE) {
                tiles.add(new Tile(x, y, Math.min(Tile.MAX_SIDE, right - x), Math.min(Tile.MAX_SIDE, endRow - y)));
            }
        }
        return tiles;
    }

    private static int within(double position, int length) {
        return (int) Math.max(0, Math.min(position, length));
    }

    @Override
    public void close() {
        renderer.release(pages.decoded());
    }
}
