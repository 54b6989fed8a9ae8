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
                IntegrityScope scope = owner.part(() -> TimelineNames.describe(rig, timeline), timeline);
                checkTimes(timeline.keys(), scope);
                checkContent(timeline, scope);
                timelinesAreSound &= scope.isSound();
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

    private static void checkDuration(Animation animation, IntegrityScope scope) {
        scope.finite("duration", animation.duration());
        scope.finite("frame rate", animation.frameRate());
        if (animation.duration() < 0) {
            scope.fault(Rule.KEY_TIME_INVALID, "lasts " + Decimals.seconds(animation.duration()));
        }
        if (animation.frameRate() < 0 || animation.frameRate() > MOST_FRAMES_A_SECOND) {
            scope.fault(
                    Rule.KEY_TIME_INVALID,
                    "runs at " + Decimals.format(animation.frameRate(), 3) + " frames a second",
                    "Use at most " + MOST_FRAMES_A_SECOND + ".");
        }
        if (scope.isSound()) {
            Limit.ANIMATION_SECONDS.check((long) Math.ceil(animation.duration()), scope.where());
        }
    }

    private static void checkTimes(List<? extends Timed> keys, IntegrityScope scope) {
        if (keys.isEmpty()) {
            scope.fault(Rule.MALFORMED_FILE, "has no keys");
        }
        float previous = 0;
        for (Timed key : keys) {
            float time = key.seconds();
            if (!Float.isFinite(time)) {
                scope.finite("key times", time);
            } else if (time < 0) {
                scope.fault(Rule.KEY_TIME_INVALID, "has a key at " + Decimals.seconds(time), "Move it to 0 or later.");
            } else if (time < previous) {
                scope.fault(
                        Rule.KEY_TIME_INVALID,
                        "has a key at " + Decimals.seconds(time) + " after one at " + Decimals.seconds(previous),
                        "Put the keys in order of time.");
            }
            previous = time;
        }
        if (scope.isSound() && previous > Limit.ANIMATION_SECONDS.most()) {
            Limit.ANIMATION_SECONDS.check((long) Math.ceil(previous), scope.where());
        }
    }

    private void checkContent(Timeline timeline, IntegrityScope scope) {
        if (timeline instanceof Timeline.Values values) {
            checkTarget(values.property(), values.target(), scope);
            checkKeys(values, scope);
        } else if (timeline instanceof Timeline.IkValues ik) {
            checkConstraint(ik.constraint(), ConstraintKind.IK, scope);
            scope.size(
                    Rule.MALFORMED_FILE,
                    "sets of flags",
                    ik.flags().size(),
                    ik.keys().size());
            checkKeys(ik, scope);
        } else if (timeline instanceof Timeline.Deform deform) {
            checkDeform(deform, scope);
        } else if (timeline instanceof Timeline.Attachments attachments) {
            scope.refersTo("slot", attachments.slot(), rig.slots());
        } else if (timeline instanceof Timeline.Inherits inherits) {
            scope.refersTo("bone", inherits.bone(), rig.bones());
        } else if (timeline instanceof Timeline.Frames frames) {
            checkFrames(frames, scope);
        } else if (timeline instanceof Timeline.DrawOrder order) {
            checkDrawOrder(order, scope);
        } else if (timeline instanceof Timeline.Events events) {
            checkEvents(events, scope);
        } else {
            checkPhysics(((Timeline.PhysicsResets) timeline).constraint(), scope);
        }
    }

    private void checkTarget(Property property, int target, IntegrityScope scope) {
        switch (property) {
            case TRANSFORM_MIX -> checkConstraint(target, ConstraintKind.TRANSFORM, scope);
            case PATH_POSITION, PATH_SPACING, PATH_MIX -> checkConstraint(target, ConstraintKind.PATH, scope);
            case SLIDER_TIME, SLIDER_MIX -> checkConstraint(target, ConstraintKind.SLIDER, scope);
            default -> {
                if (property.target() == Property.Target.BONE) {
                    scope.refersTo("bone", target, rig.bones());
                } else if (property.target() == Property.Target.SLOT) {
                    scope.refersTo("slot", target, rig.slots());
                } else {
                    checkPhysics(target, scope);
                }
            }
        }
    }

    private void checkPhysics(int target, IntegrityScope scope) {
        if (target != Timeline.ALL_PHYSICS) {
            checkConstraint(target, ConstraintKind.PHYSICS, scope);
        }
    }

    private void checkConstraint(int index, ConstraintKind kind, IntegrityScope scope) {
        if (scope.refersTo("constraint", index, rig.constraints())
                && ConstraintKind.of(rig.constraints().get(index)) != kind) {
            scope.fault(Rule.REFERENCE_MISSING, "drives a constraint of another kind");
        }
    }

    private static void checkKeys(Timeline.Curved timeline, IntegrityScope scope) {
        for (Key key : timeline.keys()) {
            scope.size(Rule.MALFORMED_FILE, "values in a key", key.values().size(), timeline.curveChannels());
            checkValuesAndCurve(key, timeline.curveChannels(), scope);
        }
    }

    private static void checkValuesAndCurve(Key key, int channels, IntegrityScope scope) {
        scope.finite("keys", key.values());
        if (key.toNext() instanceof Curve.Bezier bezier) {
            scope.size(
                    Rule.CURVE_INVALID, "numbers in a curve", bezier.handles().size(), 4L * channels);
            scope.finite("curves", bezier.handles());
        }
    }

    private void checkDeform(Timeline.Deform deform, IntegrityScope scope) {
        // The links of an unsound skin may not lead to any vertices.
        if (!SkinIntegrity.refersTo(rig, deform.attachment(), scope) || !skinsAreSound) {
            return;
        }
        Vertices vertices = rig.verticesOf(rig.entry(deform.attachment()).attachment());
        if (vertices == null) {
            scope.fault(Rule.DEFORM_OUT_OF_RANGE, "moves an attachment that has no vertices", "Remove the keys.");
            return;
        }
        int size = vertices.positions().size();
        for (Key key : deform.keys()) {
            if (!key.values().isEmpty()) {
                scope.size(
                        Rule.DEFORM_OUT_OF_RANGE,
                        "offsets in a key",
                        key.values().size(),
                        size);
            }
            checkValuesAndCurve(key, 1, scope);
            bulkValues += key.values().size();
        }
    }

    private void checkFrames(Timeline.Frames frames, IntegrityScope scope) {
        if (SkinIntegrity.refersTo(rig, frames.attachment(), scope)
                && !(rig.entry(frames.attachment()).attachment() instanceof Attachment.Textured)) {
            scope.fault(Rule.REFERENCE_MISSING, "drives an attachment that has no image", "Remove the keys.");
        }
        for (Timeline.FrameKey key : frames.keys()) {
            scope.finite("delays", key.delay());
            if (key.index() < 0) {
                scope.fault(Rule.MALFORMED_FILE, "shows frame " + key.index(), "Count frames from 0.");
            } else if (key.delay() < 0) {
                scope.fault(
                        Rule.KEY_TIME_INVALID, "has a delay of " + Decimals.seconds(key.delay()), "Make it 0 or more.");
            }
        }
    }

    private void checkDrawOrder(Timeline.DrawOrder order, IntegrityScope scope) {
        Ints folder = order.folder();
        markOnce(folder, scope);
        for (Timeline.OrderKey key : order.keys()) {
            if (key.slots().isEmpty() || !scope.isSound()) {
                continue;
            }
            int count = folder.isEmpty() ? rig.slots().size() : folder.size();
            scope.size(Rule.DRAW_ORDER_INVALID, "slots in a key", key.slots().size(), count);
            markOnce(key.slots(), scope);
            for (int i = 0; i < folder.size() && scope.isSound(); i++) {
                if (seenIn[folder.get(i)] != listNumber) {
                    scope.fault(Rule.DRAW_ORDER_INVALID, "leaves out " + slotLabel(folder.get(i)));
                }
            }
            bulkValues += count;
        }
    }

    private void markOnce(Ints slots, IntegrityScope scope) {
        listNumber++;
        for (int i = 0; i < slots.size() && scope.isSound(); i++) {
            int slot = slots.get(i);
            if (slot < 0 || slot >= seenIn.length) {
                scope.fault(
                        Rule.DRAW_ORDER_INVALID,
                        "lists slot " + slot + ", but there " + IntegrityScope.howMany(seenIn.length));
            } else if (seenIn[slot] == listNumber) {
                scope.fault(Rule.DRAW_ORDER_INVALID, "lists " + slotLabel(slot) + " twice");
            } else {
                seenIn[slot] = listNumber;
            }
        }
    }

    private String slotLabel(int slot) {
        return "slot \"" + rig.slots().get(slot).name() + "\"";
    }

    private void checkEvents(Timeline.Events events, IntegrityScope scope) {
        for (Timeline.EventKey key : events.keys()) {
            scope.finite(key.event());
            if (!eventNames.contains(key.event().name())) {
                scope.fault(
                        Rule.REFERENCE_MISSING,
                        "fires \"" + key.event().name() + "\", which is no event of the rig",
                        "Declare the event.");
            }
        }
    }
}
