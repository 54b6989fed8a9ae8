package dev.kiln.laya.node;

import dev.kiln.Internal;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.rig.Blend;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The transform and picture of one node at one time. The pivot is in Laya's space, with y down. */
@Internal
public final class NodeState {
    /** The engine draws no node fainter than this. */
    public static final double FAINTEST = 0.01;

    /** Before the pivot, with y up. */
    public LocalTransform transform = LocalTransform.IDENTITY.flipped();

    public double pivotX;
    public double pivotY;
    /** With {@link #height}, the size to which its picture is stretched. */
    public double width;

    public double height;
    /** Its own times that of all above it. */
    public double alpha = 1;

    /** As 0xRRGGBB. Its children are not tinted. */
    public int tint = 0xffffff;

    public Blend blend = Blend.NORMAL;
    /** Whether it and all above it are visible, so that its picture and its children may be drawn. */
    public boolean visible = true;
    /** What it draws if it is visible. */
    public @Nullable NodeImage image;

    /** Takes alpha, visibility and blend mode from a live node below {@code parent}. */
    public void inherit(NodeState parent, NodeProperties node) {
        double own = Math.max(0, Math.min(1, node.number("alpha")));
        alpha = parent.alpha * own;
        visible = parent.visible && node.number("visible") != 0 && own > FAINTEST;
        String blendMode = node.text("blendMode");
        blend = blendMode == null ? parent.blend : blendOf(blendMode);
    }

    /** By the blend factors that the engine sets: its "screen" adds, and its "overlay" is a screen. */
    private static Blend blendOf(String mode) {
        return switch (mode) {
            case "lighter", "add", "light", "screen" -> Blend.ADDITIVE;
            case "multiply" -> Blend.MULTIPLY;
            case "overlay" -> Blend.SCREEN;
            default -> Blend.NORMAL;
        };
    }

    /** Reads all but the pivot, given a function from a property's name to its value. */
    public void setTransform(ToDoubleFunction<String> property) {
        transform = new LocalTransform(
                        property.applyAsDouble("x"),
                        property.applyAsDouble("y"),
                        property.applyAsDouble("rotation"),
                        property.applyAsDouble("scaleX"),
                        property.applyAsDouble("scaleY"),
                        property.applyAsDouble("skewY"),
                        -property.applyAsDouble("skewX"))
                .flipped();
    }
}
