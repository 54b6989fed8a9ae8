package dev.kiln.packer.layout;

/** The size of a rectangle or a page, in pixels. */
public record Box(int width, int height) {
    public long area() {
        return (long) width * height;
    }
}
