package dev.kiln.image;

import dev.kiln.io.Source;
import java.awt.image.Raster;
import java.nio.ByteBuffer;

/** The segments before a JPEG's pixels. Faults in them are left to the decoder. */
final class JpegFile {
    private static final int START_OF_SCAN = 0xda;
    private static final int EXIF = 0xe1;
    private static final int PROFILE = 0xe2;
    private static final int ADOBE = 0xee;
    private static final int COMMENT = 0xfe;

    /** The value of Adobe's transform for inks that are stored as luma, two chromas and black. */
    private static final int YCCK = 2;

    private final byte[] plain;
    private Orientation orientation = Orientation.UPRIGHT;
    private int components;
    private boolean ycck;

    JpegFile(Source source) {
        plain = source.bytes().clone();
        ByteBuffer bytes = ByteBuffer.wrap(plain);
        for (int at = 2; at <= plain.length - 4; ) {
            int marker = plain[at + 1] & 0xff;
            // Fill bytes and stray bytes may stand between segments.
            if (plain[at] != -1 || marker == 0xff || marker == 0) {
                at++;
                continue;
            }
            int data = at + 4;
            int length = bytes.getChar(at + 2) - 2;
            if (marker == START_OF_SCAN || length < 0 || length > plain.length - data) {
                break;
            }
            if (marker == EXIF && orientation == Orientation.UPRIGHT) {
                if (source.hasSignature(data, Orientation.EXIF_PREFIX)) {
                    orientation = Orientation.inExif(plain, data, length);
                }
            } else if (marker == ADOBE && length >= 12 && source.hasSignature(data, "Adobe")) {
                ycck = plain[data + 11] == YCCK;
            } else if (startsFrame(marker) && length >= 6) {
                components = plain[data + 5];
            }
            if (marker == EXIF || marker == PROFILE) {
                plain[at + 1] = (byte) COMMENT;
            }
            at = data + length;
        }
    }

    /** 0xc0 to 0xcf, less those of tables. */
    private static boolean startsFrame(int marker) {
        return marker >> 4 == 0xc && (marker == 0xc0 || marker % 4 != 0);
    }

    /** The file with its colour profile and its EXIF data turned into comments, which no decoder applies. */
    byte[] plain() {
        return plain;
    }

    Orientation orientation() {
        return orientation;
    }

    boolean isCmyk() {
        return components == 4;
    }

    /** From the undecoded samples of a CMYK file, where 255 means no ink. */
    Pixels fromCmyk(Raster raster) {
        Pixels pixels = new Pixels(raster.getWidth(), raster.getHeight(), AlphaMode.STRAIGHT);
        int[] ink = new int[4];
        for (int y = 0; y < pixels.height(); y++) {
            for (int x = 0; x < pixels.width(); x++) {
                raster.getPixel(x, y, ink);
                if (ycck) {
                    int luma = ink[0];
                    int blue = ink[1] - 128;
                    int red = ink[2] - 128;
                    ink[0] = inverse(luma + 1.402 * red);
                    ink[1] = inverse(luma - 0.344136 * blue - 0.714136 * red);
                    ink[2] = inverse(luma + 1.772 * blue);
                }
                int color = 0xff;
                for (int channel = 0; channel < 3; channel++) {
                    color |= StoredSamples.light(255 - ink[channel], 255 - ink[3]) << (24 - 8 * channel);
                }
                pixels.set(x, y, color);
            }
        }
        return pixels;
    }

    private static int inverse(double value) {
        return 255 - (int) Math.max(0, Math.min(255, Math.round(value)));
    }
}
