package dev.kiln.packer.descriptor;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Region;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the numbers that end names into the indexes by which libGDX's {@code findRegions} orders an animation. */
final class FrameIndexes {
    private static final Pattern NUMBERED = Pattern.compile("(.*?)( *[-_ ./]?)(?<!\\d)(\\d{1,7})");

    private FrameIndexes() {}

    /** The same regions in the same order. */
    static Atlas assign(Atlas atlas) {
        Map<String, FrameList> animations = new HashMap<>();
        atlas.animations().forEach(list -> list.frames().forEach(frame -> animations.putIfAbsent(frame, list)));
        Set<String> names = atlas.regionsByName().keySet();
        List<Region> regions = atlas.regions().stream()
                .map(region -> indexed(region, animations.get(region.name()), names))
                .toList();
        return new Atlas(atlas.pages(), regions, atlas.animations());
    }

    /**
     * "walk_3" is always a frame, as with libGDX's own packer. "walk3" and "walk/3" are frames only in an animation,
     * and if that hides no sprite named "walk". A nine-patch is found by its name alone, so it keeps the whole.
     */
    private static Region indexed(Region region, @Nullable FrameList animation, Set<String> names) {
        Matcher parts = NUMBERED.matcher(region.name());
        if (region.index() >= 0 || region.ninePatch() != null || !parts.matches()) {
            return region;
        }
        String stem = parts.group(1).isEmpty() && animation != null ? animation.name() : parts.group(1);
        boolean frame = parts.group(2).equals("_") || (animation != null && !names.contains(stem));
        return frame && !stem.isEmpty() ? region.withIndex(stem, Integer.parseInt(parts.group(3))) : region;
    }
}
