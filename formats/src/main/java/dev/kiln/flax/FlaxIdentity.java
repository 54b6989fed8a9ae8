package dev.kiln.flax;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The id by which other assets refer to an asset.
 *
 * @param id as the editor shows it
 * @param where the place that stores it
 */
public record FlaxIdentity(String id, Location where) {
    /** Reports each asset whose id an earlier one has. */
    public static void checkUnique(List<FlaxIdentity> identities, Diagnostics diagnostics) {
        Map<String, FlaxIdentity> seen = new HashMap<>();
        for (FlaxIdentity identity : identities) {
            FlaxIdentity earlier = seen.putIfAbsent(identity.id(), identity);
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
