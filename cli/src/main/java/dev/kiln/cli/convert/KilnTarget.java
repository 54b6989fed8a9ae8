package dev.kiln.cli.convert;

import dev.kiln.asset.Asset;
import dev.kiln.atlas.Atlas;
import dev.kiln.compact.KilnWriter;
import dev.kiln.io.Decimals;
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
        Atlas atlas = asset.textures().atlas();
        List<byte[]> images = new ArrayList<>();
        if (conversion.options().embed()) {
            conversion.pages().writeNone();
            asset.textures()
                    .images()
                    .forEach(image -> images.add(image.encoded().bytes()));
        } else {
            atlas = conversion.pages().write(asset.textures());
        }
        byte[] bytes = KilnWriter.write(asset.file(), asset.rig(), atlas, images);
        conversion.job().outputs().write(conversion.result(), bytes);
        long imageBytes = images.stream().mapToLong(image -> image.length).sum();
        conversion.job().note(sizes(conversion, bytes.length - imageBytes, imageBytes) + ", lossless");
    }

    private static String sizes(Conversion conversion, long dataBytes, long imageBytes) {
        Path source = conversion.asset().file();
        String text = conversion.result() + ": " + Decimals.bytes(dataBytes);
        if (conversion.job().inputs().isFile(source)) {
            long sourceBytes = conversion.job().inputs().read(source).bytes().length;
            text += " from " + Decimals.bytes(sourceBytes) + " (ratio "
                    + Decimals.format((double) dataBytes / sourceBytes, 3) + ")";
        }
        return imageBytes == 0 ? text : text + " with " + Decimals.bytes(imageBytes) + " of images";
    }
}
