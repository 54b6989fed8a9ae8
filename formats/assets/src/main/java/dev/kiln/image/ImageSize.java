package dev.kiln.image;

/** In pixels. */
public record ImageSize(int width, int height) {
    @Override
    public String toString() {
        return width + " x " + height;
    }
}
