package dev.kiln.pipeline.preview;

import dev.kiln.Internal;
import dev.kiln.pose.DrawList;
import dev.kiln.renderer.Overlay;

/** All that is needed to draw one moment, apart from the pose that it came from. */
@Internal
public record FrameSnapshot(DrawList list, Overlay overlay) {}
