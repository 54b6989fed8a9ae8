package dev.kiln.spine;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.bake.BakeLog;
import dev.kiln.spine.bake.BoneBaker;
import dev.kiln.spine.bake.SpineKeyFitter;
import dev.kiln.spine.downgrade.SkinDowngrade;
import dev.kiln.spine.downgrade.Spine3Constraints;
import dev.kiln.spine.downgrade.SpineDowngrade;
import dev.kiln.spine.upgrade.SpineUpgrade;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.work.Workers;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A rig in another Spine version. Data that the version can say stays live; the rest is baked to keys, which are exact
 * and many until {@link #fit} has thinned them.
 */
@Internal
public record VersionChange(Rig rig, SpineVersion version, BakeLog log) {
    /** In units: below this, rounding alone would have every bone baked. */
    private static final double LEAST_TOLERANCE = 0.01;

    /**
     * Changes a sound rig from Spine.
     *
     * @param tolerance in units: bones that are posed nearer than this to the source's are left alone
     * @param bake false to leave all bones alone
     * @param where the source, should there be too much to bake
     */
    public static VersionChange of(
            Rig source, SpineVersion version, double tolerance, boolean bake, Location where, Workers workers) {
        SpineVersion own = SpineVersion.of(source).orElseThrow();
        BakeLog log = new BakeLog(where);
        if (own == version) {
            return new VersionChange(source, version, log);
        }
        double units = Math.max(tolerance, LEAST_TOLERANCE);
        Rig said = version.isBefore(own)
                ? SpineDowngrade.to(version, source, units, log)
                : SpineUpgrade.to(version, source);
        List<Rig> choices = version.isBefore(own) ? Spine3Constraints.choices(said) : List.of(said);
        Rig rig = bake ? BoneBaker.bake(source, choices, units, log, workers) : choices.get(choices.size() - 1);
        return new VersionChange(rig, version, log);
    }

    /** A timeline of the rig in few keys. The artist's keys stay unless {@code dropKeys}. */
    public Timeline fit(Timeline timeline, double allowance, boolean dropKeys) {
        return SpineKeyFitter.fit(timeline, allowance, version, dropKeys || log.isSampled(timeline));
    }

    /** Names what was baked, which game code can no longer steer. */
    public void report(Rig source, Places places, Diagnostics diagnostics) {
        SkinDowngrade.reportMasks(source, version, places, diagnostics);
        String parts = Stream.of(named("bone", log.bones(rig)), named("slot", log.slots(rig)))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(" and "));
        String constraints = named("constraint", log.constraints());
        if (!parts.isEmpty() || !constraints.isEmpty()) {
            diagnostics.add(
                    Rule.FEATURE_DROPPED,
                    Location.of(places.file()),
                    parts.isEmpty()
                            ? "Spine " + version + " cannot hold " + constraints
                            : "Spine " + version + " would play it differently, so keys are baked for " + parts
                                    + (constraints.isEmpty() ? "" : ", in place of " + constraints),
                    parts.isEmpty() ? "" : "Baked keys do not react to the game or to other animations.");
        }
    }

    private static String named(String noun, List<String> names) {
        return names.isEmpty()
                ? ""
                : "the " + noun + (names.size() == 1 ? " " : "s ")
                        + names.stream().map(Words::quoted).collect(Collectors.joining(", "));
    }
}
