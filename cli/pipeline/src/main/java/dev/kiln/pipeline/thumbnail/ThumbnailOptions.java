package dev.kiln.pipeline.thumbnail;

import dev.kiln.Internal;
import dev.kiln.asset.OpenOptions;
import dev.kiln.files.Fingerprint;
import dev.kiln.pipeline.job.Version;
import dev.kiln.pipeline.preview.CameraOptions;
import dev.kiln.pipeline.preview.DrawableAsset;
import dev.kiln.pipeline.preview.FrameTiming;
import dev.kiln.pipeline.preview.PictureWriter;
import dev.kiln.renderer.Backend;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How thumbnails are drawn. A skin or an animation counts for the assets that have one of that name.
 *
 * @param seconds null to choose a time
 * @param preview how a moving preview is written; null for none
 * @param live whether each asset gets a page that plays it
 */
@Internal
public record ThumbnailOptions(
        OpenOptions opening,
        Backend backend,
        List<String> skins,
        @Nullable String animation,
        @Nullable Double seconds,
        DrawableAsset.Style style,
        CameraOptions cameraOptions,
        FrameTiming timing,
        @Nullable PictureWriter preview,
        boolean live) {

    /** Differs if the pictures could. */
    String fingerprint() {
        List<@Nullable Object> all = Arrays.asList(
                Version.NUMBER,
                opening.atlas(),
                opening.alpha(),
                opening.sourceVersion(),
                opening.root(),
                opening.target(),
                opening.interval(),
                opening.distance(),
                opening.angle(),
                backend,
                skins,
                animation,
                seconds,
                style,
                cameraOptions,
                timing,
                preview,
                live);
        return Fingerprint.of(all.toString());
    }
}
