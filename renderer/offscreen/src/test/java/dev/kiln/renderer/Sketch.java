package dev.kiln.renderer;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Places;
import dev.kiln.fixtures.Corpus;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.pose.DrawList;
import dev.kiln.rig.Blend;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** Small pages and draw lists for tests. One world unit is one pixel under {@link #camera}. */
final class Sketch {
    static final Look EXACT = new Look(Quality.EXACT, Look.TRANSPARENT);

    final DrawList list = new DrawList();
    private final List<Page> pages = new ArrayList<>();
    private final List<Region> regions = new ArrayList<>();
    private final List<ImageSource> images = new ArrayList<>();

    /** Skips the test if the back end is missing, except in CI. */
    static Renderer renderer(Backend backend) {
        Renderer renderer = Renderer.open(backend);
        assumeTrue(renderer.openGlProblem().isEmpty() || Corpus.inCi(), "this machine has no OpenGL");
        return renderer;
    }

    static Camera camera(int width, int height) {
        return new Camera(0, 0, width, height, width, height);
    }

    static Pixels painted(int width, int height, IntBinaryOperator colorAt) {
        Pixels pixels = new Pixels(width, height, AlphaMode.STRAIGHT);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                pixels.set(x, y, colorAt.applyAsInt(x, y));
            }
        }
        return pixels;
    }

    Sketch page(int color, Blend blend) {
        return page(painted(2, 2, (x, y) -> color), blend);
    }

    Sketch page(Pixels pixels, Blend blend) {
        return page(pixels, blend, Page.Sampling.LINEAR);
    }

    /** Adds a page, which the next shapes show untinted. */
    Sketch page(Pixels pixels, Blend blend, Page.Sampling sampling) {
        byte[] png = Png.encode(pixels.declared(AlphaMode.STRAIGHT), Effort.FAST);
        pages.add(new Page("page.png", pixels.width(), pixels.height(), pixels.alpha(), sampling, 1));
        images.add(ImageSource.within(Path.of("page.png"), () -> png));
        list.use(pages.size() - 1, blend);
        return tint(1, 1, 1, 1, 0, 0, 0);
    }

    Sketch tint(float... lightThenDark) {
        list.tint(lightThenDark);
        return this;
    }

    /** The whole page over an upright rectangle. */
    Sketch box(float x, float y, float width, float height) {
        return quad(x, y, x, y + height, x + width, y + height, x + width, y);
    }

    /** The whole page over four corners: bottom left, top left, top right, bottom right. */
    Sketch quad(float... corners) {
        int first = list.addVertex(corners[0], corners[1], 0, 1);
        list.addVertex(corners[2], corners[3], 0, 0);
        list.addVertex(corners[4], corners[5], 1, 0);
        list.addVertex(corners[6], corners[7], 1, 1);
        list.addTriangle(first, first + 1, first + 2);
        list.addTriangle(first + 2, first + 3, first);
        return this;
    }

    /** A full-height region over a square at the origin. */
    Sketch region(Region region, float side) {
        regions.add(region);
        float pageWidth = pages.get(region.page()).width();
        float left = region.x() / pageWidth;
        float right = (region.x() + region.width()) / pageWidth;
        int first = list.addVertex(0, 0, left, 1);
        int opposite = list.addVertex(side, side, right, 0);
        list.addTriangle(first, list.addVertex(0, side, left, 0), opposite);
        list.addTriangle(first, list.addVertex(side, 0, right, 1), opposite);
        return this;
    }

    Textures textures() {
        return new Textures(new Atlas(pages, regions, List.of()), images, new Places(Path.of("sketch.atlas")));
    }

    Pixels draw(Backend backend, Camera camera, Look look) {
        try (Renderer renderer = renderer(backend);
                Stage stage = renderer.stage(textures())) {
            return stage.draw(list, camera, look);
        }
    }

    Bounds visibleBounds() {
        try (Renderer renderer = renderer(Backend.SOFTWARE);
                Stage stage = renderer.stage(textures())) {
            return stage.extendToVisible(Bounds.EMPTY, list);
        }
    }
}
