package dev.kiln.laya.project;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files of a project by the UUIDs in their {@code .meta} files. It is made once for a run. */
final class UuidIndex {
    static final String META = ".meta";

    /** The prefabs and scenes, in the order of their paths. */
    final List<Path> prefabs;

    private final Inputs used;
    /** Those with one UUID are in the order of their paths. */
    private final Map<String, List<Path>> files = new HashMap<>();

    private UuidIndex(Path root, Inputs inputs) {
        used = inputs;
        List<Path> all = new Diagnostics().attempt(() -> inputs.walk(root)).orElse(List.of());
        prefabs = all.stream().filter(LayaProject::isNamedAsPrefab).toList();
        Set<Path> present = new HashSet<>(all);
        for (Path file : all) {
            if (present.contains(metaOf(file))) {
                // A damaged one is reported by the check of the project.
                new Diagnostics()
                        .attempt(() -> uuidIn(inputs.read(metaOf(file))).asString())
                        .ifPresent(uuid -> files.computeIfAbsent(uuid, unused -> new ArrayList<>())
                                .add(file));
            }
        }
    }

    static UuidIndex of(Path root, Inputs inputs) {
        return inputs.onceForRun(UuidIndex.class, root, own -> new UuidIndex(root, own));
    }

    static Path metaOf(Path file) {
        return file.resolveSibling(FileNames.name(file) + META);
    }

    static Json uuidIn(Source meta) {
        return Json.of(meta).get("uuid");
    }

    /**
     * The files that have a UUID. What is found depends on those files alone, so that a build stays current while
     * others change; what is not found may turn up in any of them.
     */
    List<Path> find(String uuid, Inputs inputs) {
        List<Path> found = files.getOrDefault(uuid, List.of());
        if (found.isEmpty()) {
            dependOnAll(inputs);
        }
        for (Path file : found.subList(0, Math.min(2, found.size()))) {
            inputs.isFile(file);
            inputs.size(metaOf(file));
        }
        return found;
    }

    void dependOnAll(Inputs inputs) {
        inputs.dependOn(used);
    }
}
