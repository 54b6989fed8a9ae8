package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.compare.RegionComparison.Pair;
import dev.kiln.image.Images;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two atlases as sets of sprites: names, sizes, nine-patches, pivots, frame lists and pixels. */
@Internal
public final class AtlasComparison {
    private static final Pattern FRAME_NUMBER = Pattern.compile("_0*(\\d+)$");
    /** Of the sprite's size. */
    private static final double PIVOT_SLACK = 1e-3;

    private final List<Pair> pairs = new ArrayList<>();
    private final List<Region> missing;
    private final List<Region> extra;

    private AtlasComparison(List<Region> expected, List<Region> actual) {
        missing = new ArrayList<>(expected);
        extra = new ArrayList<>(actual);
        pairBy(region -> region.name() + "/" + region.index(), region -> region.name() + "/" + region.index());
        pairBy(AtlasComparison::plainName, AtlasComparison::plainName);
        if (pairs.isEmpty()) {
            // Laya puts the atlas's own folder before every name.
            int one = sharedFolderLength(missing);
            int other = sharedFolderLength(extra);
            pairBy(
                    region -> plainName(region).substring(one),
                    region -> plainName(region).substring(other));
        }
    }

    public static ContentErrors of(Textures expected, Textures actual) {
        AtlasComparison matched =
                new AtlasComparison(expected.atlas().regions(), actual.atlas().regions());
        List<Difference> differences = new ArrayList<>();
        matched.missing.forEach(region -> differences.add(Difference.missing(RegionComparison.nameOf(region))));
        matched.extra.forEach(region -> differences.add(Difference.extra(RegionComparison.nameOf(region))));
        double scale = matched.scale();
        for (Pair pair : matched.pairs) {
            String detail = firstDifference(pair.expected(), pair.actual(), scale);
            if (detail != null) {
                differences.add(Difference.changed(RegionComparison.nameOf(pair.expected()), detail));
            }
        }
        matched.compareFrameLists(expected.atlas().animations(), actual.atlas().animations(), differences);
        return new ContentErrors(0, RegionComparison.compare(matched.pairs, expected, actual), differences);
    }

    private void pairBy(Function<Region, String> expectedKey, Function<Region, String> actualKey) {
        Map<String, Deque<Region>> waiting = new LinkedHashMap<>();
        extra.forEach(region -> waiting.computeIfAbsent(actualKey.apply(region), key -> new ArrayDeque<>())
                .add(region));
        List<Region> wanted = List.copyOf(missing);
        missing.clear();
        for (Region region : wanted) {
            Deque<Region> sameName = waiting.get(expectedKey.apply(region));
            if (sameName == null || sameName.isEmpty()) {
                missing.add(region);
            } else {
                pairs.add(new Pair(region, sameName.remove(), true, List.of()));
            }
        }
        extra.clear();
        waiting.values().forEach(extra::addAll);
    }

    /** Formats differ in whether a name keeps its extension and its frame number. */
    private static String plainName(Region region) {
        String name = region.name().endsWith("_" + region.index()) ? region.name() : region.numberedName();
        return FRAME_NUMBER.matcher(Images.withoutImageExtension(name)).replaceFirst("_$1");
    }

    private static int sharedFolderLength(List<Region> regions) {
        String folder = regions.isEmpty() ? "" : regions.get(0).name();
        folder = folder.substring(0, folder.lastIndexOf('/') + 1);
        for (Region region : regions) {
            while (!region.name().startsWith(folder)) {
                folder = folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1);
            }
        }
        return folder.length();
    }

    /** The factor between the two atlases' sprites: 1 unless most of them differ in size. */
    private double scale() {
        double wanted = 0;
        double got = 0;
        int resized = 0;
        for (Pair pair : pairs) {
            Region.Trim one = pair.expected().trim();
            Region.Trim other = pair.actual().trim();
            wanted += one.sourceWidth() + one.sourceHeight();
            got += other.sourceWidth() + other.sourceHeight();
            resized += one.sourceWidth() == other.sourceWidth() && one.sourceHeight() == other.sourceHeight() ? 0 : 1;
        }
        return 2 * resized > pairs.size() ? got / Math.max(1, wanted) : 1;
    }

    private static @Nullable String firstDifference(Region expected, Region actual, double scale) {
        Region.Trim one = expected.trim();
        Region.Trim other = actual.trim();
        if (!near(one.sourceWidth(), other.sourceWidth(), scale)
                || !near(one.sourceHeight(), other.sourceHeight(), scale)) {
            return "is " + other.sourceWidth() + " x " + other.sourceHeight() + ", not "
                    + Math.round(one.sourceWidth() * scale) + " x " + Math.round(one.sourceHeight() * scale);
        }
        Region.NinePatch wanted = expected.ninePatch();
        Region.NinePatch got = actual.ninePatch();
        if (wanted == null || got == null) {
            if (wanted != null || got != null) {
                return wanted == null ? "should not be a nine-patch" : "is no longer a nine-patch";
            }
        } else if (!near(wanted.borders(), got.borders(), scale)
                || wanted.padding() != null && got.padding() != null && !near(wanted.padding(), got.padding(), scale)) {
            return "has other nine-patch borders";
        }
        Region.Pivot pivot = expected.pivot();
        Region.Pivot otherPivot = actual.pivot();
        boolean moved = pivot != null
                && otherPivot != null
                && Math.max(Math.abs(pivot.x() - otherPivot.x()), Math.abs(pivot.y() - otherPivot.y())) > PIVOT_SLACK;
        return moved ? "has another pivot" : null;
    }

    private static boolean near(Region.Insets expected, Region.Insets actual, double scale) {
        return near(expected.left(), actual.left(), scale)
                && near(expected.right(), actual.right(), scale)
                && near(expected.top(), actual.top(), scale)
                && near(expected.bottom(), actual.bottom(), scale);
    }

    /** Scaling rounds each of a nine-patch's three cells, and the factor itself is only estimated. */
    private static boolean near(int expected, int actual, double scale) {
        return expected == actual && (scale == 1 || expected < 0)
                || scale != 1 && Math.abs(expected * scale - actual) <= 2 + 0.05 * actual;
    }

    /** Most formats have no frame lists, so an atlas with none is not asked for any. */
    private void compareFrameLists(List<FrameList> expected, List<FrameList> actual, List<Difference> differences) {
        if (expected.isEmpty() || actual.isEmpty()) {
            return;
        }
        Map<String, String> renamed = new HashMap<>();
        pairs.forEach(pair -> renamed.put(pair.expected().name(), pair.actual().name()));
        Map<String, FrameList> unmatched = new LinkedHashMap<>();
        actual.forEach(list -> unmatched.put(list.name(), list));
        for (FrameList list : expected) {
            FrameList other = unmatched.remove(list.name());
            Stream<String> frames = list.frames().stream().map(frame -> renamed.getOrDefault(frame, frame));
            if (other == null) {
                differences.add(Difference.missing(nameOf(list)));
            } else if (!frames.toList().equals(other.frames())) {
                differences.add(Difference.changed(nameOf(list), "has other frames"));
            } else if (list.fps() > 0 && other.fps() > 0 && Math.abs(list.fps() - other.fps()) > 0.01) {
                differences.add(Difference.changed(nameOf(list), "plays at another speed"));
            }
        }
        unmatched.values().forEach(list -> differences.add(Difference.extra(nameOf(list))));
    }

    private static String nameOf(FrameList list) {
        return "the animation \"" + list.name() + "\"";
    }
}
