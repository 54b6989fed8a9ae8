package dev.kiln.laya.timeline;

import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.rig.Blend;
import org.jspecify.annotations.Nullable;

/** How one node stands on one frame, in Laya's space: y is down and angles are clockwise degrees. */
final class NodeState {
    double x;
    double y;
    double rotation;
    double scaleX = 1;
    double scaleY = 1;
    double skewX;
    double skewY;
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
    NodeImage art;

    /** Its transform before the pivot, with y up. */
    LocalTransform placement() {
        return new LocalTransform(x, y, rotation, scaleX, scaleY, skewY, -skewX).flipped();
    }
}
