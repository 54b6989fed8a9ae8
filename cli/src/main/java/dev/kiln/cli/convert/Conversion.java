package dev.kiln.cli.convert;

import dev.kiln.asset.Asset;
import dev.kiln.cli.batch.Job;
import java.nio.file.Path;

/**
 * One asset on its way to a target.
 *
 * @param asset its textures are empty with {@code --no-textures}
 * @param output the folder that holds all results
 * @param result the file or folder to write, which no other asset of the batch has
 * @param pages writes textures beside the result
 */
record Conversion(Job job, Asset asset, Path output, Path result, ConvertOptions options, PageFiles pages) {
    /** A file beside the result with the same base name, such as its atlas. {@code ending} includes the dot. */
    Path beside(String ending) {
        return result.resolveSibling(asset.name() + ending);
    }
}
