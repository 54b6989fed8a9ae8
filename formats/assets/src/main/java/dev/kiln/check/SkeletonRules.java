package dev.kiln.check;

import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.io.Decimals;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.skel.SkelWriter;
import dev.kiln.spine.version.SpineVersion;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Mistakes in a rig's setup data that still let it load. */
final class SkeletonRules {
    /** Exports round each weight, the oldest to two decimals. */
    private static final double WEIGHT_ROUNDING = 0.02;

    private final Rig rig;
    private final Places places;
    private final Findings findings;

    SkeletonRules(Rig rig, Places places, Findings findings) {
        this.rig = rig;
        this.places = places;
        this.findings = findings;
    }

    static String describe(Skin skin, Skin.Entry entry) {
        return "attachment " + Words.quoted(entry.key()) + " in skin " + Words.quoted(skin.name());
    }

    /** Safe on a rig with faults. */
    void checkVersion() {
        SpineVersion runtime = findings.expected.runtime;
        String convert = runtime == null || runtime.isBefore(SkelWriter.OLDEST)
                ? ""
                : ", or use convert --spine-version " + runtime;
        SpineVersion.of(rig)
                .filter(own -> runtime != null && own != runtime)
                .ifPresent(own -> findings.add(
                        Rule.VERSION_MISMATCH,
                        places.of(rig.origin()),
                        "this is an export of Spine " + rig.origin().version() + ", but the project's runtime is "
                                + runtime,
                        "Export it with a " + runtime + " editor" + convert + "."));
    }

    /** Safe on a rig with faults. */
    void checkWeights() {
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                if (entry.attachment() instanceof Attachment.Shaped shaped) {
                    checkWeights(shaped, skin, entry);
                }
            }
        }
    }

    private void checkWeights(Attachment.Shaped shaped, Skin skin, Skin.Entry entry) {
        Ints counts = shaped.vertices().influenceCounts();
        Floats weights = shaped.vertices().weights();
        if (counts.stream().asLongStream().sum() != weights.size()
                || counts.stream().anyMatch(count -> count < 0)) {
            return;
        }
        int faulty = 0;
        int worstVertex = 0;
        double worstSum = 1;
        int next = 0;
        for (int vertex = 0; vertex < counts.size(); vertex++) {
            double sum = 0;
            for (int i = 0; i < counts.get(vertex); i++) {
                sum += weights.get(next++);
            }
            faulty += Math.abs(sum - 1) > WEIGHT_ROUNDING ? 1 : 0;
            if (Math.abs(sum - 1) > Math.abs(worstSum - 1)) {
                worstSum = sum;
                worstVertex = vertex;
            }
        }
        if (faulty > 0) {
            findings.add(
                    Rule.WEIGHTS_NOT_NORMALIZED,
                    places.of(shaped),
                    "the weights of vertex " + worstVertex + " of " + describe(skin, entry) + " add up to "
                            + Decimals.format(worstSum, 3)
                            + (faulty > 1 ? ", and " + (faulty - 1) + " more miss 1" : ""),
                    "Make each vertex's weights add up to 1.");
        }
    }

    /** Safe on a rig whose faults lie outside its slots and skins. */
    void checkAttachmentNames() {
        List<Set<String>> known = new ArrayList<>();
        rig.slots().forEach(slot -> known.add(new LinkedHashSet<>()));
        rig.skins()
                .forEach(skin ->
                        skin.entries().forEach(it -> known.get(it.slot()).add(it.key())));
        Set<List<Object>> reported = new HashSet<>();
        for (int index = 0; index < rig.slots().size(); index++) {
            Slot slot = rig.slots().get(index);
            String key = Objects.requireNonNullElse(slot.attachment(), "");
            if (isUnknown(key, known.get(index)) && reported.add(List.of(index, key))) {
                reportMissing(places.of(slot), "the setup pose", slot, key, known.get(index));
            }
        }
        for (Animation animation : rig.animations()) {
            for (Timeline timeline : animation.timelines()) {
                if (!(timeline instanceof Timeline.Attachments changes) || changes.slot() < 0) {
                    continue;
                }
                Set<String> keys = known.get(changes.slot());
                for (Timeline.AttachmentKey change : changes.keys()) {
                    String key = Objects.requireNonNullElse(change.key(), "");
                    if (isUnknown(key, keys) && reported.add(List.of(changes.slot(), key))) {
                        String user = "animation " + Words.quoted(animation.name());
                        reportMissing(places.of(timeline), user, rig.slots().get(changes.slot()), key, keys);
                    }
                }
            }
        }
    }

    /** Some exporters hide a slot with an empty name. */
    private static boolean isUnknown(String key, Set<String> known) {
        return !key.isEmpty() && !known.contains(key);
    }

    private void reportMissing(Location where, String user, Slot slot, String key, Set<String> known) {
        findings.add(
                Rule.ATTACHMENT_MISSING,
                where,
                user + " sets slot " + Words.quoted(slot.name()) + " to " + Words.quoted(key) + ", which no skin has",
                findings.diagnostics.didYouMean(key, known, "The slot shows nothing unless the game supplies it."));
    }

    void checkConstraints() {
        Ancestry ancestry = new Ancestry(rig.bones());
        for (Constraint constraint : rig.constraints()) {
            if (constraint instanceof Constraint.Ik ik) {
                checkIk(ik, ancestry);
            } else if (constraint instanceof Constraint.Transform transform
                    && transform.bones().stream().anyMatch(bone -> bone == transform.source())) {
                reportInvalid(constraint, "moves its own target " + bone(transform.source()), "Choose another target.");
            } else if (constraint instanceof Constraint.Physics physics
                    && physics.settings().get(Constraint.Physics.Setting.MASS.ordinal()) <= 0) {
                reportInvalid(constraint, "has no mass", "Give it a mass above 0.");
            }
        }
    }

    private void checkIk(Constraint.Ik ik, Ancestry ancestry) {
        int first = ik.bones().get(0);
        if (ik.bones().size() == 2 && rig.bones().get(ik.bones().get(1)).parent() != first) {
            reportInvalid(
                    ik,
                    "bends " + bone(first) + " and " + bone(ik.bones().get(1)) + ", which is not its child",
                    "List a parent and then its child.");
        } else if (ancestry.isWithin(ik.target(), first)) {
            reportInvalid(
                    ik,
                    "aims at " + bone(ik.target()) + ", which it moves itself",
                    "Take the target out from under " + bone(first) + ".");
        }
    }

    private String bone(int index) {
        return Words.quoted(rig.bones().get(index).name());
    }

    private void reportInvalid(Constraint constraint, String predicate, String remedy) {
        String subject = "constraint " + Words.quoted(constraint.name());
        findings.add(Rule.CONSTRAINT_INVALID, places.of(constraint), subject + " " + predicate, remedy);
    }

    /** Numbers the bones depth first, so that those below a bone are one range. */
    private static final class Ancestry {
        private final int[] start;
        private final int[] size;

        Ancestry(List<Bone> bones) {
            start = new int[bones.size()];
            size = new int[bones.size()];
            for (int bone = bones.size() - 1; bone >= 0; bone--) {
                size[bone]++;
                if (bones.get(bone).parent() >= 0) {
                    size[bones.get(bone).parent()] += size[bone];
                }
            }
            // The next free number below each bone, shifted by one to make room for the roots.
            int[] free = new int[bones.size() + 1];
            for (int bone = 0; bone < bones.size(); bone++) {
                int parent = bones.get(bone).parent() + 1;
                start[bone] = free[parent];
                free[parent] += size[bone];
                free[bone + 1] = start[bone] + 1;
            }
        }

        boolean isWithin(int bone, int ancestor) {
            return start[bone] >= start[ancestor] && start[bone] < start[ancestor] + size[ancestor];
        }
    }
}
