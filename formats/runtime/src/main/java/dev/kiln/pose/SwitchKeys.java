package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Timeline;

/** A timeline whose keys are never mixed: the one in force sets something outright. */
final class SwitchKeys {
    /** In frames. It lets a time that falls on a frame change reach it, however it was rounded. */
    private static final double FRAME_SLACK = 1e-5;

    private interface Effect {
        void apply(KeyedState state, int key, float seconds);
    }

    private final float[] times;
    private final Effect effect;

    private SwitchKeys(Timeline timeline, Effect effect) {
        this.times = KeyTimes.of(timeline.keys());
        this.effect = effect;
    }

    void set(KeyedState state, float seconds) {
        int key = KeyTimes.find(times, seconds);
        if (key >= 0) {
            effect.apply(state, key, seconds);
        }
    }

    static SwitchKeys of(Timeline.Attachments timeline, CompiledAttachments attachments) {
        int slot = timeline.slot();
        int[] numbers = timeline.keys().stream()
                .mapToInt(key -> attachments.keyNumber(slot, key.key()))
                .toArray();
        return new SwitchKeys(timeline, (state, key, seconds) -> state.show(slot, numbers[key]));
    }

    static SwitchKeys of(Timeline.Inherits timeline) {
        return new SwitchKeys(timeline, (state, key, seconds) -> {
            state.rearranged = true;
            state.inherits[timeline.bone()] = timeline.keys().get(key).inherit();
        });
    }

    static SwitchKeys of(Timeline.IkValues timeline) {
        return new SwitchKeys(
                timeline,
                (state, key, seconds) ->
                        state.ikFlags[timeline.constraint()] = timeline.flags().get(key));
    }

    /** The slots concerned refill, in the key's order, the places that they hold as a group. */
    static SwitchKeys of(Timeline.DrawOrder timeline, CompiledRig compiled) {
        int[] members = timeline.folder().isEmpty()
                ? compiled.setupOrder
                : timeline.folder().toArray();
        boolean[] isMember = new boolean[compiled.setupOrder.length];
        for (int slot : members) {
            isMember[slot] = true;
        }
        int[][] orders = timeline.keys().stream()
                .map(key -> key.slots().isEmpty() ? members : key.slots().toArray())
                .toArray(int[][]::new);
        return new SwitchKeys(timeline, (state, key, seconds) -> {
            int next = 0;
            state.rearranged = true;
            for (int place = 0; place < state.order.length; place++) {
                if (isMember[state.order[place]]) {
                    state.order[place] = orders[key][next++];
                }
            }
        });
    }

    static SwitchKeys of(Timeline.Frames timeline, CompiledRig compiled) {
        boolean keepsOwn = compiled.rig().has(Behaviour.LINKED_MESH_KEEPS_OWN_SEQUENCE);
        CompiledAttachment[] driven = compiled.attachments.drivenBy(timeline.attachment(), keepsOwn);
        return new SwitchKeys(timeline, (state, key, seconds) -> {
            for (CompiledAttachment entry : driven) {
                Picture picture = entry.picture();
                if (picture != null && state.shows(entry)) {
                    state.frames[entry.slot()] = frameOf(timeline.keys().get(key), seconds, picture.frameCount());
                }
            }
        });
    }

    private static int frameOf(Timeline.FrameKey key, float seconds, int count) {
        double elapsed = (double) seconds - key.seconds();
        double advanced = key.delay() > 0 ? Math.floor(elapsed / key.delay() + FRAME_SLACK) : 0;
        double step = key.index() + Math.min(advanced, Integer.MAX_VALUE);
        double last = count - 1;
        return (int)
                switch (key.mode()) {
                    case HOLD -> key.index();
                    case ONCE -> Math.min(step, last);
                    case LOOP -> step % count;
                    case PINGPONG -> bounce(step, last);
                    case ONCE_REVERSE -> Math.max(last - step, 0);
                    case LOOP_REVERSE -> last - step % count;
                    case PINGPONG_REVERSE -> bounce(step + last, last);
                };
    }

    private static double bounce(double step, double last) {
        return last == 0 ? 0 : last - Math.abs(step % (2 * last) - last);
    }
}
