package dev.kiln.flax.content;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is inside an asset of a type that Kiln knows. */
interface AssetContent {
    /** Adds what {@code inspect} shows. */
    void describe(Map<String, @Nullable Object> facts);
}
