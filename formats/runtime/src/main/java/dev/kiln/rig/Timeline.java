package dev.kiln.rig;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one thing in one animation: at least one, in order of time. Before the first it does nothing, and after
 * the last that key holds. Of keys at one time the last counts, so two of them make a step.
 */
public sealed interface Timeline {
    /** As the target of a physics timeline: every physics constraint that lets that setting be keyed globally. */
    int ALL_PHYSICS = -1;

    List<? extends Timed> keys();

    /** A timeline whose values are interpolated. */
    sealed interface Curved extends Timeline {
        @Override
        List<Key> keys();

        /** How many curves a Bézier key has. */
        int curveChannels();
    }

    /** A timeline that acts while a slot shows one attachment. */
    sealed interface OfAttachment extends Timeline {
        AttachmentRef attachment();
    }

    /** Numbers of a bone, slot or constraint. */
    record Values(Property property, int target, List<Key> keys) implements Curved {
        public Values {
            keys = List.copyOf(keys);
        }

        @Override
        public int curveChannels() {
            return property.channels();
        }
    }

    /** Mix and softness of an IK constraint, with the flags of each key. */
    record IkValues(int constraint, List<Key> keys, List<Constraint.IkFlags> flags) implements Curved {
        public IkValues {
            keys = List.copyOf(keys);
            flags = List.copyOf(flags);
        }

        @Override
        public int curveChannels() {
            return 2;
        }
    }

    /**
     * Offsets from an attachment's {@link Vertices#positions}: a key has as many values as those, or none if all are 0.
     * Its curve has one channel, the progress from 0 at the key to 1 at the next.
     */
    record Deform(AttachmentRef attachment, List<Key> keys) implements Curved, OfAttachment {
        public Deform {
            keys = List.copyOf(keys);
        }

        @Override
        public int curveChannels() {
            return 1;
        }
    }

    /** What a slot shows. */
    record Attachments(int slot, List<AttachmentKey> keys) implements Timeline {
        public Attachments {
            keys = List.copyOf(keys);
        }
    }

    /** A skin key, or null to empty the slot. */
    record AttachmentKey(float seconds, @Nullable String key) implements Timed {}

    /** A bone's inherit mode. */
    record Inherits(int bone, List<InheritKey> keys) implements Timeline {
        public Inherits {
            keys = List.copyOf(keys);
        }
    }

    /** A mode from a time on. */
    record InheritKey(float seconds, Inherit inherit) implements Timed {}

    /** Which frame of its sequence an attachment shows. */
    record Frames(AttachmentRef attachment, List<FrameKey> keys) implements OfAttachment {
        public Frames {
            keys = List.copyOf(keys);
        }
    }

    /** Starts at frame {@code index} and moves on every {@code delay} seconds. */
    record FrameKey(float seconds, FrameMode mode, int index, float delay) implements Timed {}

    /** How a sequence runs. */
    enum FrameMode {
        HOLD,
        ONCE,
        LOOP,
        PINGPONG,
        ONCE_REVERSE,
        LOOP_REVERSE,
        PINGPONG_REVERSE
    }

    /**
     * The order of slots.
     *
     * @param folder empty to order all slots; else the slots, in setup order, that are reordered among the places
     *     that they have once the order of all is settled
     */
    record DrawOrder(Ints folder, List<OrderKey> keys) implements Timeline {
        public DrawOrder {
            keys = List.copyOf(keys);
        }
    }

    /** Every slot concerned, back to front, by its index in the rig; empty for their setup order. */
    record OrderKey(float seconds, Ints slots) implements Timed {}

    /** Signals to the game. */
    record Events(List<EventKey> keys) implements Timeline {
        public Events {
            keys = List.copyOf(keys);
        }
    }

    /** An event with this key's payload. Its name and audio are those of one of {@link Rig#events}. */
    record EventKey(float seconds, Event event) implements Timed {}

    /** Brings a physics constraint, or {@link #ALL_PHYSICS}, to rest. */
    record PhysicsResets(int constraint, List<Moment> keys) implements Timeline {
        public PhysicsResets {
            keys = List.copyOf(keys);
        }
    }

    /** A key that is only a time. */
    record Moment(float seconds) implements Timed {}
}
