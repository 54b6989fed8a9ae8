package dev.kiln.pipeline.thumbnail;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Fingerprint;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import dev.kiln.json.JsonText;
import dev.kiln.output.Outputs;
import dev.kiln.pipeline.job.Shard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What earlier runs drew, kept in a hidden file of the output folder. Each shard has a file of its own and reads the
 * others', so shards' results can be copied together. A damaged file only costs a redraw.
 */
final class ThumbnailCache {
    private static final String PREFIX = ".kiln-thumbnails";

    /**
     * One asset.
     *
     * @param settings a fingerprint of the options that it was drawn with
     * @param digests of the card's pictures
     * @param parts the names of the atlas and pages that it uses in its own folder
     */
    record Entry(
            GalleryCard card, String settings, InputFingerprints sources, List<String> digests, List<String> parts) {}

    private final Path folder;
    private final Shard shard;
    private final List<Path> files;
    private final Map<String, Entry> earlier = new TreeMap<>();

    ThumbnailCache(Path folder, Shard shard) {
        this.folder = folder;
        this.shard = shard;
        this.files = cacheFilesIn(folder);
        for (Path file : files) {
            // These are outputs, which the job's own inputs would protect from being replaced.
            new Diagnostics().succeeds(() -> read(Json.of(new Inputs().read(file))));
        }
    }

    /** A whole run's comes first: it removes the shards' files, so any that are there are newer. */
    private static List<Path> cacheFilesIn(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(file -> FileNames.name(file).matches("\\" + PREFIX + "(-\\d+-of-\\d+)?\\.json"))
                    .sorted(Comparator.reverseOrder())
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    private void read(Json root) {
        for (Json json : root.get("assets").elements()) {
            GalleryCard card = GalleryCard.fromJson(json.get("card"));
            FileNames.resolveInside(folder, card.path(), json.location());
            card.pictures().forEach(picture -> FileNames.resolveInside(folder, picture, json.location()));
            InputFingerprints sources = new InputFingerprints(stringsByName(json.get("sources")));
            List<String> digests = strings(json.get("digests"));
            earlier.put(
                    card.path(),
                    new Entry(card, json.get("settings").asString(), sources, digests, strings(json.get("parts"))));
        }
    }

    /** By the assets' paths. */
    Map<String, Entry> earlier() {
        return earlier;
    }

    /** Whether an entry's pictures are there, and are as they were written. */
    boolean hasPictures(Entry entry) {
        List<String> digests = entry.card().pictures().stream()
                .map(picture -> Fingerprint.of(folder.resolve(picture)))
                .toList();
        return !digests.isEmpty() && digests.equals(entry.digests());
    }

    /** Records this shard's assets, and removes its earlier pictures that none of them has any more. */
    void replace(Collection<Entry> entries, Outputs outputs) {
        Set<String> kept = new HashSet<>();
        entries.forEach(entry -> kept.addAll(entry.card().pictures()));
        for (Entry old : earlier.values()) {
            List<String> pictures = old.card().pictures();
            for (int i = 0; i < Math.min(pictures.size(), old.digests().size()); i++) {
                // When shards' folders are copied together, only their cache files all survive.
                outputs.policy()
                        .trust(folder.resolve(pictures.get(i)), old.digests().get(i));
                if (!kept.contains(pictures.get(i)) && shard.owns(old.card().path())) {
                    outputs.delete(folder.resolve(pictures.get(i)));
                }
            }
        }
        files.forEach(outputs.policy()::allow);
        boolean whole = shard.count() == 1;
        if (whole) {
            files.forEach(outputs::delete);
        }
        String name = PREFIX + (whole ? "" : "-" + shard.index() + "-of-" + shard.count()) + ".json";
        List<?> assets = entries.stream()
                .filter(entry -> shard.owns(entry.card().path()))
                .map(ThumbnailCache::toJson)
                .toList();
        outputs.policy().allow(folder.resolve(name));
        outputs.write(folder.resolve(name), JsonText.compact(JsonText.object("assets", assets)) + "\n");
    }

    private static Map<String, @Nullable Object> toJson(Entry entry) {
        Map<String, @Nullable Object> json =
                JsonText.object("card", entry.card().toJson());
        json.put("settings", entry.settings());
        json.put("sources", entry.sources().byPath());
        json.put("digests", entry.digests());
        json.put("parts", entry.parts());
        return json;
    }

    static List<String> strings(Json array) {
        return array.elements().stream().map(Json::asString).toList();
    }

    static Map<String, String> stringsByName(Json object) {
        Map<String, String> byName = new LinkedHashMap<>();
        object.members().forEach(member -> byName.put(member.key(), member.asString()));
        return byName;
    }
}
