package dev.kiln.renderer;

/**
 * A rectangle of the world, and the size of the picture that it fills.
 *
 * @param x with {@code y}, the bottom left corner in world units
 */
public record Camera(double x, double y, double width, double height, int pixelWidth, int pixelHeight) {
    public Camera {
        if (!(width > 0 && height > 0 && Double.isFinite(x + y + width + height))
                || pixelWidth < 1
                || pixelHeight < 1) {
            throw new IllegalArgumentException("a camera needs a finite viewport and a size above 0");
        }
    }

    /** Centred on the bounds and as close as they allow, with square pixels and a margin in pixels on every side. */
    public static Camera fitting(Bounds bounds, int pixelWidth, int pixelHeight, double margin) {
        Bounds box = bounds.isEmpty() ? new Bounds(0, 0, 0, 0) : bounds;
        double roomAcross = Math.max(pixelWidth - 2 * margin, pixelWidth / 2.0);
        double roomDown = Math.max(pixelHeight - 2 * margin, pixelHeight / 2.0);
        double needed = Math.max(box.width() / roomAcross, box.height() / roomDown);
        double unitsPerPixel = needed > 0 ? needed : 1;
        double width = pixelWidth * unitsPerPixel;
        double height = pixelHeight * unitsPerPixel;
        double x = (box.left() + box.right() - width) / 2;
        double y = (box.bottom() + box.top() - height) / 2;
        return new Camera(x, y, width, height, pixelWidth, pixelHeight);
    }

    public Bounds viewport() {
        return new Bounds(x, y, x + width, y + height);
    }

    /** How many pixels from the picture's left edge a world x lies. */
    public double pixelX(double worldX) {
        return (worldX - x) * pixelWidth / width;
    }

    /** How many pixels below the picture's top edge a world y lies. */
    public double pixelY(double worldY) {
        return (y + height - worldY) * pixelHeight / height;
    }
}
