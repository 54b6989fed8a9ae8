package dev.kiln.spine.downgrade;

import dev.kiln.Internal;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.bake.AttachmentBaker;
import dev.kiln.spine.bake.BakeLog;
import dev.kiln.spine.bake.BoneBaker;
import dev.kiln.spine.bake.PropertyTimelines;
import dev.kiln.spine.bake.SlotBaker;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes a rig of one Spine version into one that an older version can store, in the nearest words that it has. What it
 * has no words for is left out, so the bones may move differently: {@link BoneBaker} puts that right.
 */
@Internal
public final class SpineDowngrade {
    private SpineDowngrade() {}

    /** {@code version} is older than the rig's own. Sliders' work on slots is sampled to within {@code tolerance}. */
    public static Rig to(SpineVersion version, Rig rig, double tolerance, BakeLog log) {
        Rig source = SkinDowngrade.apply(rig, version);
        Rig result = SlotBaker.bake(source, tolerance, log);
        result = AttachmentBaker.bake(source, result, version.has(VersionTrait.SEQUENCES), log);
        result = ConstraintDowngrade.apply(result, version, log);
        List<Slot> slots = result.slots();
        return new Rig(
                new Origin(SpineVersion.FORMAT, version.toString(), rig.origin().bounds()),
                version.behaviours(),
                version.has(VersionTrait.PHYSICS) ? rig.referenceScale() : Rig.DEFAULT_REFERENCE_SCALE,
                result.bones(),
                slots,
                result.constraints(),
                result.skins(),
                result.events(),
                result.animations().stream()
                        .map(it -> it.withTimelines(timelines(it, slots, version, log)))
                        .toList());
    }

    private static List<Timeline> timelines(Animation animation, List<Slot> slots, SpineVersion version, BakeLog log) {
        List<Timeline> all = animation.timelines();
        List<Timeline> result = new ArrayList<>();
        Set<List<Object>> merged = new HashSet<>();
        for (Timeline timeline : all) {
            if (timeline instanceof Timeline.Values it
                    && it.property().target() != Property.Target.CONSTRAINT
                    && !version.has(VersionTrait.CHANNELS)) {
                Property whole = PropertyTimelines.wholeOf(it.property());
                if (merged.add(List.of(whole, it.target()))) {
                    result.add(
                            whole == Property.RGBA
                                    ? ColorOvershoot.cutOff(
                                            PropertyTimelines.ofSlot(slots.get(it.target()), it.target(), all)
                                                    .merged(log),
                                            log)
                                    : PropertyTimelines.ofBone(whole, it.target(), all)
                                            .merged(log));
                }
            } else if (!(timeline instanceof Timeline.Inherits) || version.has(VersionTrait.INHERIT_KEYS)) {
                result.add(timeline);
            }
        }
        return result;
    }
}
