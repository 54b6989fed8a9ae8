package dev.kiln.check;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An asset's highest figure for one budget.
 *
 * @param at where the peak occurs, such as {@code animation "run" at 0.5 s}; may be empty
 * @param limit the project's limit for this file; null if it sets none
 */
public record Measurement(
        Path file,
        Budget budget,
        double value,
        String at,
        @Nullable Double limit) {}
