package dev.kiln.pipeline.diff;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Words;
import dev.kiln.diff.Change;
import dev.kiln.diff.ChangeView;
import dev.kiln.diff.RegionImage;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A change, with its file and what a report can show of it.
 *
 * @param file as reports name it
 * @param view null if there is nothing to play, or no page was asked for
 */
@Internal
public record FileChange(
        String file,
        Change change,
        AssetPair assets,
        @Nullable RegionImage before,
        @Nullable RegionImage after,
        @Nullable ChangeView view) {
    /** Such as {@code animation "walk" renamed to "stroll"}. */
    String title() {
        return Words.id(change.part()) + " " + Words.quoted(change.nameBefore()) + " " + Words.id(change.kind())
                + (change.formerName() == null ? "" : " to " + Words.quoted(change.name()));
    }

    String detail() {
        return String.join("; ", change.details());
    }

    String sentence() {
        return title()
                + (change.breaking() ? " (breaking)" : "")
                + (change.details().isEmpty() ? "" : ": " + detail());
    }

    FileChange withDetail(String more) {
        List<String> details =
                Stream.concat(change.details().stream(), Stream.of(more)).toList();
        Change longer = new Change(
                change.part(),
                change.name(),
                change.kind(),
                change.formerName(),
                change.breaking(),
                details,
                change.fields(),
                change.where());
        return new FileChange(file, longer, assets, before, after, view);
    }
}
