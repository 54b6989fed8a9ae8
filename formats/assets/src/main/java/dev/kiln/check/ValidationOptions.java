package dev.kiln.check;

import dev.kiln.Internal;
import dev.kiln.asset.OpenOptions;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How to validate. Immutable: start from {@link #DEFAULT}.
 *
 * @param opening with textures {@code NONE}, skeletons are checked without their atlases
 * @param policy null to give each file that of the nearest {@code kiln.json} above it
 * @param model the Flax SkinnedModel whose nodes the channels of Flax animations must name; null for no such check
 * @param share tells by a file's path below the folder searched whether this run checks it. Runs whose shares
 *     together take each file once report together what one run would
 */
@Internal
public record ValidationOptions(
        OpenOptions opening,
        @Nullable Policy policy,
        @Nullable Path model,
        Predicate<String> share) {
    public static final ValidationOptions DEFAULT = new ValidationOptions(OpenOptions.DEFAULT, null, null, key -> true);

    boolean wantsTextures() {
        return opening.textures() != OpenOptions.TextureNeed.NONE;
    }
}
