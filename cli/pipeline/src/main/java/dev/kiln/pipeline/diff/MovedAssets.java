package dev.kiln.pipeline.diff;

import dev.kiln.asset.Asset;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diff.RigOutline;
import dev.kiln.files.Fingerprint;
import dev.kiln.io.FileNames;
import dev.kiln.rig.Bone;
import dev.kiln.work.Workers;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pairs the files that are gone with the new ones that took their place. */
final class MovedAssets {
    private final List<AssetPair> pairs = new ArrayList<>();
    private final List<AssetPair.Side> gone = new ArrayList<>();
    private final List<AssetPair.Side> fresh = new ArrayList<>();
    private final Workers workers;

    private MovedAssets(Workers workers) {
        this.workers = workers;
    }

    /** Joins those saved in another format, those with the same content, and those moved under one name. */
    static List<AssetPair> pairUp(List<AssetPair> byPath, Workers workers) {
        MovedAssets moved = new MovedAssets(workers);
        for (AssetPair pair : byPath) {
            if (pair.before() != null && pair.after() != null) {
                moved.pairs.add(pair);
            } else {
                (pair.after() == null ? moved.gone : moved.fresh).add(pair.latest());
            }
        }
        moved.pairBy(AssetPair.Side::stem);
        moved.pairBy(side -> FileNames.name(side.file()) + "/" + contentOf(side));
        moved.pairBy(MovedAssets::contentOf);
        if (byPath.stream().allMatch(pair -> pair.latest().rank() == AssetPair.Rank.RIG)) {
            moved.pairBy(MovedAssets::nameAndBones);
        }
        moved.gone.forEach(side -> moved.pairs.add(new AssetPair(side, null)));
        moved.fresh.forEach(side -> moved.pairs.add(new AssetPair(null, side)));
        return moved.pairs;
    }

    private void pairBy(Function<AssetPair.Side, String> keyOf) {
        if (gone.isEmpty() || fresh.isEmpty()) {
            return;
        }
        List<AssetPair.Side> all = Stream.concat(gone.stream(), fresh.stream()).toList();
        String[] keys = new String[all.size()];
        // One that does not open pairs with nothing, and its fault is reported when it is compared.
        workers.run(
                keys.length,
                at -> keys[at] = new Diagnostics()
                        .attempt(() -> keyOf.apply(all.get(at)))
                        .orElse("\0" + at));
        int goneCount = gone.size();
        Map<String, Deque<AssetPair.Side>> waiting = new LinkedHashMap<>();
        gone.clear();
        fresh.clear();
        for (int at = 0; at < keys.length; at++) {
            Deque<AssetPair.Side> earlier = waiting.computeIfAbsent(keys[at], unused -> new ArrayDeque<>());
            if (at < goneCount) {
                earlier.add(all.get(at));
            } else if (earlier.isEmpty()) {
                fresh.add(all.get(at));
            } else {
                pairs.add(new AssetPair(earlier.remove(), all.get(at)));
            }
        }
        waiting.values().forEach(gone::addAll);
    }

    private static String contentOf(AssetPair.Side side) {
        String content =
                switch (side.rank()) {
                    case RIG -> RigOutline.text(side.open().rig());
                    case ATLAS -> regionsOf(side.open());
                    case IMAGE, OPAQUE ->
                        Fingerprint.of(side.version().inputs().read(side.file()).bytes());
                };
        return Fingerprint.of(content.getBytes(StandardCharsets.UTF_8));
    }

    private static String regionsOf(Asset atlas) {
        return atlas.textures().atlas().regions().stream()
                .map(Region::name)
                .sorted()
                .collect(Collectors.joining("\n"));
    }

    /** Names such as index.json are common, so a skeleton that moved and changed must also keep its bones. */
    private static String nameAndBones(AssetPair.Side side) {
        Asset asset = side.open();
        return asset.name()
                + asset.rig().bones().stream().map(Bone::name).sorted().toList();
    }
}
