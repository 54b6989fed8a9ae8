package dev.kiln.pipeline.convert;

import dev.kiln.asset.Asset;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Textures;
import dev.kiln.compact.KilnWriter;
import dev.kiln.compare.PoseErrors;
import dev.kiln.io.Decimals;
import dev.kiln.reduce.Reduction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes {@code .kiln}. */
final class KilnTarget implements Target {
    @Override
    public String extension() {
        return ".kiln";
    }

    @Override
    public void convert(Conversion conversion) {
        Asset asset = conversion.asset();
        Textures textures = conversion.encode(asset.textures());
        Atlas atlas = textures.atlas();
        List<byte[]> images = new ArrayList<>();
        if (conversion.options().embed) {
            conversion.pages().writeNone();
            textures.images().forEach(image -> images.add(image.encoded().bytes()));
        } else {
            atlas = conversion.pages().write(textures);
        }
        byte[] bytes = KilnWriter.write(asset.file(), asset.rig(), atlas, images);
        String accuracy = "lossless";
        Double tolerance = conversion.options().tolerance;
        if (tolerance != null && tolerance > 0) {

            Reduction reduction =
                    Reduction.of(asset.rig(), tolerance, conversion.job().workers());
            // The writer checks that the file decodes to exactly this rig, so the measured error holds for the file.
            byte[] reduced = KilnWriter.write(asset.file(), reduction.rig(), atlas, images);
            accuracy = reduced.length < bytes.length
                    ? worstError(reduction)
                    : "worst error 0 units: rounding saves nothing";
            bytes = reduced.length < bytes.length ? reduced : bytes;
        }
        conversion.job().outputs().write(conversion.result(), bytes);
        long imageBytes = images.stream().mapToLong(image -> image.length).sum();
        conversion.job().noteOnSuccess(sizes(conversion, bytes.length - imageBytes, imageBytes) + ", " + accuracy);
    }

    private static String worstError(Reduction reduction) {
        PoseErrors.Reading worst = reduction.errors().worst(PoseErrors.Measure.VERTEX);
        String error = "worst error " + PoseErrors.format(worst.error()) + " units";
        return worst.error() == 0 ? error : error + ": " + worst.spot();
    }

    private static String sizes(Conversion conversion, long dataBytes, long imageBytes) {
        Path source = conversion.asset().file();
        String text = conversion.result() + ": " + Decimals.bytes(dataBytes);
        if (conversion.job().inputs().isFile(source)) {
            long sourceBytes = conversion.job().inputs().size(source);
            text += " from " + Decimals.bytes(sourceBytes) + " (ratio "
                    + Decimals.format((double) dataBytes / sourceBytes, 3) + ")";
        }
        return imageBytes == 0 ? text : text + " with " + Decimals.bytes(imageBytes) + " of images";
    }
}
