package dev.kiln.pipeline.diff;

import dev.kiln.asset.AssetKind;
import dev.kiln.diff.Change;
import dev.kiln.diff.PartKind;
import dev.kiln.diff.RegionImage;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.laya.node.NodeImages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Merges the changes to images that have one cause but are found through several files. */
final class RepeatedChanges {
    private static final Set<AssetKind> NODE_TREES =
            Set.of(AssetKind.LAYA_LH, AssetKind.LAYA_LS, AssetKind.LAYA_SCENE, AssetKind.LAYA_ANI);

    private RepeatedChanges() {}

    /** A new list. The first of those that share an atlas or a page stays, and a packed region takes in its source. */
    static List<FileChange> merge(List<FileChange> all) {
        Set<List<Object>> seen = new HashSet<>();
        List<FileChange> merged = new ArrayList<>();
        Map<String, List<Integer>> regionsByLastName = new HashMap<>();
        // Of the skeletons that share an atlas, one that breaks must be the one that stays.
        for (FileChange found : withoutSlices(all).stream()
                .sorted(Comparator.comparing(it -> !it.change().breaking()))
                .toList()) {
            Change change = found.change();
            RegionImage image = latestImage(found);
            if (image == null) {
                if (change.part() != PartKind.ASSET || seen.add(List.of(found.file(), change.details()))) {
                    merged.add(found);
                }
            } else if (found.assets().latest().kind() == AssetKind.IMAGE) {
                List<Integer> namesakes =
                        regionsByLastName.getOrDefault(FileNames.baseName(image.pageFile()), List.of());
                if (!mergeSource(found, image, namesakes, merged)) {
                    merged.add(found);
                }
            } else if (seen.add(List.of(FileNames.absolute(image.pageFile()), change.name(), change.kind()))) {
                String lastName = Images.withoutImageExtension(lastNameOf(change.name()));
                regionsByLastName
                        .computeIfAbsent(lastName, unused -> new ArrayList<>())
                        .add(merged.size());
                merged.add(found);
            }
        }
        return merged;
    }

    /** Laya's nine-slices and clips are painted anew for each size. One stands for all, unless their image does. */
    private static List<FileChange> withoutSlices(List<FileChange> all) {
        Set<List<Object>> told = new HashSet<>();
        for (FileChange found : all) {
            RegionImage image = latestImage(found);
            if (image != null && !isSlice(found)) {
                told.add(
                        List.of(FileNames.name(image.pageFile()), found.change().kind()));
                told.add(List.of(
                        lastNameOf(found.change().name()), found.change().kind()));
            }
        }
        Set<List<Object>> sources = new HashSet<>();
        List<FileChange> kept = new ArrayList<>();
        for (FileChange found : all) {
            String source = NodeImages.sourceOf(found.change().name());
            if (!isSlice(found)
                    || !told.contains(List.of(lastNameOf(source), found.change().kind()))
                            && sources.add(List.of(source, found.change().kind()))) {
                kept.add(found);
            }
        }
        return kept;
    }

    private static boolean isSlice(FileChange found) {
        String name = found.change().name();
        return latestImage(found) != null
                && NODE_TREES.contains(found.assets().latest().kind())
                && !NodeImages.sourceOf(name).equals(name);
    }

    private static String lastNameOf(String region) {
        return region.substring(region.lastIndexOf('/') + 1);
    }

    private static boolean mergeSource(
            FileChange source, RegionImage image, List<Integer> namesakes, List<FileChange> merged) {
        for (int at : namesakes) {
            FileChange packed = merged.get(at);
            RegionImage region = Objects.requireNonNull(latestImage(packed));
            if (packed.change().kind() == source.change().kind()
                    && region.digest().equals(image.digest())) {
                merged.set(at, packed.withDetail("as is its source " + source.file()));
                return true;
            }
        }
        return false;
    }

    private static @Nullable RegionImage latestImage(FileChange found) {
        return found.after() != null ? found.after() : found.before();
    }
}
