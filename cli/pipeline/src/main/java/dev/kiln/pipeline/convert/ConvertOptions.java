package dev.kiln.pipeline.convert;

import static dev.kiln.pipeline.job.UsageException.require;

import dev.kiln.Internal;
import dev.kiln.pipeline.job.UsageException;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a conversion. A null was not given, so the target's default holds.
 *
 * @param textures false with {@code --no-textures}
 * @param acceptLoss whether a result that looks wrong is written all the same
 * @param tolerance in world units; never negative
 * @param fps the rate at which a baked target samples; above 0
 */
@Internal
public record ConvertOptions(
        TargetFormat format,
        boolean textures,
        boolean embed,
        boolean acceptLoss,
        @Nullable Double tolerance,
        @Nullable String spineVersion,
        @Nullable Double fps,
        FlaxOptions flax) {
    private static final int MOST_FPS = 1000;

    /** Throws a {@link UsageException} for options that do not go together. */
    public ConvertOptions {
        require(!embed || format == TargetFormat.KILN, "--embed works only with --to kiln");
        require(!embed || textures, "--embed and --no-textures contradict each other");
        require(spineVersion == null || format == TargetFormat.SKEL, "--spine-version works only with --to skel");
        boolean baked = format == TargetFormat.LAYA_SK || format == TargetFormat.FLAX;
        require(fps == null || baked, "--fps works only with --to laya-sk and --to flax");
        require(fps == null || fps > 0 && fps <= MOST_FPS, "--fps must be above 0 and at most " + MOST_FPS);
        require(!flax.isGiven() || format == TargetFormat.FLAX, "--skin and --flax-* work only with --to flax");
        require(tolerance == null || tolerance >= 0, "--tolerance must not be negative");
    }
}
