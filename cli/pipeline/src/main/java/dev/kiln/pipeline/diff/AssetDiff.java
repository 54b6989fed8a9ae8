package dev.kiln.pipeline.diff;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.SpineRegions;
import dev.kiln.atlas.Textures;
import dev.kiln.check.AssetCosts;
import dev.kiln.check.Budget;
import dev.kiln.compare.PoseComparison.Take;
import dev.kiln.diagnostic.Location;
import dev.kiln.diff.AtlasDiff;
import dev.kiln.diff.Change;
import dev.kiln.diff.ChangeView;
import dev.kiln.diff.PartKind;
import dev.kiln.diff.RegionImage;
import dev.kiln.diff.RigDiff;
import dev.kiln.files.Inputs;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.rig.Animation;
import dev.kiln.work.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compares the two versions of one asset: its rig, its regions and its costs. */
final class AssetDiff {
    /** These draw on images and atlases that are assets of their own, and open with only the part that they use. */
    private static final Set<AssetKind> BORROWERS =
            EnumSet.of(AssetKind.LAYA_ANI, AssetKind.LAYA_EFC, AssetKind.LAYA_SCENE, AssetKind.IMAGE_LIST);

    final List<FileChange> changes = new ArrayList<>();
    final List<BudgetChange> budgets = new ArrayList<>();

    /** The sizes of the files that this asset speaks for, by their absolute paths. */
    final Map<Path, Long> oldFiles = new HashMap<>();

    final Map<Path, Long> newFiles = new HashMap<>();

    /** The old and the new atlas, if both have one. */
    List<Path> comparedAtlases = List.of();

    private final AssetPair pair;
    private final Settings settings;

    /**
     * What all assets of a run share.
     *
     * @param inTree whether borrowed images are compared by themselves, and a new file name is a rename
     * @param atlases by the two files, so that skeletons with one atlas compare it once
     */
    record Settings(boolean inTree, boolean withViews, Map<List<Path>, AtlasDiff> atlases) {}

    AssetDiff(AssetPair pair, Settings settings, Workers workers) {
        this.pair = pair;
        this.settings = settings;
        AssetPair.Side old = pair.before();
        AssetPair.Side fresh = pair.after();
        if (old == null || fresh == null) {
            addOneSided(pair.latest(), old == null ? Change.Kind.ADDED : Change.Kind.REMOVED);
        } else if (old.rank() == AssetPair.Rank.OPAQUE || fresh.rank() == AssetPair.Rank.OPAQUE) {
            compareBytes(old, fresh);
        } else {
            Asset[] both = new Asset[2];
            workers.run(2, side -> both[side] = (side == 0 ? old : fresh).open());
            noteFiles(old, both[0], oldFiles);
            noteFiles(fresh, both[1], newFiles);
            addRename(old, fresh, both[0], both[1]);
            compare(both[0], both[1], workers);
        }
        if (old != null && fresh != null) {
            addBudget(Budget.FILE_SIZE, (double) totalOf(oldFiles), (double) totalOf(newFiles));
        }
    }

    static long totalOf(Map<Path, Long> sizes) {
        return sizes.values().stream().mapToLong(size -> size).sum();
    }

    private static boolean borrowsImages(Asset asset) {
        boolean skeleton = asset.kind() == AssetKind.SPINE_JSON || asset.kind() == AssetKind.SPINE_SKEL;
        Textures textures = asset.textures();
        // Loose images are their own places, where an atlas's regions are lines of its file.
        return BORROWERS.contains(asset.kind())
                || skeleton
                        && textures.atlas().regions().stream()
                                .anyMatch(it -> !textures.places()
                                        .of(it)
                                        .file()
                                        .equals(textures.places().file()));
    }

    private void noteFiles(AssetPair.Side side, @Nullable Asset asset, Map<Path, Long> sizes) {
        Inputs inputs = side.version().inputs();
        List<Path> files =
                new ArrayList<>(inputs.isFolder(side.file()) ? inputs.list(side.file()) : List.of(side.file()));
        if (asset != null && !(settings.inTree && borrowsImages(asset))) {
            files.add(asset.textures().places().file());
            asset.textures().images().forEach(image -> files.add(image.file()));
        }
        files.stream().filter(inputs::isFile).forEach(file -> sizes.put(FileNames.absolute(file), inputs.size(file)));
    }

    private void addOneSided(AssetPair.Side side, Change.Kind kind) {
        boolean added = kind == Change.Kind.ADDED;
        Asset asset = side.rank() == AssetPair.Rank.OPAQUE ? null : side.open();
        noteFiles(side, asset, added ? newFiles : oldFiles);
        List<String> details = new ArrayList<>(List.of(side.kind().title()));
        ChangeView view = null;
        if (asset != null && side.rank() == AssetPair.Rank.RIG) {
            details.add(Decimals.count(asset.rig().animations().size(), "animation"));
            Take take = new Take(
                    List.of(),
                    asset.rig().animations().stream()
                            .map(Animation::name)
                            .findFirst()
                            .orElse(null));
            view = new ChangeView(added ? null : take, added ? take : null, 0);
        }
        details.add(Decimals.bytes(totalOf(added ? newFiles : oldFiles)));
        Change change = Change.oneSided(PartKind.ASSET, side.name(), kind, details, Location.of(side.file()));
        RegionImage image = imageOf(asset);
        changes.add(new FileChange(
                side.name(),
                change.withBreaking(!added && image == null),
                pair,
                added ? null : image,
                added ? image : null,
                view));
    }

    private static @Nullable RegionImage imageOf(@Nullable Asset asset) {
        return asset == null || asset.kind() != AssetKind.IMAGE
                ? null
                : new RegionImage(
                        asset.textures(), asset.textures().atlas().regions().get(0));
    }

    private void compareBytes(AssetPair.Side old, AssetPair.Side fresh) {
        noteFiles(old, null, oldFiles);
        noteFiles(fresh, null, newFiles);
        addRename(old, fresh, null, null);
        if (!Arrays.equals(
                old.version().inputs().read(old.file()).bytes(),
                fresh.version().inputs().read(fresh.file()).bytes())) {
            List<String> details = List.of("other bytes, which is all that is compared of a single "
                    + fresh.kind().title());
            add(
                    fresh,
                    Change.between(PartKind.ASSET, fresh.name(), fresh.name(), details, Location.of(fresh.file())),
                    null);
        }
    }

    /** Another extension alone is another way to save it. */
    private void addRename(AssetPair.Side old, AssetPair.Side fresh, @Nullable Asset before, @Nullable Asset after) {
        if (settings.inTree && !old.name().equals(fresh.name()) && !old.stem().equals(fresh.stem())) {
            Change change =
                    Change.between(PartKind.ASSET, old.name(), fresh.name(), List.of(), Location.of(fresh.file()));
            changes.add(new FileChange(
                    fresh.name(),
                    change.withBreaking(imageOf(after) == null),
                    pair,
                    imageOf(before),
                    imageOf(after),
                    null));
        }
    }

    private void add(AssetPair.Side side, Change change, @Nullable ChangeView view) {
        changes.add(new FileChange(side.name(), change, pair, null, null, view));
    }

    private void compare(Asset before, Asset after, Workers workers) {
        boolean rigs =
                pair.latest().rank() == AssetPair.Rank.RIG && AssetPair.Rank.of(before.kind()) == AssetPair.Rank.RIG;
        List<Map<Budget, Double>> costs = new ArrayList<>(List.of(Map.of(), Map.of()));
        workers.run(3, piece -> {
            if (piece == 0) {
                compareContents(before, after, rigs);
            } else {
                costs.set(piece - 1, AssetCosts.of(piece == 1 ? before : after, rigs));
            }
        });
        costs.get(0)
                .forEach((budget, figure) ->
                        addBudget(budget, figure, costs.get(1).getOrDefault(budget, figure)));
    }

    private void addBudget(Budget budget, double before, double after) {
        if (!Decimals.format(before, 2).equals(Decimals.format(after, 2))) {
            budgets.add(new BudgetChange(pair.latest().name(), budget, before, after));
        }
    }

    private void compareContents(Asset before, Asset after, boolean rigs) {
        boolean borrowed = borrowsImages(before) || borrowsImages(after);
        boolean textured = !before.textures().isEmpty() && !after.textures().isEmpty();
        Map<String, String> renames = Map.of();
        if (textured && !(settings.inTree && borrowsImages(before) && borrowsImages(after))) {
            AtlasDiff atlas = atlasDiff(before, after, borrowed);
            renames = atlas.renames();
            Set<String> missing = new HashSet<>(rigs ? SpineRegions.namesIn(after.rig()) : Set.of());
            missing.removeAll(after.textures().atlas().regionsByName().keySet());
            Set<String> used = rigs ? SpineRegions.namesIn(before.rig()) : Set.of();
            for (AtlasDiff.Found found : atlas.changes(rigs ? before.rig() : null, used)) {
                // A borrower's regions come and go with its attachments, and its rig has its frame lists as animations.
                boolean ofRegion = found.change().part() == PartKind.REGION;
                if (ofRegion
                        ? !borrowed || found.change().kind() == Change.Kind.CHANGED
                        : !rigs || found.change().part() == PartKind.ASSET) {
                    addRegion(
                            found,
                            found.before() != null
                                    && missing.contains(found.before().region().name()));
                }
            }
        } else if (!textured
                && !borrowed
                && before.kind() == after.kind()
                && before.textures().isEmpty() != after.textures().isEmpty()) {
            boolean lost = after.textures().isEmpty();
            List<String> details = List.of(lost ? "no longer has textures" : "now has textures");
            String name = pair.latest().name();
            Location where = Location.of(after.file());
            add(
                    pair.latest(),
                    new Change(PartKind.ASSET, name, Change.Kind.CHANGED, null, lost, details, Map.of(), where),
                    null);
        }
        if (rigs) {
            RigDiff diff = new RigDiff(before.rig(), before.places(), after.rig(), after.places(), renames);
            diff.changes().forEach(change -> add(pair.latest(), change, settings.withViews ? diff.view(change) : null));
        }
    }

    private AtlasDiff atlasDiff(Asset before, Asset after, boolean borrowed) {
        boolean loose = before.kind() == AssetKind.IMAGE && after.kind() == AssetKind.IMAGE;
        Supplier<AtlasDiff> diff = () -> new AtlasDiff(before.textures(), after.textures(), loose);
        if (borrowed) {
            return diff.get();
        }
        comparedAtlases = List.of(
                FileNames.absolute(before.textures().places().file()),
                FileNames.absolute(after.textures().places().file()));
        return settings.atlases.computeIfAbsent(comparedAtlases, unused -> diff.get());
    }

    /** A region's file is the atlas that holds it, or the image itself. {@code missed}: the new rig needs it still. */
    private void addRegion(AtlasDiff.Found found, boolean missed) {
        AssetPair.Side side = found.change().kind() == Change.Kind.REMOVED ? pair.before() : pair.after();
        String file = Objects.requireNonNull(side)
                .version()
                .nameOf(found.change().where().file());
        FileChange change = new FileChange(
                file,
                missed ? found.change().withBreaking(true) : found.change(),
                pair,
                found.before(),
                found.after(),
                null);
        changes.add(missed ? change.withDetail(pair.latest().name() + " still uses it") : change);
    }
}
