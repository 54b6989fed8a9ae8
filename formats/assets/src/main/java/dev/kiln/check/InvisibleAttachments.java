package dev.kiln.check;

import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Rig;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the slots that show an image at zero alpha for the whole of an animation. */
final class InvisibleAttachments {
    private final Rig rig;
    private final float[] tint = new float[7];

    /** For each animation that was watched, the slots that were drawn unseen in every sample so far. */
    private final Map<Integer, BitSet> unseen = new TreeMap<>();

    InvisibleAttachments(Rig rig) {
        this.rig = rig;
    }

    void watch(int animation, Pose pose) {
        // A baked source has no choice in how it hides things.
        if (rig.animations().get(animation).isFrameBased() || rig.origin().bakedRate() > 0) {
            return;
        }
        BitSet slots = unseen.computeIfAbsent(animation, unused -> {
            BitSet all = new BitSet();
            all.set(0, rig.slots().size());
            return all;
        });
        for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
            pose.tint(slot, tint);
            slots.set(slot, pose.attachment(slot) instanceof Attachment.Textured && tint[3] <= 0);
        }
    }

    /** One note for the whole rig. */
    void report(Places places, Findings findings) {
        List<String> cases = new ArrayList<>();
        Location where = null;
        for (Map.Entry<Integer, BitSet> watched : unseen.entrySet()) {
            Animation animation = rig.animations().get(watched.getKey());
            watched.getValue().stream()
                    .forEach(slot -> cases.add("slot "
                            + Words.quoted(rig.slots().get(slot).name()) + " in " + Words.quoted(animation.name())));
            where = where == null && !cases.isEmpty() ? places.of(animation) : where;
        }
        if (where != null) {
            findings.add(
                    Rule.INVISIBLE_ATTACHMENT,
                    where,
                    "an image is drawn at zero alpha from start to end by " + Words.listAsWritten(cases),
                    "Hide the attachment instead.");
        }
    }
}
