package dev.kiln.check;

import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.io.Decimals;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import java.util.Arrays;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;

/** Measures the jump from an animation's last pose back to its first. */
final class LoopSeam {
    /** As a share of the character's size, and at least in units. */
    private static final double UNNOTICED_SHARE = 0.01;

    private static final double UNNOTICED_UNITS = 0.5;

    private final CompiledRig compiled;
    private final Sampler sampler;
    private final Animation animation;

    /** What a slot visibly shows, and where. */
    private static final class Shown {
        final AttachmentRef attachment;
        final float[] vertices;

        Shown(AttachmentRef attachment, float[] vertices) {
            this.attachment = attachment;
            this.vertices = vertices;
        }
    }

    LoopSeam(CompiledRig compiled, Sampler sampler, Animation animation) {
        this.compiled = compiled;
        this.sampler = sampler;
        this.animation = animation;
    }

    void check(Location where, Findings findings) {
        double frame = animation.isFrameBased() ? 1 / animation.frameRate() : 0;
        double end = Math.max(0, animation.duration() - frame);
        Map<Integer, Shown> first = shownAt(0);
        Map<Integer, Shown> last = shownAt(end);
        // A frame-based loop moves on by one more frame as it wraps, about as far as in the frames on either side.
        Map<Integer, Shown> second = shownAt(frame);
        Map<Integer, Shown> beforeLast = shownAt(Math.max(0, end - frame));
        double unnoticed = Math.max(UNNOTICED_UNITS, UNNOTICED_SHARE * size(first.values()));
        double worst = 0;
        int worstSlot = -1;
        for (int slot : first.keySet()) {
            double jump = distance(slot, first, last);
            double step = Math.max(distance(slot, first, second), distance(slot, beforeLast, last));
            if (jump > unnoticed + 2 * step && jump > worst) {
                worst = jump;
                worstSlot = slot;
            }
        }
        if (worstSlot >= 0) {
            String slot = compiled.rig().slots().get(worstSlot).name();
            findings.add(
                    Rule.LOOP_POPS,
                    where,
                    "the loop " + Words.quoted(animation.name()) + " ends with slot " + Words.quoted(slot) + " "
                            + Decimals.format(worst, 1) + " units from where it starts",
                    "Key the first pose again at the end.");
        }
    }

    private Map<Integer, Shown> shownAt(double seconds) {
        Pose pose = sampler.at(animation, seconds);
        float[] vertices = new float[2 * compiled.mostVertices()];
        float[] tint = new float[7];
        Map<Integer, Shown> shown = new TreeMap<>();
        for (int slot = 0; slot < compiled.rig().slots().size(); slot++) {
            AttachmentRef ref = pose.attachmentRef(slot);
            pose.tint(slot, tint);
            if (ref != null && pose.attachment(slot) instanceof Attachment.Textured && tint[3] > 0) {
                int count = pose.worldVertices(slot, vertices);
                shown.put(slot, new Shown(ref, Arrays.copyOf(vertices, 2 * count)));
            }
        }
        return shown;
    }

    /** How far a vertex moves at most; 0 if the slot does not show the same thing in both poses. */
    private static double distance(int slot, Map<Integer, Shown> from, Map<Integer, Shown> to) {
        Shown one = from.get(slot);
        Shown other = to.get(slot);
        if (one == null || other == null || !one.attachment.equals(other.attachment)) {
            return 0;
        }
        double most = 0;
        for (int i = 0; i < one.vertices.length; i += 2) {
            double dx = other.vertices[i] - one.vertices[i];
            double dy = other.vertices[i + 1] - one.vertices[i + 1];
            most = Math.max(most, Math.sqrt(dx * dx + dy * dy));
        }
        return most;
    }

    /** The longer side of the box around all vertices. */
    private static double size(Collection<Shown> all) {
        DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
        DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
        for (Shown shown : all) {
            for (int i = 0; i < shown.vertices.length; i += 2) {
                xs.accept(shown.vertices[i]);
                ys.accept(shown.vertices[i + 1]);
            }
        }
        return Math.max(xs.getMax() - xs.getMin(), ys.getMax() - ys.getMin());
    }
}
