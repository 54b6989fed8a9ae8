package dev.kiln.pipeline.diff;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.OpenOptions;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The two versions of one asset. One is null if the asset was added or removed. */
record AssetPair(@Nullable Side before, @Nullable Side after) {
    /**
     * What an asset is compared by. Rigs come first, since they speak for their atlases, and atlases for their pages.
     */
    enum Rank {
        RIG,
        ATLAS,
        IMAGE,
        /** A single Flax file, or a clip or controller that no prefab uses, of which only the bytes can be compared. */
        OPAQUE;

        static Rank of(AssetKind kind) {
            return switch (kind) {
                case ATLAS, LAYA_ATLAS -> ATLAS;
                case IMAGE -> IMAGE;
                case FLAX, LAYA_MC, LAYA_MCC -> OPAQUE;
                default -> RIG;
            };
        }
    }

    /** One version of the asset. */
    record Side(TreeVersion version, Path file, AssetKind kind, OpenOptions opening) {
        Rank rank() {
            return Rank.of(kind);
        }

        String name() {
            return version.nameOf(file);
        }

        /** Its {@link #name} without the extension. */
        String stem() {
            return version.nameOf(file.resolveSibling(FileNames.baseName(file)));
        }

        Asset open() {
            return version.open(file, opening.withTextures(OpenOptions.TextureNeed.IF_FOUND));
        }
    }

    /** The new version, or the old one of an asset that was removed. */
    Side latest() {
        return Objects.requireNonNull(after != null ? after : before);
    }
}
