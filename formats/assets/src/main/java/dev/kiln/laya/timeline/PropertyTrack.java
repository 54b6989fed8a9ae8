package dev.kiln.laya.timeline;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.io.Limit;
import dev.kiln.json.Json;
import dev.kiln.laya.keys.Easings;
import dev.kiln.laya.node.LooseValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The keys of one property of one node, in order of their frames. There is at least one. */
record PropertyTrack(List<Keyframe> keys, Location where) {
    /**
     * A value from a frame on.
     *
     * @param number the value as JavaScript converts it to a number; NaN if it is text
     * @param text null if the value is none or is empty
     * @param easing the way to the next key; null to hold the value
     * @param label empty for none
     */
    record Keyframe(
            int frame,
            double number,
            @Nullable String text,
            @Nullable DoubleUnaryOperator easing,
            String label) {}

    /** Unknown easings are reported, and count as linear. */
    static PropertyTrack read(Json json, Diagnostics diagnostics) {
        List<Keyframe> keys = new ArrayList<>();
        for (Json key : json.elements()) {
            int frame = key.get("index").asInt();
            if (frame < 0) {
                throw key.get("index")
                        .fault(Rule.KEY_TIME_INVALID, "a key is on frame " + frame, "Frames are counted from 0.");
            }
            Limit.FRAMES.check(frame, key.location());
            DoubleUnaryOperator easing = LooseValues.number(key.get("tween")) > 0 ? easing(key, diagnostics) : null;
            Json value = key.get("value");
            String label = Objects.requireNonNullElse(LooseValues.text(key.get("label")), "");
            keys.add(new Keyframe(frame, LooseValues.number(value), LooseValues.text(value), easing, label));
        }
        keys.sort(Comparator.comparingInt(Keyframe::frame));
        return new PropertyTrack(keys, json.location());
    }

    private static DoubleUnaryOperator easing(Json key, Diagnostics diagnostics) {
        Json method = key.get("tweenMethod");
        String name = Objects.requireNonNullElse(LooseValues.text(method), "linearNone");
        return Easings.named(name).orElseGet(() -> {
            diagnostics.add(
                    Rule.EASING_UNKNOWN,
                    method.location(),
                    "Laya has no easing \"" + name + "\", and moves at a steady rate instead",
                    Suggestions.didYouMean(name, Easings.names(), "Choose one such as \"quadOut\"."));
            return Easings.LINEAR;
        });
    }

    /** The last frame that its animation must have. A lone key needs none. */
    int lastFrame() {
        return keys.size() < 2 ? 0 : keys.get(keys.size() - 1).frame();
    }

    /** Whether it has a value yet. A lone key counts from frame 0, wherever it is. */
    boolean hasBegun(int frame) {
        return keys.size() == 1 || frame >= keys.get(0).frame();
    }

    @Nullable
    String textAt(int frame) {
        return hasBegun(frame) ? keys.get(indexAt(frame)).text() : null;
    }

    /** NaN if the value is no number, or the track has not begun. */
    double numberAt(int frame) {
        if (!hasBegun(frame)) {
            return Double.NaN;
        }
        int index = indexAt(frame);
        Keyframe from = keys.get(index);
        if (from.easing() == null || index == keys.size() - 1) {
            return from.number();
        }
        Keyframe to = keys.get(index + 1);
        double progress = (frame - from.frame()) / (double) (to.frame() - from.frame());
        return from.number() + (to.number() - from.number()) * from.easing().applyAsDouble(progress);
    }

    /** The last key at or before a frame, or else the first. */
    private int indexAt(int frame) {
        // The comparison never says "equal", so the search ends after the last of several keys on one frame.
        int next = -1 - Collections.binarySearch(keys, keys.get(0), (key, unused) -> key.frame() <= frame ? -1 : 1);
        return Math.max(0, next - 1);
    }

    /** As an effect plays it: from the target's own value at frame 0, whatever and wherever the first key is. */
    PropertyTrack startingFrom(double number, @Nullable String text) {
        List<Keyframe> changed = new ArrayList<>(keys);
        changed.set(0, new Keyframe(0, number, text, keys.get(0).easing(), ""));
        return new PropertyTrack(changed, where);
    }
}
