package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Timeline;

/** A timeline that moves the points of an attachment while a slot shows it. */
final class DeformKeys {
    private final float[] times;
    private final KeyCurve progress;
    private final float[][] offsets;
    private final CompiledAttachment[] driven;

    DeformKeys(Timeline.Deform timeline, CompiledRig compiled) {
        times = KeyTimes.of(timeline.keys());
        progress = new KeyCurve(timeline, 0);
        boolean keepsOwn = compiled.rig().has(Behaviour.LINKED_MESH_KEEPS_OWN_DEFORM);
        driven = compiled.attachments.drivenBy(timeline.attachment(), keepsOwn);
        float[] none = new float
                [compiled.attachments.get(timeline.attachment()).geometry().deformSize()];
        offsets = timeline.keys().stream()
                .map(key -> key.values().isEmpty() ? none : key.values().toArray())
                .toArray(float[][]::new);
    }

    /** See {@link NumberKeys#mix}. */
    void mix(KeyedState state, float seconds, double weight, boolean additive) {
        int key = KeyTimes.find(times, seconds);
        if (key < 0) {
            return;
        }
        for (CompiledAttachment entry : driven) {
            if (state.shows(entry)) {
                float along = (float) progress.value(seconds);
                float[] from = offsets[key];
                float[] to = offsets[Math.min(key + 1, offsets.length - 1)];
                float[] deform = state.editDeform(entry.slot());
                float kept = additive ? 1 : (float) (1 - weight);
                float taken = (float) weight;
                for (int i = 0; i < from.length; i++) {
                    deform[i] = deform[i] * kept + (from[i] + (to[i] - from[i]) * along) * taken;
                }
            }
        }
    }
}
