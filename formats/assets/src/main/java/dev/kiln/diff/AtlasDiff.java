package dev.kiln.diff;

import dev.kiln.Internal;
import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.RegionCutter;
import dev.kiln.atlas.RegionOverlaps;
import dev.kiln.atlas.Textures;
import dev.kiln.compare.RegionComparison;
import dev.kiln.compare.TexelError;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Words;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.rig.Rig;
import java.awt.Rectangle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sprites that were added, removed, renamed or repainted between two atlases, however each is packed. */
@Internal
public final class AtlasDiff {
    /** Sizes within this share of the common factor were scaled with the rest. */
    private static final double SCALE_SLACK = 0.05;

    /** A change with its images. A version that lacks the sprite has none, and neither has for the whole atlas. */
    public record Found(
            Change change,
            @Nullable RegionImage before,
            @Nullable RegionImage after) {}

    private record Pair(RegionImage before, RegionImage after) {}

    private final Textures before;
    private final Textures after;
    private final List<Found> found = new ArrayList<>();
    private final Map<String, String> renames = new HashMap<>();

    /** Those whose pixels alone differ, on a page that was packed by the outlines of meshes. */
    private final IdentityHashMap<Found, Pair> nested = new IdentityHashMap<>();

    /** With {@code loose}, each holds one image, and the two are versions of each other whatever their names. */
    public AtlasDiff(Textures before, Textures after, boolean loose) {
        this.before = before;
        this.after = after;
        Map<String, RegionImage> gone = byName(before);
        Map<String, RegionImage> fresh = byName(after);
        List<Pair> pairs = new ArrayList<>();
        for (String name : List.copyOf(gone.keySet())) {
            RegionImage other = fresh.remove(loose ? fresh.keySet().iterator().next() : name);
            if (other != null) {
                pairs.add(new Pair(Objects.requireNonNull(gone.remove(name)), other));
            }
        }
        comparePairs(pairs);
        if (!gone.isEmpty() && !fresh.isEmpty()) {
            findRenames(gone, fresh);
        }
        gone.values().forEach(image -> found.add(new Found(oneSided(image, Change.Kind.REMOVED), image, null)));
        fresh.values().forEach(image -> found.add(new Found(oneSided(image, Change.Kind.ADDED), null, image)));
        compareFrameLists();
    }

    /** From old region names to new ones. */
    public Map<String, String> renames() {
        return renames;
    }

    /**
     * With the old version of a rig that uses the atlas, what lies outside its meshes may belong to other sprites.
     * {@code used} names its regions.
     */
    public List<Found> changes(@Nullable Rig user, Set<String> used) {
        RegionComparison comparison = new RegionComparison(before, after);
        return found.stream()
                .filter(it -> {
                    Pair pair = nested.get(it);
                    return user == null
                            || pair == null
                            || !(used.contains(pair.before.region().name())
                                    || isNested(pair.before)
                                    || isNested(pair.after))
                            || !comparison
                                    .errorAsDrawn(user, pair.before.region(), pair.after.region())
                                    .matches();
                })
                .toList();
    }

    private static Map<String, RegionImage> byName(Textures textures) {
        Map<String, RegionImage> images = new LinkedHashMap<>();
        textures.atlas().regions().stream()
                .sorted(Comparator.comparingInt(Region::page))
                .map(region -> new RegionImage(textures, region))
                .forEach(image -> images.putIfAbsent(image.name(), image));
        return images;
    }

    private static Change oneSided(RegionImage image, Change.Kind kind) {
        return Change.oneSided(PartKind.REGION, image.name(), kind, List.of(image.size()), image.where());
    }

    private void comparePairs(List<Pair> pairs) {
        double scale = commonScale(pairs);
        List<String> whole =
                new ArrayList<>(scale == 1 ? List.of() : List.of("images scaled by " + Decimals.format(scale, 2)));
        pairs.stream()
                .filter(pair -> !samplingOf(pair.before).equals(samplingOf(pair.after)))
                .map(pair -> "filter and wrap from " + textOf(samplingOf(pair.before)) + " to "
                        + textOf(samplingOf(pair.after)))
                .distinct()
                .forEach(whole::add);
        if (!whole.isEmpty()) {
            String name = FileNames.name(after.places().file());
            found.add(new Found(
                    Change.between(
                            PartKind.ASSET,
                            name,
                            name,
                            whole,
                            Location.of(after.places().file())),
                    null,
                    null));
        }
        RegionComparison comparison = new RegionComparison(before, after);
        IdentityHashMap<Pair, TexelError> errors = new IdentityHashMap<>();
        for (Pair pair : pairs) {
            if (keepsSize(pair, scale) && !comparison.areCopies(pair.before.region(), pair.after.region())) {
                errors.put(pair, comparison.errorOf(pair.before.region(), pair.after.region()));
            }
        }
        // A lossy encoding disturbs most sprites a little. If only a few differ, somebody painted them.
        long disturbed = errors.values().stream()
                .filter(error -> error.pixel() > TexelError.PIXEL_LIMIT)
                .count();
        boolean noisy = disturbed > 1 && 2 * disturbed > errors.size();
        BitSet oldPolygons = RegionOverlaps.pagesOf(before.atlas());
        BitSet newPolygons = RegionOverlaps.pagesOf(after.atlas());
        for (Pair pair : pairs) {
            TexelError error = errors.get(pair);
            boolean repainted = error != null && (noisy ? !error.matches() : error.pixel() > TexelError.PIXEL_LIMIT);
            List<String> details = new ArrayList<>();
            if (!keepsSize(pair, scale)) {
                details.add("resized from " + pair.before.size() + " to " + pair.after.size());
            } else if (scale == 1) {
                details.addAll(settingsOf(pair));
            }
            boolean onlyPixels = details.isEmpty();
            if (error != null && repainted) {
                details.add(0, "repainted, by up to " + Math.round(error.pixel()) + " of 255 in a channel");
            }
            if (!details.isEmpty()) {
                String name = pair.after.name();
                Found change = new Found(
                        Change.between(PartKind.REGION, name, name, details, pair.after.where()),
                        pair.before,
                        pair.after);
                found.add(change);
                if (onlyPixels
                        && (oldPolygons.get(pair.before.region().page())
                                || newPolygons.get(pair.after.region().page()))) {
                    nested.put(change, pair);
                }
            }
        }
    }

    /** The factor by which most sprites were scaled together; 1 if there is none. */
    private static double commonScale(List<Pair> pairs) {
        double[] factors = pairs.stream()
                .mapToDouble(pair -> (double) girthOf(pair.after) / Math.max(1, girthOf(pair.before)))
                .sorted()
                .toArray();
        double median = factors.length < 2 ? 1 : factors[factors.length / 2];
        long scaled = pairs.stream()
                .filter(pair -> !keepsSize(pair, 1) && keepsSize(pair, median))
                .count();
        return 2 * scaled > pairs.size() ? median : 1;
    }

    private static int girthOf(RegionImage image) {
        return image.region().trim().sourceWidth() + image.region().trim().sourceHeight();
    }

    private static boolean keepsSize(Pair pair, double scale) {
        Region.Trim one = pair.before.region().trim();
        Region.Trim other = pair.after.region().trim();
        double slack = scale == 1 ? 0 : 1 + SCALE_SLACK * Math.max(other.sourceWidth(), other.sourceHeight());
        return Math.abs(one.sourceWidth() * scale - other.sourceWidth()) <= slack
                && Math.abs(one.sourceHeight() * scale - other.sourceHeight()) <= slack;
    }

    private static List<String> settingsOf(Pair pair) {
        Region one = pair.before.region();
        Region other = pair.after.region();
        List<String> details = new ArrayList<>();
        Region.NinePatch oldPatch = one.ninePatch();
        Region.NinePatch newPatch = other.ninePatch();
        if (!Objects.equals(oldPatch, newPatch)) {
            details.add(
                    oldPatch == null
                            ? "now a nine-patch"
                            : newPatch == null ? "no longer a nine-patch" : "other nine-patch borders");
        }
        // Formats without pivots, and those that leave out the usual one, say nothing.
        Region.Pivot from = one.pivot();
        Region.Pivot to = other.pivot();
        if (from != null
                && to != null
                && Math.max(Math.abs(from.x() - to.x()), Math.abs(from.y() - to.y())) > Trait.RATIO_SLACK) {
            details.add("pivot from " + textOf(from) + " to " + textOf(to));
        }
        return details;
    }

    private static Page.Sampling samplingOf(RegionImage image) {
        return image.textures().atlas().pages().get(image.region().page()).sampling();
    }

    private static String textOf(Page.Sampling sampling) {
        String axes = (sampling.repeatX() ? "x" : "") + (sampling.repeatY() ? "y" : "");
        return "(" + Words.id(sampling.minify()) + ", " + Words.id(sampling.magnify()) + ", "
                + (axes.isEmpty() ? "no repeat" : "repeat " + axes) + ")";
    }

    private static String textOf(Region.Pivot pivot) {
        return "(" + Decimals.format(pivot.x(), 3) + ", " + Decimals.format(pivot.y(), 3) + ")";
    }

    private static boolean isNested(RegionImage image) {
        Rectangle own = rectangleOf(image.region());
        return image.textures().atlas().regions().stream()
                .filter(other -> other.page() == image.region().page())
                .map(AtlasDiff::rectangleOf)
                .anyMatch(other -> other.intersects(own) && !other.equals(own));
    }

    private static Rectangle rectangleOf(Region region) {
        return new Rectangle(region.x(), region.y(), region.widthOnPage(), region.heightOnPage());
    }

    private void findRenames(Map<String, RegionImage> gone, Map<String, RegionImage> fresh) {
        Map<String, Deque<RegionImage>> waiting = byDigest(fresh.values());
        byDigest(gone.values()).forEach((digest, olds) -> {
            Deque<RegionImage> news = waiting.getOrDefault(digest, new ArrayDeque<>());
            while (!olds.isEmpty() && !news.isEmpty()) {
                Pair pair = new Pair(olds.remove(), news.remove());
                gone.remove(pair.before.name());
                fresh.remove(pair.after.name());
                renames.put(pair.before.region().name(), pair.after.region().name());
                Change change = Change.between(
                        PartKind.REGION, pair.before.name(), pair.after.name(), settingsOf(pair), pair.after.where());
                found.add(new Found(change, pair.before, pair.after));
            }
        });
    }

    /** The images are in the order of their pages. */
    private static Map<String, Deque<RegionImage>> byDigest(Collection<RegionImage> images) {
        Map<String, Deque<RegionImage>> byDigest = new LinkedHashMap<>();
        RegionCutter cutter = null;
        int page = -1;
        for (RegionImage image : images) {
            if (cutter == null || image.region().page() != page) {
                page = image.region().page();
                cutter = new RegionCutter(image.textures(), page);
            }
            byDigest.computeIfAbsent(image.digest(cutter), unused -> new ArrayDeque<>())
                    .add(image);
        }
        return byDigest;
    }

    private void compareFrameLists() {
        List<FrameList> fresh = new ArrayList<>(after.atlas().animations());
        Set<String> oldNames =
                before.atlas().animations().stream().map(FrameList::name).collect(Collectors.toSet());
        for (FrameList old : before.atlas().animations()) {
            List<String> frames = old.frames().stream()
                    .map(name -> renames.getOrDefault(name, name))
                    .toList();
            FrameList other = fresh.stream()
                    .filter(it -> it.name().equals(old.name()))
                    .findFirst()
                    .or(() -> fresh.stream()
                            .filter(it ->
                                    !oldNames.contains(it.name()) && it.frames().equals(frames))
                            .findFirst())
                    .orElse(null);
            if (other == null) {
                add(Change.oneSided(
                        PartKind.ANIMATION,
                        old.name(),
                        Change.Kind.REMOVED,
                        List.of(),
                        before.places().of(old)));
                continue;
            }
            fresh.remove(other);
            List<String> details = new ArrayList<>();
            if (!frames.equals(other.frames())) {
                details.add(
                        frames.size() == other.frames().size()
                                ? "other frames"
                                : "frames from " + frames.size() + " to "
                                        + other.frames().size());
            }
            if (old.fps() > 0 && other.fps() > 0 && Math.abs(old.fps() - other.fps()) > Trait.LENGTH_SLACK) {
                details.add(
                        "frame rate from " + Decimals.format(old.fps(), 2) + " to " + Decimals.format(other.fps(), 2));
            }
            if (!details.isEmpty() || !old.name().equals(other.name())) {
                add(Change.between(
                        PartKind.ANIMATION,
                        old.name(),
                        other.name(),
                        details,
                        after.places().of(other)));
            }
        }
        fresh.forEach(list -> add(Change.oneSided(
                PartKind.ANIMATION,
                list.name(),
                Change.Kind.ADDED,
                List.of(),
                after.places().of(list))));
    }

    private void add(Change change) {
        found.add(new Found(change, null, null));
    }
}
