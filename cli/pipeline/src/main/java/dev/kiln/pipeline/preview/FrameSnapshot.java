package dev.kiln.pipeline.preview;

import dev.kiln.Internal;
import dev.kiln.pose.DrawList;
import dev.kiln.renderer.Overlay;

/** A copy of all that is needed to draw one frame, so that posing can go on. */
@Internal
public record FrameSnapshot(DrawList list, Overlay overlay) {}
