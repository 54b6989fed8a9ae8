package dev.kiln.atlas;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Sprites packed onto pages.
 *
 * @param animations frame lists, for the formats that have them
 */
public record Atlas(List<Page> pages, List<Region> regions, List<FrameList> animations) {
    public static final Atlas EMPTY = new Atlas(List.of(), List.of(), List.of());

    public Atlas {
        pages = List.copyOf(pages);
        regions = List.copyOf(regions);
        animations = List.copyOf(animations);
    }

    /** For each page its regions, in their order. */
    public List<List<Region>> regionsByPage() {
        List<List<Region>> byPage = new ArrayList<>();
        pages.forEach(page -> byPage.add(new ArrayList<>()));
        regions.forEach(region -> byPage.get(region.page()).add(region));
        return byPage;
    }

    /** A new map of the regions in their order. Of several with one name the first counts, as in the engines. */
    public Map<String, Region> regionsByName() {
        Map<String, Region> byName = new LinkedHashMap<>();
        regions.forEach(region -> byName.putIfAbsent(region.name(), region));
        return byName;
    }
}
