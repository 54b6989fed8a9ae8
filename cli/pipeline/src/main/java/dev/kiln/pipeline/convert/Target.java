package dev.kiln.pipeline.convert;

import dev.kiln.asset.AssetKind;
import dev.kiln.pipeline.job.UsageException;

/** One format that {@code convert} writes. An instance serves a whole batch, from several threads. */
interface Target {
    /** The ending of a result's name, with its dot; empty if the result is a folder. */
    String extension();

    /** Whether an asset that was only found in a folder is converted. One that the user named always is. */
    default boolean takesFound(AssetKind kind) {
        return true;
    }

    /** Throws a {@link UsageException} for an option value that it cannot take. Called once, before any work. */
    default void checkOptions(ConvertOptions options) {}

    /** Writes the result through the job's outputs, and notes one line about it. */
    void convert(Conversion conversion);
}
