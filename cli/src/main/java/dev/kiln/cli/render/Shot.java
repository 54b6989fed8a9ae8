package dev.kiln.cli.render;

import dev.kiln.Internal;
import dev.kiln.pose.DrawList;
import dev.kiln.renderer.Overlay;

/** All that is needed to draw one moment, apart from the pose that it came from. */
@Internal
public record Shot(DrawList list, Overlay overlay) {}
