package dev.kiln.pipeline.diff;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.laya.project.LayaProject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the prefabs and scenes of LayaAir 3 that did not change themselves, but whose clips, controllers, fonts or
 * image settings did. One that only nests such a prefab is left out, so that the cause is named once.
 */
final class PrefabOwners {
    private static final String META = ".meta";
    private static final Set<String> PARTS = Set.of("mc", "mcc", "ttf", "otf", "woff", "woff2", "fnt");

    /** The end of a path, as a published build has them, or a UUID. */
    private static final Pattern REFERENCE = Pattern.compile(
            "(?<=[\"/])[^\"/]{1,255}\\.\\w{2,5}(?=\")|\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final TreeVersion version;

    /** The names and UUIDs of the parts that changed, and of those that lead to them. */
    private final Set<String> wanted = new HashSet<>();

    private PrefabOwners(TreeVersion version) {
        this.version = version;
    }

    static boolean mayServeAPrefab(Path file) {
        return PARTS.contains(FileNames.extension(file))
                || LayaProject.isNamedAsPrefab(file)
                || FileNames.name(file).endsWith(META);
    }

    /** All paths are relative to the root. */
    static List<Path> of(Set<Path> changed, TreeVersion version) {
        List<Path> parts = changed.stream()
                .map(PrefabOwners::withoutMeta)
                // A changed image or prefab speaks for itself.
                .filter(file -> PARTS.contains(FileNames.extension(file))
                        || !changed.contains(file)
                                && (Images.hasImageExtension(FileNames.name(file))
                                        || LayaProject.isNamedAsPrefab(file)))
                .toList();
        return parts.isEmpty() || !version.inputs().isFolder(version.root())
                ? List.of()
                : new PrefabOwners(version).usersOf(parts);
    }

    /** Those of the changed clips and controllers that no prefab or scene of this version leads to. */
    static List<Path> unused(Collection<Path> changed, TreeVersion version) {
        List<Path> parts = changed.stream()
                .filter(file -> Set.of("mc", "mcc").contains(FileNames.extension(file)))
                .toList();
        if (parts.isEmpty() || !version.inputs().isFolder(version.root())) {
            return parts;
        }
        PrefabOwners owners = new PrefabOwners(version);
        List<Path> files = version.inputs().walk(version.root());
        Set<String> used = new HashSet<>();
        files.stream().filter(LayaProject::isNamedAsPrefab).forEach(file -> used.addAll(owners.referencesIn(file)));
        Predicate<Path> isUsed = file -> !Collections.disjoint(used, owners.namesOf(file));
        files.stream()
                .filter(file -> FileNames.extension(file).equals("mcc") && isUsed.test(file))
                .toList()
                .forEach(file -> used.addAll(owners.referencesIn(file)));
        return parts.stream()
                .filter(part -> !isUsed.test(version.resolve(part)))
                .toList();
    }

    private static Path withoutMeta(Path file) {
        String name = FileNames.name(file);
        return name.endsWith(META) ? file.resolveSibling(name.substring(0, name.length() - META.length())) : file;
    }

    private List<Path> usersOf(List<Path> parts) {
        List<Path> files = version.inputs().walk(version.root());
        List<Path> prefabs = files.stream().filter(LayaProject::isNamedAsPrefab).toList();
        if (prefabs.isEmpty()) {
            return List.of();
        }
        parts.forEach(part -> wanted.addAll(namesOf(version.resolve(part))));
        // Clips name images, and controllers name clips.
        for (String extension : List.of("mc", "mcc")) {
            files.stream()
                    .filter(file -> FileNames.extension(file).equals(extension) && namesWanted(file))
                    .toList()
                    .forEach(file -> wanted.addAll(namesOf(file)));
        }
        return prefabs.stream()
                .filter(this::namesWanted)
                .map(file -> FileNames.absolute(version.root()).relativize(FileNames.absolute(file)))
                .toList();
    }

    /** Its file name and its UUID. */
    private Set<String> namesOf(Path file) {
        Set<String> names = new HashSet<>(referencesIn(file.resolveSibling(FileNames.name(file) + META)));
        names.add(FileNames.name(file));
        return names;
    }

    private boolean namesWanted(Path file) {
        return !Collections.disjoint(wanted, referencesIn(file));
    }

    /** None for a file that cannot be read. */
    private Set<String> referencesIn(Path file) {
        String text = new Diagnostics()
                .attempt(() -> new String(version.inputs().read(file).bytes(), StandardCharsets.UTF_8))
                .orElse("");
        return REFERENCE.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
    }
}
