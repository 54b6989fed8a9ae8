package dev.kiln.pipeline.diff;

import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.image.Images;
import dev.kiln.io.FileBytes;
import dev.kiln.io.FileNames;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the assets that some changed files belong to. Nothing else in either tree is opened. */
final class TreeDiff {
    private final Job job;
    private final TreeVersion before;
    private final TreeVersion after;
    private final OpenOptions opening;
    private final AssetDiff.Settings settings;
    private final List<AssetDiff> diffs = new ArrayList<>();
    private final Map<Path, Long> oldFiles = new HashMap<>();
    private final Map<Path, Long> newFiles = new HashMap<>();
    private final Set<List<Path>> comparedAtlases = new HashSet<>();
    private int unreadable;

    TreeDiff(Job job, TreeVersion before, TreeVersion after, OpenOptions opening, AssetDiff.Settings settings) {
        this.job = job;
        this.before = before;
        this.after = after;
        this.opening = opening;
        this.settings = settings;
    }

    /** The two roots are one asset. Throws an {@link AssetException} if either cannot be opened. */
    DiffResult ofAsset() {
        // The atlas options describe the old asset only, as for verify, unless both are one path.
        OpenOptions later = before.revision() == null
                ? opening.withAtlas(null).withAlpha(null).withSourceVersion(null)
                : opening;
        AssetPair pair = new AssetPair(named(before, opening), named(after, later));
        if (pair.before() == null && pair.after() == null) {
            throw FileBytes.unreadable(after.root(), "there is no such file or folder");
        }
        if (pair.before() != null && pair.after() != null) {
            UsageException.require(
                    pair.before().rank() == pair.after().rank(),
                    "these are not versions of one asset: "
                            + pair.before().kind().title() + " and "
                            + pair.after().kind().title());
        }
        if (pair.latest().kind() == AssetKind.LAYA_MC || pair.latest().kind() == AssetKind.LAYA_MCC) {
            // This throws, and names the prefabs to compare in its place.
            pair.latest().open();
        }
        keep(new AssetDiff(pair, settings, job.workers()));
        return result();
    }

    private AssetPair.@Nullable Side named(TreeVersion version, OpenOptions options) {
        return version.kindOf(version.root(), true, job.diagnostics())
                .map(kind -> new AssetPair.Side(version, version.root(), kind, options))
                .orElse(null);
    }

    /** {@code changed} are relative to the roots. */
    DiffResult ofFiles(Set<Path> changed) {
        List<PageOwners> owners = List.of(new PageOwners(before), new PageOwners(after));
        Set<Path> paths = new TreeSet<>();
        Map<Path, Boolean> flaxFolders = new HashMap<>();
        for (Path file : changed) {
            Path folder = FileNames.folder(file);
            paths.add(
                    FileNames.extension(file).equals("flax") && flaxFolders.computeIfAbsent(folder, this::isFlaxFolder)
                            ? folder
                            : file);
        }
        List<Path> images = changed.stream()
                .filter(file -> Images.hasImageExtension(FileNames.name(file)))
                .toList();
        owners.forEach(side -> paths.addAll(side.ofImages(images)));
        Stream.of(before, after).forEach(side -> paths.addAll(PrefabOwners.of(changed, side)));
        Map<Path, AssetPair> pairs = identify(paths);
        forEach(PrefabOwners.unused(PrefabOwners.unused(changed, before), after), after::resolve, (own, part) -> {
            AssetPair pair = new AssetPair(unusedPart(before, part), unusedPart(after, part));
            if (pair.before() != null || pair.after() != null) {
                pairs.put(part, pair);
            }
        });
        Set<Path> skeletons = new TreeSet<>();
        pairs.forEach((path, pair) -> {
            if (pair.latest().kind() == AssetKind.ATLAS) {
                owners.forEach(side -> skeletons.addAll(side.ofAtlas(path)));
            }
        });
        skeletons.removeAll(paths);
        pairs.putAll(identify(skeletons));
        for (AssetPair.Rank rank : AssetPair.Rank.values()) {
            List<AssetPair> own = pairs.values().stream()
                    .filter(pair -> pair.latest().rank() == rank && !isSpokenFor(pair))
                    .toList();
            compare(MovedAssets.pairUp(own, job.workers()));
        }
        addShared(oldFiles, before, newFiles, after);
        addShared(newFiles, after, oldFiles, before);
        return result();
    }

    private boolean isFlaxFolder(Path folder) {
        return Stream.of(before, after)
                .anyMatch(version -> new Diagnostics()
                        .attempt(() -> version.kindOf(version.resolve(folder), false, new Diagnostics()))
                        .equals(Optional.of(Optional.of(AssetKind.FLAX_FOLDER))));
    }

    /** The paths that are an asset in either version. */
    private Map<Path, AssetPair> identify(Set<Path> paths) {
        Map<Path, AssetPair> pairs = new ConcurrentSkipListMap<>();
        forEach(List.copyOf(paths), after::resolve, (own, path) -> {
            AssetPair.Side old = found(before, path, new Diagnostics());
            AssetPair.Side fresh = found(after, path, own.diagnostics());
            if (old != null || fresh != null) {
                if (old == null || fresh == null) {
                    (old == null ? before : after).requireUndamaged(path);
                }
                pairs.put(path, new AssetPair(old, fresh));
            }
        });
        return pairs;
    }

    private AssetPair.@Nullable Side found(TreeVersion version, Path relative, Diagnostics warnings) {
        Path path = version.resolve(relative);
        return version.kindOf(path, false, warnings)
                .filter(kind ->
                        kind == AssetKind.FLAX_FOLDER || version.inputs().isFile(path))
                .map(kind -> new AssetPair.Side(version, path, kind, opening))
                .orElse(null);
    }

    private AssetPair.@Nullable Side unusedPart(TreeVersion version, Path relative) {
        Path path = version.resolve(relative);
        return Optional.of(path)
                .filter(version.inputs()::isFile)
                .flatMap(new Assets(version.inputs(), opening, new Diagnostics())::identify)
                .map(kind -> new AssetPair.Side(version, path, kind, opening))
                .orElse(null);
    }

    /** Whether it is the atlas or a page of something that has been compared. */
    private boolean isSpokenFor(AssetPair pair) {
        Path old =
                pair.before() == null ? null : FileNames.absolute(pair.before().file());
        Path fresh =
                pair.after() == null ? null : FileNames.absolute(pair.after().file());
        if (old != null && fresh != null && pair.latest().rank() == AssetPair.Rank.ATLAS) {
            return comparedAtlases.contains(List.of(old, fresh));
        }
        return oldFiles.containsKey(old) || newFiles.containsKey(fresh);
    }

    private void compare(List<AssetPair> pairs) {
        Map<AssetPair, AssetDiff> done = Collections.synchronizedMap(new IdentityHashMap<>());
        forEach(
                pairs,
                pair -> pair.latest().file(),
                (own, pair) -> done.put(pair, new AssetDiff(pair, settings, own.workers())));
        pairs.stream().map(done::get).filter(Objects::nonNull).forEach(this::keep);
    }

    private <T> void forEach(List<T> items, Function<T, Path> fileOf, BiConsumer<Job, T> work) {
        AtomicInteger finished = new AtomicInteger();
        job.forEach(items, fileOf, (own, item) -> {
            work.accept(own, item);
            finished.incrementAndGet();
        });
        unreadable += items.size() - finished.get();
    }

    private void keep(AssetDiff diff) {
        diffs.add(diff);
        oldFiles.putAll(diff.oldFiles);
        newFiles.putAll(diff.newFiles);
        comparedAtlases.add(diff.comparedAtlases);
    }

    /** An atlas that an added or removed skeleton only shares is in both totals. */
    private static void addShared(Map<Path, Long> files, TreeVersion own, Map<Path, Long> others, TreeVersion other) {
        for (Path file : files.keySet()) {
            Path twin = FileNames.absolute(
                    other.resolve(FileNames.absolute(own.root()).relativize(file)));
            if (!others.containsKey(twin) && other.inputs().isFile(twin)) {
                others.put(twin, other.inputs().size(twin));
            }
        }
    }

    private DiffResult result() {
        List<FileChange> changes = RepeatedChanges.merge(
                diffs.stream().flatMap(diff -> diff.changes.stream()).toList());
        changes.sort(Comparator.comparing(FileChange::file)
                .thenComparing(it -> it.change().part())
                .thenComparing(it -> it.change().name()));
        List<BudgetChange> budgets = diffs.stream()
                .flatMap(diff -> diff.budgets.stream())
                .sorted(Comparator.comparing(BudgetChange::file))
                .toList();
        return new DiffResult(changes, budgets, AssetDiff.totalOf(oldFiles), AssetDiff.totalOf(newFiles), unreadable);
    }
}
