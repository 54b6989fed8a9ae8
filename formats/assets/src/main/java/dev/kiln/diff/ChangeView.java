package dev.kiln.diff;

import dev.kiln.Internal;
import dev.kiln.compare.PoseComparison.Take;
import org.jspecify.annotations.Nullable;

/**
 * What to play to see a change, and when it shows most.
 *
 * @param before null if there is nothing to show of that version; likewise {@code after}
 */
@Internal
public record ChangeView(@Nullable Take before, @Nullable Take after, double seconds) {}
