package dev.kiln.image;

/** Reads one image file. See {@link Images#size} and {@link Images#decode}. */
interface ImageDecoder {
    ImageSize size();

    Pixels decode();

    /** See {@link Images#decodeVisible}. */
    default CroppedPixels decodeVisible() {
        return CroppedPixels.whole(decode());
    }
}
