package dev.kiln.check;

import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Key;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.TimelineNames;
import java.util.List;
import java.util.Objects;

/** Finds the keys that could be deleted without changing any pose. */
final class RedundantKeys {
    private RedundantKeys() {}

    /** One note for the whole rig, at the timeline that has the most. */
    static void check(Rig rig, Places places, Findings findings) {
        long total = 0;
        long keys = 0;
        int most = 0;
        String example = "";
        Location where = Location.of(places.file());
        for (Animation animation : rig.animations()) {
            for (Timeline timeline : animation.timelines()) {
                int count = count(timeline);
                total += count;
                keys += timeline.keys().size();
                if (count > most) {
                    most = count;
                    where = places.of(timeline);
                    example = TimelineNames.describe(rig, timeline) + " in " + Words.quoted(animation.name());
                }
            }
        }
        if (total > 0) {
            findings.add(
                    Rule.KEYS_REDUNDANT,
                    where,
                    total + " of " + keys + " keys could go without changing a pose, " + most + " of them from "
                            + example,
                    "Clean up the animations in the editor or on export.");
        }
    }

    /** The first and last key of a timeline are never redundant: they start it and may set the duration. */
    private static int count(Timeline timeline) {
        int count = 0;
        for (int middle = 1; middle + 1 < timeline.keys().size(); middle++) {
            count += isRedundant(timeline, middle) ? 1 : 0;
        }
        return count;
    }

    private static boolean isRedundant(Timeline timeline, int middle) {
        if (timeline instanceof Timeline.Attachments changes) {
            return Objects.equals(
                    changes.keys().get(middle - 1).key(),
                    changes.keys().get(middle).key());
        }
        if (timeline instanceof Timeline.Values values) {
            List<Key> keys = values.keys();
            return isFlat(keys.get(middle - 1), keys.get(middle)) && isFlat(keys.get(middle), keys.get(middle + 1));
        }
        return false;
    }

    private static boolean isFlat(Key from, Key to) {
        if (from.toNext() instanceof Curve.Bezier bezier) {
            for (int handle = 0; handle < 2 * from.values().size(); handle++) {
                if (bezier.handles().get(2 * handle + 1) != from.values().get(handle / 2)) {
                    return false;
                }
            }
        }
        return from.values().equals(to.values());
    }
}
