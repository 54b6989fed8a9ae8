package dev.kiln.spine.bake;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Location;
import dev.kiln.io.Limit;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What a change of version has turned into keys. Several threads may add to it. */
@Internal
public final class BakeLog {
    private final Set<Timeline> sampled = Collections.newSetFromMap(new IdentityHashMap<>());
    private final BitSet bones = new BitSet();
    private final BitSet slots = new BitSet();
    private final Set<String> constraints = new TreeSet<>();
    private double error;
    private final Location where;

    /** {@code where} is the source. */
    public BakeLog(Location where) {
        this.where = where;
    }

    /** Refuses an animation whose samples would be too many, before they are taken. */
    void checkSize(long keys, long bytes) {
        Limit.KEYS.check(keys, where);
        Limit.checkHeap(bytes, where);
    }

    /** Notes a timeline whose keys are samples, of which most can go, and returns it. */
    public synchronized <T extends Timeline> T sampled(T timeline) {
        sampled.add(timeline);
        return timeline;
    }

    public synchronized boolean isSampled(Timeline timeline) {
        return sampled.contains(timeline);
    }

    synchronized void addBones(BitSet baked, double remainingError) {
        bones.or(baked);
        error = Math.max(error, remainingError);
    }

    synchronized void addSlot(int slot) {
        slots.set(slot);
    }

    /** Notes a constraint that was removed, or turned off in some animation. */
    public synchronized void addConstraint(Constraint constraint) {
        constraints.add(constraint.name());
    }

    public synchronized List<String> bones(Rig rig) {
        return bones.stream().mapToObj(bone -> rig.bones().get(bone).name()).toList();
    }

    public synchronized List<String> slots(Rig rig) {
        return slots.stream().mapToObj(slot -> rig.slots().get(slot).name()).toList();
    }

    public synchronized List<String> constraints() {
        return List.copyOf(constraints);
    }

    /** In units, an estimate from above of how far the baked rig is from its source. */
    public synchronized double error() {
        return error;
    }
}
