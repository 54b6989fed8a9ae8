package dev.kiln.pipeline.convert;

import dev.kiln.Internal;
import dev.kiln.flax.content.FlaxColorSpace;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of a conversion to Flax. Null, or empty, leaves the choice to Kiln. */
@Internal
public record FlaxOptions(
        List<String> skins,
        @Nullable Integer modelVersion,
        @Nullable String eventClass,
        @Nullable Path eventScript,
        @Nullable FlaxColorSpace colorSpace,
        String namespace) {
    boolean isGiven() {
        return !skins.isEmpty()
                || modelVersion != null
                || eventClass != null
                || eventScript != null
                || colorSpace != null
                || !namespace.isEmpty();
    }
}
