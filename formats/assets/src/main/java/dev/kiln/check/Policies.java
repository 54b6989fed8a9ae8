package dev.kiln.check;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the policy of each file: the one given, or else that of the nearest {@code kiln.json} above it. */
final class Policies {
    static final String CONFIG_NAME = "kiln.json";

    private final Inputs inputs;
    private final @Nullable Policy given;
    private final Map<Path, Policy> byFolder = new HashMap<>();
    private final Diagnostics faults = new Diagnostics();

    Policies(Inputs inputs, @Nullable Policy given) {
        this.inputs = inputs;
        this.given = given;
    }

    synchronized Expectations of(Path file) {
        return (given != null ? given : nearest(FileNames.folder(file))).of(file);
    }

    /**
     * Warnings for the settings that applied to nothing.
     *
     * @param wholeFolders those in which every asset was checked
     */
    synchronized List<Diagnostic> idleSettings(Collection<FileCheck> checks, List<Path> wholeFolders) {
        Diagnostics found = new Diagnostics();
        Set<Policy> used = new LinkedHashSet<>(given != null ? List.of(given) : byFolder.values());
        used.remove(Policy.DEFAULT);
        for (Policy policy : used) {
            Path folder = FileNames.absolute(policy.folder());
            boolean whole = wholeFolders.stream().map(FileNames::absolute).anyMatch(folder::startsWith);
            new IdleSettings(policy, checks, inputs, found).report(whole);
        }
        return found.list();
    }

    /** What is wrong with the configurations read so far. */
    synchronized List<Diagnostic> faults() {
        return faults.list();
    }

    /** Climbs by the path as it was given, so that a fault in the configuration is named the same way. */
    private Policy nearest(Path folder) {
        Path absolute = FileNames.absolute(folder);
        Policy policy = byFolder.get(absolute);
        if (policy == null) {
            Path config = folder.resolve(CONFIG_NAME);
            if (inputs.isFile(config)) {
                policy = faults.attempt(() -> inputs.read(config))
                        .map(source -> Policy.read(source, faults))
                        .orElse(Policy.DEFAULT);
            } else {
                policy = absolute.getParent() == null
                        ? Policy.DEFAULT
                        : nearest(folder.resolve("..").normalize());
            }
            byFolder.put(absolute, policy);
        }
        return policy;
    }
}
