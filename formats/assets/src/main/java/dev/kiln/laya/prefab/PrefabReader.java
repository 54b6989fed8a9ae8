package dev.kiln.laya.prefab;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.laya.LayaAsset;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.keys.WorkBudget;
import dev.kiln.laya.node.NodeKeys;
import dev.kiln.laya.node.NodeTreeRig;
import dev.kiln.laya.node.RecordedAnimation;
import dev.kiln.laya.project.LayaProject;
import dev.kiln.rig.Rig;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a prefab or scene of LayaAir 3 as a rig. Each state of its animators is an animation, a slot is named after its
 * node's path and an attachment after its image's file. Every method throws {@link AssetException}.
 */
@Internal
public final class PrefabReader {
    private PrefabReader() {}

    /** Whether a document has the shape of a prefab or a scene. */
    public static boolean recognizes(Json root) {
        return root.has("_$ver") && (root.has("_$type") || root.has("_$prefab"));
    }

    /** See {@link LayaProject#of} for {@code root}. */
    public static LayaAsset read(Source source, String format, LayaContext context, @Nullable Path root) {
        LayaProject project = LayaProject.of(context, root);
        PrefabNode top = PrefabLoader.load(source, context, project);
        if (top.type.equals(PrefabLoader.IN_3D)) {
            throw new AssetException(
                    Rule.FORMAT_UNSUPPORTED,
                    source.location(),
                    "this is a 3D prefab or scene of LayaAir",
                    "Kiln reads the 2D ones.");
        }
        List<DisplayNode> nodes = DisplayNode.flatten(top);
        PrefabPictures pictures = new PrefabPictures(context, project);
        WorkBudget budget = new WorkBudget(source.location());
        List<LiveNode> saved = SavedPose.of(nodes, pictures, project);
        List<PlayedState> states = new Animators(context, project).bind(saved, budget);
        StateRecorder recorder = new StateRecorder(saved, pictures.images, budget);
        List<RecordedAnimation> recordings =
                states.stream().map(recorder::record).toList();
        Rig rig = NodeTreeRig.build(format, nodes, recorder.still, recordings, context.places());
        PrefabLosses.report(nodes, states, context);
        pictures.labels.report();
        return new LayaAsset(rig, pictures.images.texturesOf(rig));
    }

    /** Whether it is 3D, or never draws anything. One that cannot be read is neither. */
    public static boolean isBlank(Source source, Inputs inputs, @Nullable Path root) {
        LayaContext quiet = quiet(source.file(), inputs);
        return quiet.diagnostics()
                .attempt(() -> {
                    LayaProject project = LayaProject.of(quiet, root);
                    PrefabNode top = PrefabLoader.load(source, quiet, project);
                    if (top.type.equals(PrefabLoader.IN_3D)) {
                        return true;
                    }
                    // Most show something at once, which saves playing them.
                    List<LiveNode> saved =
                            SavedPose.of(DisplayNode.flatten(top), new PrefabPictures(quiet, project), project);
                    StatePlayer player = new StatePlayer(
                            saved, PlayedState.still(source.location()), new WorkBudget(source.location()));
                    return IntStream.range(0, saved.size())
                                    .allMatch(node -> NodeKeys.Drawn.by(
                                                    player.pose(node, 0).state())
                                            .isEmpty())
                            && saved.stream().noneMatch(LiveNode::hasText)
                            && read(source, "", quiet, root).rig().slots().isEmpty();
                })
                .orElse(false);
    }

    /** The prefabs and scenes of its project that use a clip or a controller, if only through a nested prefab. */
    public static List<Path> usersOf(Path file, Inputs inputs, @Nullable Path root) {
        LayaContext quiet = quiet(file, inputs);
        LayaProject project = LayaProject.of(quiet, root);
        Animators animators = new Animators(quiet, project);
        return project.prefabs().stream()
                .filter(prefab -> new Diagnostics()
                        .attempt(() ->
                                DisplayNode.flatten(PrefabLoader.load(inputs.read(prefab), quiet, project)).stream()
                                        .anyMatch(node -> animators.uses(node.source(), file)))
                        .orElse(false))
                .toList();
    }

    private static LayaContext quiet(Path file, Inputs inputs) {
        return new LayaContext(inputs, new Diagnostics(), new Places(file), null);
    }
}
