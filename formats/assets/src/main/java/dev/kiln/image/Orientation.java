package dev.kiln.image;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** What must be done to stored pixels to show them upright. In the order of the values 1 to 8 of EXIF and TIFF. */
enum Orientation {
    UPRIGHT(false, false, false),
    MIRROR(false, true, false),
    HALF_TURN(false, true, true),
    FLIP(false, false, true),
    TRANSPOSE(true, false, false),
    TURN_CLOCKWISE(true, true, false),
    TRANSVERSE(true, true, true),
    TURN_ANTICLOCKWISE(true, false, true);

    /** Stands before the EXIF data in a JPEG, and in some WebP and PNG files too. */
    static final String EXIF_PREFIX = "Exif\0\0";

    private static final int TAG = 0x112;
    private static final int TYPE_LONG = 4;
    private static final int ENTRY_BYTES = 12;

    private final boolean swapsAxes;
    private final boolean reversesX;
    private final boolean reversesY;

    Orientation(boolean swapsAxes, boolean reversesX, boolean reversesY) {
        this.swapsAxes = swapsAxes;
        this.reversesX = reversesX;
        this.reversesY = reversesY;
    }

    /** From EXIF data or a TIFF file, which share one layout. Damaged data means upright, as it does to viewers. */
    static Orientation inExif(byte[] bytes, int start, int length) {
        int skipped = length > 0 && bytes[start] == 'E' ? Math.min(length, EXIF_PREFIX.length()) : 0;
        ByteBuffer tiff = ByteBuffer.wrap(bytes).slice(start + skipped, length - skipped);
        if (tiff.limit() < 8) {
            return UPRIGHT;
        }
        tiff.order(tiff.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        int directory = tiff.getInt(4);
        if (directory < 0 || directory > tiff.limit() - 2) {
            return UPRIGHT;
        }
        int entries = Math.min(tiff.getChar(directory), (tiff.limit() - directory - 2) / ENTRY_BYTES);
        for (int i = 0; i < entries; i++) {
            int at = directory + 2 + i * ENTRY_BYTES;
            if (tiff.getChar(at) == TAG) {
                int value = tiff.getChar(at + 2) == TYPE_LONG ? tiff.getInt(at + 8) : tiff.getChar(at + 8);
                return value >= 1 && value <= values().length ? values()[value - 1] : UPRIGHT;
            }
        }
        return UPRIGHT;
    }

    @SuppressWarnings("ArgumentSelectionDefectChecker") // A quarter turn swaps them.
    ImageSize shownSize(ImageSize stored) {
        return swapsAxes ? new ImageSize(stored.height(), stored.width()) : stored;
    }

    Pixels apply(Pixels stored) {
        if (this == UPRIGHT) {
            return stored;
        }
        ImageSize size = shownSize(new ImageSize(stored.width(), stored.height()));
        Pixels shown = new Pixels(size.width(), size.height(), stored.alpha());
        for (int y = 0; y < size.height(); y++) {
            int down = reversesY ? size.height() - 1 - y : y;
            for (int x = 0; x < size.width(); x++) {
                int across = reversesX ? size.width() - 1 - x : x;
                shown.set(x, y, swapsAxes ? stored.get(down, across) : stored.get(across, down));
            }
        }
        return shown;
    }
}
