package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The id by which other assets refer to an asset.
 *
 * @param id as the editor shows it
 * @param where the place that stores it
 */
@Internal
public record FlaxIdentity(String id, Location where) {
    /**
     * What to derive the ids of a written file or folder from: its path below the project's "Content" folder, or below
     * {@code output} where it lies in none. That is the same in every checkout.
     */
    public static String nameOf(Path written, Path output) {
        return FileNames.relative(ContentFolder.above(written).orElse(output), written);
    }

    /** Reports each asset whose id an earlier one of the same project has. */
    public static void checkUnique(List<FlaxIdentity> identities, Diagnostics diagnostics) {
        Map<List<Object>, FlaxIdentity> seen = new HashMap<>();
        for (FlaxIdentity identity : identities) {
            Optional<Path> project = ContentFolder.above(identity.where().file());
            FlaxIdentity earlier = seen.putIfAbsent(List.of(project, identity.id()), identity);
            if (earlier != null) {
                diagnostics.add(
                        Rule.ID_DUPLICATE,
                        identity.where(),
                        "the id " + identity.id() + " is also that of "
                                + earlier.where().file(),
                        "The editor gives one of them a new id, which breaks references to it."
                                + " Remove the copy, and duplicate assets only in the editor.");
            }
        }
    }
}
