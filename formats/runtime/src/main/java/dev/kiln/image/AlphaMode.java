package dev.kiln.image;

/** Whether a picture's colour has been multiplied by its alpha. */
public enum AlphaMode {
    STRAIGHT,
    PREMULTIPLIED
}
