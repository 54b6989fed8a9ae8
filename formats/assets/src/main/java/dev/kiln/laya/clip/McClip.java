package dev.kiln.laya.clip;

import dev.kiln.Internal;
import dev.kiln.rig.Timeline;
import java.util.List;

/**
 * The content of a {@code .mc} file.
 *
 * @param duration in seconds; 0 for a still pose
 * @param frameRate the editor's grid, to which nothing snaps
 * @param events those that have a name
 */
@Internal
public record McClip(
        double duration, boolean loops, int frameRate, List<ClipTrack> tracks, List<Timeline.EventKey> events) {}
