package dev.kiln.cli.build;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** All that a build looked at and wrote, by step. */
record BuildDependencies(Project project, Map<Step, Set<PathState>> states) {
    /** The sources that mattered in one of these ways, as the user would name them. */
    SortedSet<Path> sources(Set<PathState.Kind> kinds) {
        return paths(state -> kinds.contains(state.kind()) && !ProjectPaths.isOutput(state.path()));
    }

    SortedSet<Path> outputs() {
        return paths(PathState::isOutput);
    }

    private SortedSet<Path> paths(Predicate<PathState> wanted) {
        return states.values().stream()
                .flatMap(Set::stream)
                .filter(wanted)
                .map(state -> project.folders().resolve(state.path()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Whether every source is still as the build saw it. */
    boolean sourcesHold() {
        Map<String, String> sources = new ConcurrentHashMap<>();
        return states.entrySet().stream().allMatch(step -> {
            StepFileView view = new StepFileView(step.getKey(), project.folders(), new CurrentOutputs(), sources, null);
            return step.getValue().stream().allMatch(state -> ProjectPaths.isOutput(state.path()) || view.holds(state));
        });
    }
}
