package dev.kiln.image;

import dev.kiln.Internal;

/**
 * A picture of which only a rectangle is in memory. The rest of it is clear.
 *
 * @param left with {@code top}, where the part lies in the picture of {@code width} by {@code height} pixels
 */
@Internal
public record CroppedPixels(Pixels part, int left, int top, int width, int height) {
    public static CroppedPixels whole(Pixels picture) {
        return new CroppedPixels(picture, 0, 0, picture.width(), picture.height());
    }

    /** The part itself, if nothing was left out. */
    public Pixels uncropped() {
        return Images.placed(part, left, top, new ImageSize(width, height));
    }
}
