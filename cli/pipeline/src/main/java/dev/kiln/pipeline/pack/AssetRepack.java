package dev.kiln.pipeline.pack;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Textures;
import dev.kiln.image.ImageSize;
import dev.kiln.io.Decimals;
import dev.kiln.packer.PackSettings;
import dev.kiln.packer.RigRepacker;
import dev.kiln.pipeline.job.Job;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives an asset new pages before it is converted, and notes a summary. */
@Internal
public final class AssetRepack {
    private AssetRepack() {}

    /** The asset itself without settings or textures. Empty if there is an error, which the job then has. */
    public static Optional<Asset> of(Job job, Asset asset, @Nullable PackSettings settings) {
        if (settings == null || asset.textures().isEmpty()) {
            return Optional.of(asset);
        }
        return new RigRepacker(asset.rig(), asset.textures(), settings, job.workers(), job.diagnostics())
                .pack(asset.name(), asset.file())
                .map(textures -> {
                    job.noteOnSuccess(asset.file() + ": " + summary(asset.textures(), textures));
                    return new Asset(asset.file(), asset.kind(), asset.rig(), textures, asset.places());
                });
    }

    private static String summary(Textures before, Textures after) {
        int all = before.atlas().regions().size();
        int kept = after.atlas().regions().size();
        return "repacked " + (kept < all ? kept + " of " : "") + Decimals.count(all, "region") + " onto "
                + PackRun.describePages(after.atlas().pages().stream()
                        .map(page -> new ImageSize(page.width(), page.height()))
                        .toList())
                + ", " + Decimals.format(100.0 * area(after.atlas()) / area(before.atlas()), 1)
                + "% of the old pages' area";
    }

    private static long area(Atlas atlas) {
        return atlas.pages().stream()
                .mapToLong(page -> (long) page.width() * page.height())
                .sum();
    }
}
