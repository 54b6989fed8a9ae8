package dev.kiln.laya.prefab;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import dev.kiln.json.Json;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.clip.ClipParser;
import dev.kiln.laya.clip.ClipTrack;
import dev.kiln.laya.clip.ControllerState;
import dev.kiln.laya.clip.McClip;
import dev.kiln.laya.clip.StateClock;
import dev.kiln.laya.keys.WorkBudget;
import dev.kiln.laya.project.LayaProject;
import dev.kiln.rig.UniqueNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the states of all the animators of a prefab, and binds their clips to its nodes. */
final class Animators {
    private final LayaContext context;
    private final LayaProject project;
    private final Map<Path, List<ControllerState>> controllers = new HashMap<>();
    private final Map<Path, Optional<McClip>> clips = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final UniqueNames names = new UniqueNames();

    Animators(LayaContext context, LayaProject project) {
        this.context = context;
        this.project = project;
    }

    /** In the order of the nodes. A state whose name an earlier one has gets its node's path before it. */
    List<PlayedState> bind(List<LiveNode> nodes, WorkBudget budget) {
        List<PlayedState> played = new ArrayList<>();
        for (LiveNode owner : nodes) {
            for (ControllerState state :
                    owner.node.role().isAdded() ? List.<ControllerState>of() : statesOf(owner.node.source())) {
                clipOf(state).ifPresent(clip -> {
                    budget.spendSamples(nodes.size()
                            + clip.tracks().stream()
                                    .mapToLong(it -> it.keys().size())
                                    .sum());
                    played.add(bind(state, clip, owner.node, nodes));
                    Limit.COUNT.check(played.size(), state.where());
                });
            }
        }
        return played;
    }

    /** Whether an animator of the node has this controller or plays this clip. */
    boolean uses(PrefabNode node, Path file) {
        return Stream.concat(
                        node.animators.stream().flatMap(animator -> controllerOf(animator).stream()),
                        statesOf(node).stream().flatMap(state -> fileOf(state).stream()))
                .anyMatch(used -> FileNames.absolute(used).equals(FileNames.absolute(file)));
    }

    /** An animator's own copy of the layers counts only if it has no controller. */
    private List<ControllerState> statesOf(PrefabNode node) {
        List<ControllerState> states = new ArrayList<>();
        for (List<Json> animator : node.animators) {
            states.addAll(controllerOf(animator)
                    .map(file -> controllers.computeIfAbsent(
                            file,
                            unused -> ControllerState.inFile(context.inputs().read(file), context.diagnostics())))
                    .orElseGet(() ->
                            ControllerState.inLayers(latest(animator, "controllerLayers"), context.diagnostics())));
        }
        return states;
    }

    private Optional<Path> controllerOf(List<Json> animator) {
        Json reference = latest(animator, "controller").get("_$uuid");
        return reference.asString("").isEmpty() ? Optional.empty() : project.follow(reference, "controller");
    }

    private static Json latest(List<Json> animator, String property) {
        return animator.stream()
                .map(json -> json.get(property))
                .reduce((earlier, later) -> later.isAbsent() ? earlier : later)
                .orElseThrow();
    }

    private Optional<Path> fileOf(ControllerState state) {
        return state.clip().isAbsent() ? Optional.empty() : project.follow(state.clip(), "clip");
    }

    private Optional<McClip> clipOf(ControllerState state) {
        return fileOf(state)
                .flatMap(file -> clips.computeIfAbsent(
                        file,
                        unused -> context.diagnostics()
                                .attempt(() -> ClipParser.parse(context.inputs().read(file), context.diagnostics()))));
    }

    private PlayedState bind(ControllerState state, McClip clip, DisplayNode owner, List<LiveNode> nodes) {
        String name = names.unique(taken.add(state.name()) ? state.name() : owner.name() + "/" + state.name());
        Map<Integer, List<PlayedState.Bound>> tracks = new TreeMap<>();
        for (ClipTrack track : clip.tracks()) {
            LiveNode target = find(track, owner, nodes);
            if (target != null) {
                double own = target.number(track.property());
                double first = LiveNode.toNumber(track.keys().get(0).value());
                double offset = state.additive() && !Double.isNaN(own + first) ? own - state.weight() * first : 0;
                tracks.computeIfAbsent(target.node.index(), unused -> new ArrayList<>())
                        .add(new PlayedState.Bound(track, state.weight(), offset));
            } else if (!exists(track.path(), owner.source())) {
                context.diagnostics()
                        .add(
                                Rule.NODE_MISSING,
                                track.where(),
                                "the track \"" + track.property() + "\" is for the node \""
                                        + String.join("/", track.path()) + "\", which "
                                        + owner.where().file() + " lacks below \"" + owner.name() + "\"",
                                "Delete the track, or give the node its old name.");
            }
        }
        if (state.yoyo()) {
            context.diagnostics()
                    .add(new Diagnostic(
                            Rule.FEATURE_DROPPED,
                            Severity.INFO,
                            state.where(),
                            "the state \"" + state.name() + "\" is a yoyo, and its animation is the way there",
                            "Play it as ping-pong to get the way back."));
        }
        StateClock clock = StateClock.of(state, clip);
        return new PlayedState(name, clock, tracks, clock.eventsOf(clip), state.where());
    }

    /** Each name takes the first child that has it. */
    private static @Nullable LiveNode find(ClipTrack track, DisplayNode owner, List<LiveNode> nodes) {
        Optional<LiveNode> found = Optional.of(nodes.get(owner.index()));
        for (String name : track.path()) {
            found = found.flatMap(parent -> parent.node.children().stream()
                    .map(nodes::get)
                    .filter(child -> !child.node.role().isAdded()
                            && child.node.source().name().equals(name))
                    .findFirst());
        }
        return found.orElse(null);
    }

    /** Masks and templates are nodes too, though they do not show. */
    private static boolean exists(List<String> path, PrefabNode from) {
        return path.isEmpty()
                || from.children.stream()
                        .anyMatch(child ->
                                child.name().equals(path.get(0)) && exists(path.subList(1, path.size()), child));
    }
}
