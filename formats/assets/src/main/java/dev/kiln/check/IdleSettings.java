package dev.kiln.check;

import dev.kiln.asset.AssetKind;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.diagnostic.Words;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the settings of a policy that apply to nothing, so that a check would silently never fail. */
final class IdleSettings {
    private static final Set<AssetKind> SKELETONS = EnumSet.of(AssetKind.SPINE_JSON, AssetKind.SPINE_SKEL);
    private static final Set<AssetKind> TEXTURES = EnumSet.of(AssetKind.ATLAS, AssetKind.IMAGE);

    private final Policy policy;
    private final Inputs inputs;
    private final Diagnostics diagnostics;
    /** By path from the configuration's folder. */
    private final Map<String, FileCheck> checked = new LinkedHashMap<>();

    IdleSettings(Policy policy, Collection<FileCheck> checks, Inputs inputs, Diagnostics diagnostics) {
        this.policy = policy;
        this.inputs = inputs;
        this.diagnostics = diagnostics;
        checks.forEach(check -> checked.put(policy.pathOf(check.findings.file), check));
    }

    /** {@code whole} tells whether the run has checked all that lies below the configuration. */
    void report(boolean whole) {
        for (Policy.Block block : policy.blocks()) {
            block.paths().forEach(this::requireFile);
            List<FileCheck> covered = checked.keySet().stream()
                    .filter(block::covers)
                    .map(checked::get)
                    .filter(check -> check.kind != null)
                    .toList();
            if (!covered.isEmpty() && !block.paths().isEmpty()) {
                requireFitting(block, covered);
            }
            if (whole && covered.stream().noneMatch(check -> check.findings.diagnostics.hasErrors())) {
                requireAnimations(block, covered);
            }
        }
    }

    /**
     * A run over part of a project says nothing of the rest, so a path is reported only if nothing on disk matches it.
     */
    private void requireFile(NamePattern path) {
        if (checked.keySet().stream().noneMatch(path::covers)
                && filesOnDisk(path).isEmpty()) {
            Set<String> known = new LinkedHashSet<>();
            for (String file : checked.keySet()) {
                for (int end = file.length(); end > 0; end = file.lastIndexOf('/', end - 1)) {
                    known.add(file.substring(0, end));
                }
            }
            diagnostics.warn(
                    Rule.CONFIG_INVALID,
                    path.where(),
                    "the override's path " + Words.quoted(path.text()) + " matches no file",
                    Suggestions.didYouMean(path.text(), known, "Paths are relative to kiln.json."));
        }
    }

    private List<String> filesOnDisk(NamePattern path) {
        List<Path> files = new Diagnostics()
                .attempt(() -> {
                    Path start = FileNames.resolve(policy.folder(), path.fixedStart(), path.where());
                    return inputs.isFolder(start)
                            ? inputs.walk(start)
                            : inputs.isFile(start) ? List.of(start) : List.<Path>of();
                })
                .orElse(List.of());
        return files.stream().map(policy::pathOf).filter(path::covers).toList();
    }

    /** A setting applies to the file that a finding names: page budgets to the atlas, and not to its skeleton. */
    private void requireFitting(Policy.Block block, List<FileCheck> covered) {
        Expectations settings = block.expectations();
        String problem;
        if (settings.concernsAtlases() && allAre(SKELETONS, block, covered)) {
            problem = "has settings for atlases, but its paths match only skeletons";
        } else if (settings.concernsAnimation() && allAre(TEXTURES, block, covered)) {
            problem = "has settings for skeletons, but its paths match only atlases and images";
        } else {
            return;
        }
        diagnostics.warn(
                Rule.CONFIG_INVALID,
                block.paths().get(0).where(),
                "this override " + problem,
                "Name the folder that holds both.");
    }

    private boolean allAre(Set<AssetKind> kinds, Policy.Block block, List<FileCheck> covered) {
        // An atlas with frame lists has animations and a bone, which settings can ask about.
        Predicate<FileCheck> fits = check -> kinds.contains(check.kind)
                && (SKELETONS.contains(check.kind) || check.findings.expected.animationsSeen.isEmpty());
        return covered.stream().allMatch(fits)
                && block.paths().stream()
                        .flatMap(path -> filesOnDisk(path).stream())
                        .allMatch(checked::containsKey);
    }

    private void requireAnimations(Policy.Block block, List<FileCheck> covered) {
        Set<String> animations = new HashSet<>();
        covered.forEach(check -> animations.addAll(check.findings.expected.animationsSeen));
        for (NamePattern loop : block.expectations().loops) {
            if (!animations.isEmpty() && animations.stream().noneMatch(loop::matches)) {
                diagnostics.warn(
                        Rule.CONFIG_INVALID,
                        loop.where(),
                        "the loop " + Words.quoted(loop.text()) + " matches no animation",
                        Suggestions.didYouMean(
                                loop.text(), animations.stream().sorted().toList(), "Correct or remove it."));
            }
        }
    }
}
