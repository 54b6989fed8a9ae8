package dev.kiln.check;

import dev.kiln.Internal;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.Candidate;
import dev.kiln.asset.OpenOptions;
import dev.kiln.asset.PrefabOpener;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.flax.content.FlaxIdentity;
import dev.kiln.image.Images;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.work.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checks skeletons, atlases and images together, against the rules and a project's budgets. Use a new one for each run.
 */
@Internal
public final class Validator {

    private final Inputs inputs;
    private final ValidationOptions options;
    private final Workers workers;
    private final Policies policies;

    /** The faults that belong to no one file's check. */
    private final Diagnostics general = new Diagnostics();

    /** Every file that was named or found, in any share, by its absolute path. */
    private final Map<Path, Candidate> candidates = new LinkedHashMap<>();

    /** The checks of this share, by absolute path. */
    private final Map<Path, FileCheck> checks = new LinkedHashMap<>();

    private Validator(Inputs inputs, ValidationOptions options, Workers workers) {
        this.inputs = inputs;
        this.options = options;
        this.workers = workers;
        this.policies = new Policies(inputs, options.policy());
    }

    /** Checks files, and the assets anywhere below folders. */
    public static Report check(List<Path> paths, ValidationOptions options) {
        return check(paths, options, new Inputs(), Workers.SERIAL);
    }

    /** See {@link #check(List, ValidationOptions)}. */
    public static Report check(List<Path> paths, ValidationOptions options, Inputs inputs, Workers workers) {
        return new Validator(inputs, options, workers).run(paths);
    }

    private Report run(List<Path> paths) {
        findCandidates(paths);
        FlaxFile model = readModel();
        List<Candidate> own = candidates.values().stream().filter(this::owns).toList();
        own.forEach(candidate -> checks.put(FileNames.absolute(candidate.path()), newCheck(candidate.path())));
        forEach(checks.values(), check -> check.checkAsset(candidateOf(check), model));

        List<FileCheck> known = withOtherShares();
        checkAtlases(known);
        checkImages();
        checkIdentities(known);
        checkFileNames();
        paths.forEach(this::requireAnAsset);
        return report(own.size() == candidates.size() ? paths : List.of());
    }

    private void findCandidates(List<Path> paths) {
        Assets assets = new Assets(inputs, options.opening(), general);
        Set<Path> named = paths.stream().map(FileNames::absolute).collect(Collectors.toSet());
        for (Candidate candidate : assets.find(paths)) {
            Path path = FileNames.absolute(candidate.path());
            // A Flax character is checked as the files in its folder.
            if (candidate.named() || !inputs.isFolder(path)) {
                candidates.put(
                        path, new Candidate(candidate.path().normalize(), candidate.base(), named.contains(path)));
            }
        }
    }

    private @Nullable FlaxFile readModel() {
        Path file = options.model();
        if (file == null) {
            return null;
        }
        return general.attempt(() -> {
                    Optional<FlaxFile> model = FlaxFile.read(inputs.read(file), general);
                    model.ifPresent(FlaxFile::requireSkinnedModel);
                    return model;
                })
                .flatMap(model -> model)
                .orElse(null);
    }

    /**
     * This share's checks, and those of the other shares' files that bear on them: a skeleton tells what is used of
     * its atlas, and a Flax file has an id that no other may have.
     */
    private List<FileCheck> withOtherShares() {
        boolean hasFlax = checks.values().stream().anyMatch(check -> check.identity != null);
        Assets finder = new Assets(inputs, options.opening().withTextures(OpenOptions.TextureNeed.IF_FOUND), general);
        List<FileCheck> known = new ArrayList<>();
        List<FileCheck> borrowed = new ArrayList<>();
        candidates.forEach((path, candidate) -> {
            if (checks.containsKey(path)) {
                known.add(checks.get(path));
            } else if (FileNames.extension(path).equals("flax")
                    ? hasFlax
                    : options.wantsTextures()
                            && !Images.hasImageExtension(FileNames.name(path))
                            && finder.atlasOf(candidate.path())
                                    .filter(this::owns)
                                    .isPresent()) {
                FileCheck check = newCheck(candidate.path());
                known.add(check);
                borrowed.add(check);
            }
        });
        forEach(borrowed, check -> check.learn(candidateOf(check)));
        return known;
    }

    /** Each atlas is checked once, whether it was found or only a skeleton led to it. */
    private void checkAtlases(List<FileCheck> known) {
        Map<FileCheck, AtlasUse> atlases = new LinkedHashMap<>();
        checks.values().stream().filter(FileCheck::isAtlas).forEach(check -> atlases.put(check, new AtlasUse()));
        for (FileCheck skeleton : known) {
            Path atlas = skeleton.atlas;
            if (atlas != null && owns(atlas)) {
                FileCheck check = checks.computeIfAbsent(FileNames.absolute(atlas), unused -> newCheck(atlas));
                atlases.computeIfAbsent(check, unused -> new AtlasUse()).add(skeleton.use);
            }
        }
        forEach(atlases.keySet(), check -> check.checkAtlas(Objects.requireNonNull(atlases.get(check))));
    }

    private void checkImages() {
        Set<Path> sound = new HashSet<>();
        checks.values().forEach(check -> sound.addAll(check.soundImages));
        forEach(
                checks.values().stream()
                        .filter(it ->
                                it.kind == AssetKind.IMAGE && !sound.contains(FileNames.absolute(it.findings.file)))
                        .toList(),
                FileCheck::checkImage);
    }

    private void checkIdentities(List<FileCheck> known) {
        Diagnostics clashes = new Diagnostics();
        FlaxIdentity.checkUnique(
                known.stream()
                        .map(check -> check.identity)
                        .filter(Objects::nonNull)
                        .toList(),
                clashes);
        addOwn(clashes);
    }

    private void checkFileNames() {
        Map<Path, List<NameKind.Named>> byFolder = new LinkedHashMap<>();
        for (Candidate candidate : candidates.values()) {
            Path file = candidate.path();
            byFolder.computeIfAbsent(FileNames.absolute(FileNames.folder(file)), unused -> new ArrayList<>())
                    .add(new NameKind.Named(FileNames.name(file), file));
        }
        Diagnostics clashes = new Diagnostics();
        byFolder.values()
                .forEach(files -> NameRules.checkPortable("file", files, it -> Location.of((Path) it), clashes));
        addOwn(clashes);
    }

    /** Keeps the faults that lie in this share's assets. */
    private void addOwn(Diagnostics found) {
        for (Diagnostic diagnostic : found.list()) {
            FileCheck check = checks.get(FileNames.absolute(diagnostic.where().file()));
            if (check != null && check.kind != null) {
                general.add(diagnostic);
            }
        }
    }

    /** A mistyped or emptied folder must not keep a build green. */
    private void requireAnAsset(Path path) {
        if (!inputs.isFolder(path) || !owns(path)) {
            return;
        }
        Path folder = FileNames.absolute(path);
        Assets assets = new Assets(inputs, options.opening(), new Diagnostics());
        boolean any = candidates.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(folder))
                .anyMatch(entry -> !new Diagnostics()
                        .attempt(() ->
                                PrefabOpener.kindOf(entry.getKey(), inputs).or(() -> assets.kindOf(entry.getValue())))
                        .equals(Optional.of(Optional.empty())));
        if (!any) {
            general.add(Rule.NO_INPUTS, Location.of(path), "there is no asset in this folder", "Check the path.");
        }
    }

    /** {@code wholePaths} are those below which every asset was checked. */
    private Report report(List<Path> wholePaths) {
        List<Path> files = new ArrayList<>();
        List<Diagnostic> found = new ArrayList<>(general.list());
        List<Measurement> measurements = new ArrayList<>();
        for (FileCheck check : checks.values()) {
            Findings findings = check.findings;
            findings.enforceBudgets();
            found.addAll(findings.diagnostics.list());
            measurements.addAll(findings.measurements());
            if (check.kind != null || !findings.diagnostics.list().isEmpty()) {
                files.add(findings.file);
            }
        }
        found.addAll(policies.idleSettings(checks.values(), wholePaths));
        Map<Path, Expectations> expected = new HashMap<>();
        List<Diagnostic> judged = new ArrayList<>();
        for (Diagnostic diagnostic : found) {
            expected.computeIfAbsent(diagnostic.where().file(), policies::of)
                    .judge(diagnostic)
                    .ifPresent(judged::add);
        }
        judged.addAll(policies.faults());
        return new Report(files, judged, measurements);
    }

    private FileCheck newCheck(Path file) {
        return new FileCheck(
                new Findings(file, policies.of(file)),
                inputs,
                options,
                other -> candidates.containsKey(FileNames.absolute(other)));
    }

    private Candidate candidateOf(FileCheck check) {
        return Objects.requireNonNull(candidates.get(FileNames.absolute(check.findings.file)));
    }

    private boolean owns(Candidate candidate) {
        return options.share().test(candidate.relative());
    }

    private boolean owns(Path path) {
        Candidate candidate = candidates.get(FileNames.absolute(path));
        return candidate != null ? owns(candidate) : options.share().test(FileNames.name(path));
    }

    private void forEach(Collection<FileCheck> some, Consumer<FileCheck> work) {
        List<FileCheck> all = List.copyOf(some);
        all.forEach(check -> check.workers = all.size() == 1 ? workers : Workers.SERIAL);
        workers.run(Decimals.count(all.size(), "file"), all.size(), index -> {
            FileCheck check = all.get(index);
            check.attempt(() -> work.accept(check));
        });
    }
}
