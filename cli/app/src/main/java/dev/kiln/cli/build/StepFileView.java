package dev.kiln.cli.build;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.files.Fingerprint;
import dev.kiln.files.FolderOverlay;
import dev.kiln.files.Inputs;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The disk as one step sees it. Of the output folder it holds only what earlier steps of this build wrote, so that no
 * leftover can make an incremental build differ from a clean one. Safe to share between threads.
 */
final class StepFileView {
    private static final String CHANGING = "changing";

    private final Step step;
    private final ProjectPaths folders;
    private final CurrentOutputs built;
    private final Map<String, String> sources;
    private final Map<String, String> listings = new ConcurrentHashMap<>();
    private final Map<String, String> probes = new ConcurrentHashMap<>();
    private final boolean picksByGlob;
    /** Never read through: it holds the indexes that the step's tasks share. */
    private final Inputs origin;

    /** {@code sources} remembers the fingerprints of source files, for all steps of a build. */
    StepFileView(
            Step step,
            ProjectPaths folders,
            CurrentOutputs built,
            Map<String, String> sources,
            @Nullable FolderOverlay overlay) {
        this.origin = new Inputs(this::shows, overlay);
        this.step = step;
        this.folders = folders;
        this.built = built;
        this.sources = sources;
        this.picksByGlob = (step.has(StepKind.Trait.TAKES_SPRITES) || step.has(StepKind.Trait.TAKES_TREES))
                && step.split() == Step.Split.NONE
                && step.inputs().stream().anyMatch(InputPattern::isGlob);
    }

    Inputs newInputs() {
        return origin.sibling();
    }

    private boolean shows(Path absolute) {
        if (folders.isGenerated(absolute) && !built.isVisible(folders.portable(absolute), step)) {
            return false;
        }
        return !step.excludes(absolute) && !(picksByGlob && isUnpicked(absolute));
    }

    private boolean isUnpicked(Path absolute) {
        boolean isInput = step.has(StepKind.Trait.TAKES_SPRITES)
                ? Images.hasImageExtension(FileNames.name(absolute))
                : built.paths().contains(folders.portable(absolute)) || Files.isRegularFile(absolute);
        return isInput
                && step.inputs().stream().anyMatch(input -> absolute.startsWith(FileNames.absolute(input.start())))
                && step.inputs().stream().noneMatch(input -> input.covers(absolute));
    }

    boolean holds(PathState state) {
        String value = now(state.kind(), state.path());
        return state.kind() == PathState.Kind.WROTE_EDITABLE
                ? !value.equals(Fingerprint.NONE)
                : value.equals(state.value());
    }

    /**
     * All that was looked at through {@code inputs}, in a fixed order.
     *
     * @param since when the build began: a source saved later may have been read before the change, so it gets a
     * state that never holds
     */
    List<PathState> statesOf(Inputs inputs, FileTime since) {
        Set<Path> probed = new HashSet<>(inputs.pathsProbed());
        probed.removeAll(inputs.filesRead());
        probed.removeAll(inputs.foldersListed());
        List<PathState> states = new ArrayList<>();
        addStates(PathState.Kind.READ, inputs.filesRead(), since, states);
        addStates(PathState.Kind.LISTED, inputs.foldersListed(), since, states);
        addStates(PathState.Kind.PROBED, probed, since, states);
        states.sort(Comparator.comparing(PathState::kind).thenComparing(PathState::path));
        return states;
    }

    private void addStates(PathState.Kind kind, Set<Path> paths, FileTime since, List<PathState> states) {
        for (Path path : paths) {
            String portable = folders.portable(path);
            String value = now(kind, portable);
            boolean changing = !ProjectPaths.isOutput(portable) && !value.equals("folder") && isSavedAfter(path, since);
            states.add(new PathState(kind, changing ? CHANGING : value, portable));
        }
    }

    /** A date in the future is a wrong clock, not a change. */
    private static boolean isSavedAfter(Path path, FileTime since) {
        long saved = path.toFile().lastModified();
        return saved > since.toMillis() && saved <= System.currentTimeMillis();
    }

    private String now(PathState.Kind kind, String path) {
        return switch (kind) {
            case READ ->
                ProjectPaths.isOutput(path) ? builtFingerprint(path) : remembered(sources, path, Fingerprint::of);
            case PROBED -> remembered(probes, path, this::probe);
            case LISTED -> remembered(listings, path, this::listing);
            case WROTE, WROTE_EDITABLE -> Fingerprint.ofOutput(folders.resolve(path));
            case PROJECT -> "file";
        };
    }

    private String remembered(Map<String, String> known, String path, Function<Path, String> look) {
        String value = known.get(path);
        if (value == null) {
            value = look.apply(folders.resolve(path));
            known.put(path, value);
        }
        return value;
    }

    private String builtFingerprint(String path) {
        return built.isVisible(path, step) ? built.fingerprint(path) : Fingerprint.NONE;
    }

    private String probe(Path path) {
        Inputs inputs = newInputs();
        return inputs.isFile(path) ? "file" : inputs.isFolder(path) ? "folder" : Fingerprint.NONE;
    }

    private String listing(Path folder) {
        try {
            StringBuilder names = new StringBuilder();
            Inputs inputs = newInputs();
            for (Path entry : inputs.list(folder)) {
                names.append(FileNames.name(entry)).append(inputs.isFolder(entry) ? "/\0" : "\0");
            }
            return Fingerprint.of(names.toString());
        } catch (AssetException e) {
            return Fingerprint.NONE;
        }
    }
}
