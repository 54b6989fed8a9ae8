package dev.kiln.rig;

import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Decimals;
import dev.kiln.io.Limit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The animations' part of {@link RigIntegrity}. */
final class AnimationIntegrity {
    private static final int MOST_FRAMES_A_SECOND = 10_000;

    private final Rig rig;
    private final boolean skinsAreSound;
    private final Set<String> eventNames = new HashSet<>();
    /** For each slot, the number of the last list of slots in which it was seen. */
    private final int[] seenIn;

    private int listNumber;
    private long keyCount;
    private long bulkValues;

    AnimationIntegrity(Rig rig, boolean skinsAreSound) {
        this.rig = rig;
        this.skinsAreSound = skinsAreSound;
        this.seenIn = new int[rig.slots().size()];
        for (Event event : rig.events()) {
            eventNames.add(event.name());
        }
    }

    void check(IntegrityScope whole) {
        for (Animation animation : rig.animations()) {
            IntegrityScope owner = whole.part("animation", animation.name(), animation);
            boolean timelinesAreSound = true;
            for (Timeline timeline : animation.timelines()) {
                IntegrityScope subject = owner.part(() -> TimelineNames.describe(rig, timeline), timeline);
                checkTimes(timeline.keys(), subject);
                checkContent(timeline, subject);
                timelinesAreSound &= subject.isSound();
                keyCount += timeline.keys().size();
            }
            // A duration is often taken from the keys, and is then wrong only because they are.
            if (timelinesAreSound) {
                checkDuration(animation, owner);
            }
            Limit.KEYS.check(keyCount, owner.where());
            Limit.DEFORM_VALUES.check(bulkValues, owner.where());
        }
    }

    private static void checkDuration(Animation animation, IntegrityScope subject) {
        subject.finite("duration", animation.duration());
        subject.finite("frame rate", animation.frameRate());
        if (animation.duration() < 0) {
            subject.fault(
                    Rule.KEY_TIME_INVALID,
                    "lasts " + Decimals.seconds(animation.duration()),
                    IntegrityScope.EXPORT_AGAIN);
        }
        if (animation.frameRate() < 0 || animation.frameRate() > MOST_FRAMES_A_SECOND) {
            subject.fault(
                    Rule.KEY_TIME_INVALID,
                    "runs at " + Decimals.format(animation.frameRate(), 3) + " frames a second",
                    "Use at most " + MOST_FRAMES_A_SECOND + ".");
        }
        if (subject.isSound()) {
            Limit.ANIMATION_SECONDS.check((long) Math.ceil(animation.duration()), subject.where());
        }
    }

    private static void checkTimes(List<? extends Timed> keys, IntegrityScope subject) {
        if (keys.isEmpty()) {
            subject.fault(Rule.MALFORMED_FILE, "has no keys", IntegrityScope.EXPORT_AGAIN);
        }
        float previous = 0;
        for (Timed key : keys) {
            float time = key.seconds();
            if (!Float.isFinite(time)) {
                subject.finite("key times", time);
            } else if (time < 0) {
                subject.fault(
                        Rule.KEY_TIME_INVALID, "has a key at " + Decimals.seconds(time), "Move it to 0 or later.");
            } else if (time < previous) {
                subject.fault(
                        Rule.KEY_TIME_INVALID,
                        "has a key at " + Decimals.seconds(time) + " after one at " + Decimals.seconds(previous),
                        "Put the keys in order of time.");
            }
            previous = time;
        }
        if (subject.isSound() && previous > Limit.ANIMATION_SECONDS.most()) {
            Limit.ANIMATION_SECONDS.check((long) Math.ceil(previous), subject.where());
        }
    }

    private void checkContent(Timeline timeline, IntegrityScope subject) {
        if (timeline instanceof Timeline.Values values) {
            checkTarget(values.property(), values.target(), subject);
            checkKeys(values, subject);
        } else if (timeline instanceof Timeline.IkValues ik) {
            checkConstraint(ik.constraint(), Constraint.Ik.class, subject);
            subject.size(
                    Rule.MALFORMED_FILE,
                    "sets of flags",
                    ik.flags().size(),
                    ik.keys().size());
            checkKeys(ik, subject);
        } else if (timeline instanceof Timeline.Deform deform) {
            checkDeform(deform, subject);
        } else if (timeline instanceof Timeline.Attachments attachments) {
            subject.refersTo("slot", attachments.slot(), rig.slots());
        } else if (timeline instanceof Timeline.Inherits inherits) {
            subject.refersTo("bone", inherits.bone(), rig.bones());
        } else if (timeline instanceof Timeline.Frames frames) {
            checkFrames(frames, subject);
        } else if (timeline instanceof Timeline.DrawOrder order) {
            checkDrawOrder(order, subject);
        } else if (timeline instanceof Timeline.Events events) {
            checkEvents(events, subject);
        } else {
            checkPhysics(((Timeline.PhysicsResets) timeline).constraint(), subject);
        }
    }

    private void checkTarget(Property property, int target, IntegrityScope subject) {
        switch (property) {
            case TRANSFORM_MIX -> {
                if (subject.refersTo("constraint", target, rig.constraints())
                        && !(rig.constraints().get(target) instanceof Constraint.Mapping)) {
                    checkConstraint(target, Constraint.Transform.class, subject);
                }
            }
            case PATH_POSITION, PATH_SPACING, PATH_MIX -> checkConstraint(target, Constraint.FollowPath.class, subject);
            case SLIDER_TIME, SLIDER_MIX -> checkConstraint(target, Constraint.Slider.class, subject);
            default -> {
                if (property.target() == Property.Target.BONE) {
                    subject.refersTo("bone", target, rig.bones());
                } else if (property.target() == Property.Target.SLOT) {
                    subject.refersTo("slot", target, rig.slots());
                } else {
                    checkPhysics(target, subject);
                }
            }
        }
    }

    private void checkPhysics(int target, IntegrityScope subject) {
        if (target != Timeline.ALL_PHYSICS) {
            checkConstraint(target, Constraint.Physics.class, subject);
        }
    }

    private void checkConstraint(int index, Class<? extends Constraint> kind, IntegrityScope subject) {
        if (subject.refersTo("constraint", index, rig.constraints())
                && !kind.isInstance(rig.constraints().get(index))) {
            subject.fault(Rule.REFERENCE_MISSING, "drives a constraint of another kind", IntegrityScope.EXPORT_AGAIN);
        }
    }

    private static void checkKeys(Timeline.Curved timeline, IntegrityScope subject) {
        for (Key key : timeline.keys()) {
            subject.size(Rule.MALFORMED_FILE, "values in a key", key.values().size(), timeline.curveChannels());
            checkValuesAndCurve(key, timeline.curveChannels(), subject);
        }
    }

    private static void checkValuesAndCurve(Key key, int channels, IntegrityScope subject) {
        subject.finite("keys", key.values());
        if (key.toNext() instanceof Curve.Bezier bezier) {
            subject.size(
                    Rule.CURVE_INVALID, "numbers in a curve", bezier.handles().size(), 4L * channels);
            subject.finite("curves", bezier.handles());
        }
    }

    private void checkDeform(Timeline.Deform deform, IntegrityScope subject) {
        // The links of an unsound skin may not lead to any vertices.
        if (!SkinIntegrity.refersTo(rig, deform.attachment(), subject) || !skinsAreSound) {
            return;
        }
        Vertices vertices = rig.verticesOf(rig.entry(deform.attachment()).attachment());
        if (vertices == null) {
            subject.fault(Rule.DEFORM_OUT_OF_RANGE, "moves an attachment that has no vertices", "Remove the keys.");
            return;
        }
        int size = vertices.positions().size();
        for (Key key : deform.keys()) {
            if (!key.values().isEmpty()) {
                subject.size(
                        Rule.DEFORM_OUT_OF_RANGE,
                        "offsets in a key",
                        key.values().size(),
                        size);
            }
            checkValuesAndCurve(key, 1, subject);
            bulkValues += key.values().size();
        }
    }

    private void checkFrames(Timeline.Frames frames, IntegrityScope subject) {
        if (SkinIntegrity.refersTo(rig, frames.attachment(), subject)
                && !(rig.entry(frames.attachment()).attachment() instanceof Attachment.Textured)) {
            subject.fault(Rule.REFERENCE_MISSING, "drives an attachment that has no image", "Remove the keys.");
        }
        for (Timeline.FrameKey key : frames.keys()) {
            subject.finite("delays", key.delay());
            if (key.index() < 0) {
                subject.fault(Rule.MALFORMED_FILE, "shows frame " + key.index(), "Count frames from 0.");
            } else if (key.delay() < 0) {
                subject.fault(
                        Rule.KEY_TIME_INVALID, "has a delay of " + Decimals.seconds(key.delay()), "Make it 0 or more.");
            }
        }
    }

    private void checkDrawOrder(Timeline.DrawOrder order, IntegrityScope subject) {
        Ints folder = order.folder();
        markOnce(folder, subject);
        for (Timeline.OrderKey key : order.keys()) {
            if (key.slots().isEmpty() || !subject.isSound()) {
                continue;
            }
            int count = folder.isEmpty() ? rig.slots().size() : folder.size();
            subject.size(Rule.DRAW_ORDER_INVALID, "slots in a key", key.slots().size(), count);
            markOnce(key.slots(), subject);
            for (int i = 0; i < folder.size() && subject.isSound(); i++) {
                if (seenIn[folder.get(i)] != listNumber) {
                    subject.fault(
                            Rule.DRAW_ORDER_INVALID,
                            "leaves out " + slotLabel(folder.get(i)),
                            IntegrityScope.EXPORT_AGAIN);
                }
            }
            bulkValues += count;
        }
    }

    private void markOnce(Ints slots, IntegrityScope subject) {
        listNumber++;
        for (int i = 0; i < slots.size() && subject.isSound(); i++) {
            int slot = slots.get(i);
            if (slot < 0 || slot >= seenIn.length) {
                subject.fault(
                        Rule.DRAW_ORDER_INVALID,
                        "lists slot " + slot + ", but there " + IntegrityScope.howMany(seenIn.length),
                        IntegrityScope.EXPORT_AGAIN);
            } else if (seenIn[slot] == listNumber) {
                subject.fault(
                        Rule.DRAW_ORDER_INVALID, "lists " + slotLabel(slot) + " twice", IntegrityScope.EXPORT_AGAIN);
            } else {
                seenIn[slot] = listNumber;
            }
        }
    }

    private String slotLabel(int slot) {
        return "slot \"" + rig.slots().get(slot).name() + "\"";
    }

    private void checkEvents(Timeline.Events events, IntegrityScope subject) {
        for (Timeline.EventKey key : events.keys()) {
            subject.finite(key.event());
            if (!eventNames.contains(key.event().name())) {
                subject.fault(
                        Rule.REFERENCE_MISSING,
                        "fires \"" + key.event().name() + "\", which is no event of the rig",
                        "Declare the event.");
            }
        }
    }
}
