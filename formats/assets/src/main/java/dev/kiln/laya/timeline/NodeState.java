package dev.kiln.laya.timeline;

import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.rig.Blend;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The transform and picture of one node on one frame. The pivot is in Laya's space, with y down. */
final class NodeState {
    /** Before the pivot, with y up. */
    LocalTransform transform = LocalTransform.IDENTITY.flipped();

    double pivotX;
    double pivotY;
    /** With {@link #height}, the size to which its picture is stretched. */
    double width;

    double height;
    /** Its own times that of all above it. */
    double alpha = 1;

    Blend blend = Blend.NORMAL;
    /** Whether it and all above it are visible, so that its picture and its children may be drawn. */
    boolean visible = true;
    /** What it draws if it is visible. */
    @Nullable
    NodeImage image;

    /** Reads all but the pivot, given a function from a property's name to its value. */
    void setTransform(ToDoubleFunction<String> property) {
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
