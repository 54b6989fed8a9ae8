package dev.kiln.pipeline.preview;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Location;
import dev.kiln.image.ImageSize;
import dev.kiln.image.Images;
import dev.kiln.io.Decimals;
import dev.kiln.renderer.Bounds;
import dev.kiln.renderer.Camera;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about the camera. The rest is fitted to what is visible.
 *
 * @param zoom pixels for each world unit, in place of a size
 * @param longerSide the picture's, if there is neither
 */
@Internal
public record CameraOptions(
        @Nullable ImageSize size,
        @Nullable Bounds viewport,
        @Nullable Double zoom,
        int longerSide) {
    private static final int DEFAULT_LONGER_SIDE = 512;
    /** Of the longer side, so that nothing touches the edge. */
    private static final double MARGIN = 0.02;

    private static final int LEAST_MARGIN_PIXELS = 2;
    /** In pixels: an edge this near to the grid is on it. */
    private static final double ROUNDING = 0.001;

    private static final int MEASURES_PER_SECOND = 30;
    private static final int MOST_MEASURES = 600;

    /** A source of poses, with the times that will be drawn. */
    public record Take(PoseSource poses, double[] times) {}

    public CameraOptions(@Nullable ImageSize size, @Nullable Bounds viewport, @Nullable Double zoom) {
        this(size, viewport, zoom, DEFAULT_LONGER_SIDE);
    }

    public CameraOptions withLongerSide(int pixels) {
        return new CameraOptions(size, viewport, zoom, pixels);
    }

    /** With this size, unless the user gave one or a zoom. */
    public CameraOptions orSize(ImageSize fallback) {
        return size == null && zoom == null ? new CameraOptions(fallback, viewport, null) : this;
    }

    /** With this zoom, unless the user gave one or a size. */
    public CameraOptions orZoom(double fallback) {
        return size == null && zoom == null ? new CameraOptions(null, viewport, fallback) : this;
    }

    /**
     * One fixed camera for the whole of some animations. It is measured at a fixed rate, so stills and all frame
     * rates get the same one; only a frame that would leave it makes it wider.
     */
    public Camera fit(DrawableAsset drawable, List<Take> takes) {
        if (viewport != null) {
            return around(viewport, drawable.location());
        }
        Bounds measured = Bounds.EMPTY;
        for (Take take : takes) {
            measured = drawable.extend(measured, take.poses, measuringTimes(take.poses));
        }
        Camera camera = around(measured, drawable.location());
        Bounds view = measured.isEmpty() ? measured : camera.viewport();
        Bounds needed = view;
        for (Take take : takes) {
            needed = drawable.extend(needed, take.poses, take.times);
        }
        return needed.equals(view) ? camera : around(needed, drawable.location());
    }

    private static double[] measuringTimes(PoseSource poses) {
        double rate = poses.frameRate() > 0 ? poses.frameRate() : MEASURES_PER_SECOND;
        int steps = (int) Math.min(MOST_MEASURES, Math.max(1, Math.round(poses.duration() * rate)));
        return IntStream.range(0, poses.frameRate() > 0 ? steps : steps + 1)
                .mapToDouble(step -> poses.duration() * step / steps)
                .toArray();
    }

    /** The camera for what lies within these bounds, unless the user gave a viewport. */
    public Camera around(Bounds visible, Location where) {
        Bounds box = viewport != null ? viewport : visible.isEmpty() ? new Bounds(0, 0, 1, 1) : visible;
        if (zoom != null && viewport == null) {
            return onPixelGrid(box, zoom, where);
        }
        double longer = Math.max(Math.max(box.width(), box.height()), Float.MIN_NORMAL);
        double border = viewport == null ? 2 * marginFor(longerSide) : 0;
        double scale = zoom != null ? zoom : (longerSide - border) / longer;
        ImageSize pixels =
                size != null ? size : sizeOf(box.width() * scale + border, box.height() * scale + border, where);
        if (viewport != null) {
            return new Camera(box.left(), box.bottom(), box.width(), box.height(), pixels.width(), pixels.height());
        }
        return Camera.fitting(
                box, pixels.width(), pixels.height(), marginFor(Math.max(pixels.width(), pixels.height())));
    }

    /** As the options that give this camera again. */
    public static String describe(Camera camera) {
        return "--size " + camera.pixelWidth() + "x" + camera.pixelHeight() + " --viewport="
                + DoubleStream.of(camera.x(), camera.y(), camera.width(), camera.height())
                        .mapToObj(number -> Decimals.format(number, 3))
                        .collect(Collectors.joining(","));
    }

    private static double marginFor(int longerSide) {
        return Math.max(LEAST_MARGIN_PIXELS, Math.floor(MARGIN * longerSide));
    }

    /** The world's origin falls on a pixel's corner, so frames can be placed by it exactly. */
    private static Camera onPixelGrid(Bounds box, double zoom, Location where) {
        double left = Math.floor(box.left() * zoom + ROUNDING) - LEAST_MARGIN_PIXELS;
        double bottom = Math.floor(box.bottom() * zoom + ROUNDING) - LEAST_MARGIN_PIXELS;
        double width = Math.ceil(box.right() * zoom - ROUNDING) + LEAST_MARGIN_PIXELS - left;
        double height = Math.ceil(box.top() * zoom - ROUNDING) + LEAST_MARGIN_PIXELS - bottom;
        ImageSize size = sizeOf(width, height, where);
        return new Camera(
                left / zoom, bottom / zoom, size.width() / zoom, size.height() / zoom, size.width(), size.height());
    }

    private static ImageSize sizeOf(double width, double height, Location where) {
        long across = Math.max(1, Math.round(width));
        long down = Math.max(1, Math.round(height));
        Images.checkSize(across, down, where);
        return new ImageSize((int) across, (int) down);
    }
}
