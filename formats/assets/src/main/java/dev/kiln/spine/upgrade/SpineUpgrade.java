package dev.kiln.spine.upgrade;

import dev.kiln.Internal;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.util.EnumSet;
import java.util.Set;

/**
 * Makes a rig of one Spine version into one of a newer version. The newer runtime poses some data differently; where
 * other data makes it give the old pose, that data is put in. Compare the poses of the two rigs to learn what is left.
 */
@Internal
public final class SpineUpgrade {
    private SpineUpgrade() {}

    /**
     * The rig as {@code version} would have it.
     *
     * @param rig one from Spine that has passed {@link RigIntegrity}
     * @throws IllegalArgumentException if the rig is not from Spine, or from a later version
     */
    public static Rig to(SpineVersion version, Rig rig) {
        SpineVersion own = SpineVersion.of(rig)
                .filter(it -> !version.isBefore(it))
                .orElseThrow(() -> new IllegalArgumentException("the rig must be of Spine " + version + " or earlier"));
        if (own == version) {
            return rig;
        }
        Set<Behaviour> lost = EnumSet.noneOf(Behaviour.class);
        lost.addAll(rig.behaviours());
        lost.removeAll(version.behaviours());

        Rig result = rig;
        if (lost.contains(Behaviour.CONSTRAINTS_RESET_DESCENDANTS)) {
            result = UndoneConstraints.turnOff(result);
        }
        if (lost.contains(Behaviour.WRAPS_KEYED_ROTATION)) {
            result = RotationUpgrade.wrapWhereTurnsCount(result);
        }
        if (lost.contains(Behaviour.LINKED_MESH_KEEPS_OWN_DEFORM)) {
            result = LinkUpgrade.detach(result, Timeline.Deform.class);
        }
        if (lost.contains(Behaviour.LINKED_MESH_KEEPS_OWN_SEQUENCE)) {
            result = LinkUpgrade.detach(result, Timeline.Frames.class);
        }
        result = ConstraintUpgrade.apply(result, lost, version.has(VersionTrait.MAPPINGS));
        return new Rig(
                new Origin(SpineVersion.FORMAT, version.toString(), rig.origin().bounds()),
                version.behaviours(),
                result.referenceScale(),
                result.bones(),
                result.slots(),
                result.constraints(),
                result.skins(),
                result.events(),
                result.animations());
    }
}
