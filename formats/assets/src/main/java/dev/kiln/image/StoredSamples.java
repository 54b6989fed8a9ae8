package dev.kiln.image;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;

/** Takes the pixels out of an AWT image as they are stored. {@code getRGB} would apply profiles, and brighten grey. */
final class StoredSamples {
    private StoredSamples() {}

    /** Declared straight. */
    static Pixels of(BufferedImage image) {
        Pixels pixels = new Pixels(image.getWidth(), image.getHeight(), AlphaMode.STRAIGHT);
        ColorModel model = image.getColorModel();
        int space = model.getColorSpace().getType();
        if (model instanceof ComponentColorModel
                && (space == ColorSpace.TYPE_GRAY || space == ColorSpace.TYPE_RGB || space == ColorSpace.TYPE_CMYK)) {
            copySamples(image.getRaster(), model, pixels);
            boolean premultiplied = image.isAlphaPremultiplied();
            return premultiplied ? pixels.declared(AlphaMode.PREMULTIPLIED).converted(AlphaMode.STRAIGHT) : pixels;
        }
        int[] row = new int[pixels.width()];
        for (int y = 0; y < pixels.height(); y++) {
            image.getRGB(0, y, row.length, 1, row, 0, row.length);
            for (int x = 0; x < row.length; x++) {
                pixels.set(x, y, Integer.rotateLeft(row[x], 8));
            }
        }
        return pixels;
    }

    /** What a coloured ink and black ink leave of white, with no profile. All are from 0 to 255. */
    static int light(int ink, int black) {
        return ((255 - ink) * (255 - black) + 127) / 255;
    }

    private static void copySamples(Raster raster, ColorModel model, Pixels pixels) {
        int colors = model.getNumColorComponents();
        int[][] bands = new int[model.getNumComponents()][pixels.width()];
        byte[] rgba = pixels.rgba();
        int at = 0;
        for (int y = 0; y < pixels.height(); y++) {
            for (int band = 0; band < bands.length; band++) {
                readRow(raster, y, band, model.getComponentSize(band), bands[band]);
            }
            for (int x = 0; x < pixels.width(); x++) {
                for (int channel = 0; channel < 3; channel++) {
                    int value = bands[Math.min(channel, colors - 1)][x];
                    rgba[at++] = (byte) (colors == 4 ? light(value, bands[3][x]) : value);
                }
                rgba[at++] = (byte) (model.hasAlpha() ? bands[colors][x] : 255);
            }
        }
    }

    /** As values from 0 to 255. */
    private static void readRow(Raster raster, int y, int band, int bits, int[] row) {
        int type = raster.getTransferType();
        if (type == DataBuffer.TYPE_FLOAT || type == DataBuffer.TYPE_DOUBLE) {
            for (int x = 0; x < row.length; x++) {
                row[x] = Math.round(255 * Math.max(0, Math.min(1, raster.getSampleFloat(x, y, band))));
            }
            return;
        }
        raster.getSamples(0, y, row.length, 1, band, row);
        for (int x = 0; bits != 8 && x < row.length; x++) {
            row[x] = bits > 8 ? row[x] >>> (bits - 8) & 0xff : row[x] * 255 / ((1 << bits) - 1);
        }
    }
}
